"""What the twins of both games share: dice sources, trees of throws and choices, and geometry."""
