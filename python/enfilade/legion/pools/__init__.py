"""Attacks between cards: which weapons form the pool, and which keywords are in effect."""

from enfilade.legion.pools.named import attack, read_named

__all__ = ["attack", "read_named"]
