"""How large each input may be. docs/limits.md lists these, with those that are fixed in the core."""

# A file. Each format's limits hold its parser to about half a second on the worst text.
FILE_BYTES = 16 * 2**20
JSON_MARKS = 300_000  # commas and opening brackets
TOML_CHARACTERS = 1_000_000
TOML_MARKS = 50_000  # the same, with dots and line ends
CSV_CHARACTERS = 2_000_000
CSV_CELLS = 200_000
CSV_ROWS = 10_000
REPLAY_LINES = 100_000
NESTING = 32
KEYS = 10_000  # in one table
NAME = 200  # characters, also of a key

# Cards.
CARDS = 10_000
CARD_FILES = 50  # that one battle or company names
CARD_LIST = 64  # entries
CARD_NUMBER = 99  # dice of one colour, a keyword's X, a range band, minis, wounds
WEAPON_CHOICES = 2_000

# An army list.
LIST_CHARACTERS = 100_000
LIST_LINE = 4_000  # characters
LIST_NAMES = 1_000  # and lines
LIST_UNITS = 200
POINTS = 100_000

# A battle. The core's arrays have these sizes.
TABLE_INCHES = 120
TERRAIN = 64
SIDE_UNITS = 32
MINIS = 16
KEYWORD_X = 40
HAND = 12
DEPLOYMENT_ZONES = 4
POINTS_OF_INTEREST = 8
ROUNDS = 50

# Hell Dorado.
PROFILES = 5_000
ABILITIES = 50
LEMURES = 8
ORDERS = 6
EFFECTS = 500
COMPANY_FIGHTERS = 500
ZONES = 16

# Questions.
FACES = 5_000
NOTES = 10_000  # lines that go with one attack
FOCUSED_WOUNDS = 200
MATCHUP_UNITS = 2_000
PICTURE_UNITS = 300
LOADOUTS = 12

# Batches and runs.
ROLLS = 2**40
LAST_INDEX = 2**63 - 1  # of a roll or a game in a seed's run
ARRAY_BYTES = 2**34
SAMPLES = 2**28
GAMES = 10**12
GAMES_IN_MEMORY = 10**7
SHARD_ROWS = 10**7
SWEEP_CELLS = 2_000
MIXED_BATTLES = 1_000
ENTRANTS = 32
IMPROVING_STEPS = 20
THREADS = 1024
