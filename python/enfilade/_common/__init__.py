"""Plumbing that both games and every tool share. Nothing here is public."""
