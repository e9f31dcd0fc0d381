"""How large an input file may be. The core holds the limits on dice, tokens, units and terrain."""

FILE_BYTES = 16 * 2**20
NESTING = 32

# An army list.
LIST_CHARACTERS = 100_000
LIST_LINE = 4_000  # characters
LIST_NAMES = 1_000  # and lines
LIST_UNITS = 200
