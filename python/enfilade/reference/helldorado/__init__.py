"""Hell Dorado's exchange and duel."""
