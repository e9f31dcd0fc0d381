"""How large an input file may be. The core holds the limits on dice, tokens, units and terrain."""

FILE_BYTES = 16 * 2**20
NESTING = 32
