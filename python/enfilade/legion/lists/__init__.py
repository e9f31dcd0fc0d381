"""Army lists as builders export them and players paste them."""
