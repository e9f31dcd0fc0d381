"""Attacks between cards: which weapons form the pool, and which keywords are in effect."""
