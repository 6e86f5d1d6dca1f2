"""The largest input that is taken. Anything beyond gets a quick refusal."""

MAX_BYTES = 16 * 2**20
MAX_UNPACKED = 4 * 2**30
MAX_NESTING = 32
MAX_RANGES = 9
MAX_BOARDS = 30_000
MAX_BOARD_BINS = 100
MAX_TOY_BINS = 400
MAX_NODES = 100_000
MAX_RAISES = 32
MAX_RULE_LINES = 10
