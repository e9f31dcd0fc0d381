"""The Legion game: battle files, and how a state is drawn."""
