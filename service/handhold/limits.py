"""Every stated limit, above what a real table brings. docs/limits.md lists them; a release may only raise one."""

KB = 1024
MB = 1024 * KB

# One request
BODY_BYTES = 256 * KB
SHEET_BYTES = 10 * MB
IMPORT_BYTES = 256 * MB
NESTING = 16
PAGE = 200
WAIT_SECONDS = 30
WAITERS = 1_000  # in one process
HEAVY_AT_ONCE = 2  # large odds, exports and imports, in one process
UPLOADS_AT_ONCE = 32  # of over BODY_BYTES, in one process

# Texts, in characters
NAME = 100
ID = 32
CODE = 40
TEXT = 300
REASON = 500
EXTERNAL_ID = 255
SEED = 255
IDEMPOTENCY_KEY = 255

# The games
ATTRIBUTE = 1_000
SKILL = 1_100
LEAST_SKILL = -100
CP = ATTRIBUTE + SKILL
SLOTS = 1_000
MODIFIER = 50
SEVERITY = 20
ROWS = 20
DICE = 200
ADDS = 200
SIDES = 100
FACES = 2_500
STEP_FT = 10_000
HEIGHT_FT = 1_000_000
PROGRESS_FT = 1_000_000_000
COMBAT_SECONDS = 3_600
SCALE = 100
SECTIONS = 20
DAMAGE = 1_000_000
WEIGHT_LB = 1_000_000
PARTY = 20
ROUNDS = 10_000
PURSUIT = 200  # rounds
TURNS_AT_ONCE = 200  # in one call to `rounds`
FAST_FORWARD_SECONDS = 5  # after which `rounds` pauses, so that comrades get their turn
HAZARDS = 20  # on one climber at once

# One campaign
TOKENS = 50
RECORDS = 500  # of each kind: characters, obstacles and climbs
EVENTS = 20_000  # of one climb
LOG_BYTES = 100 * MB  # of all its climbs; this is what keeps an export within IMPORT_BYTES
VERSION = 1_000_000_000
