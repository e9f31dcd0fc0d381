"""Commands for maintainers. None of this is installed."""
