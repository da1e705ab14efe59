"""Sizes that the bot refuses to pass. They are ours, not the book's."""

DICE = 40
PLAIN_DICE = 100
PLAIN_SIDES = 1000
TN = 99
MODIFIERS = 25
MODIFIER_SIZE = 99
NAME = 60
NOTE = 300
TYPED_LIST = 1000
SHEET_TEXT = 6000
FIGURE = 99
TENSION = 1_000_000  # only a guard on the column: a Fumble must never lose its die
TENSION_AT_ONCE = 999
CONDITIONS = 10
TALENTS = 50
ITEMS = 100
ITEM_COUNT = 999
NOTES = 2000
XP = 9999
SCRIP = 999_999
CHARACTERS_PER_PLAYER = 25
CHARACTERS_PER_SERVER = 500
CHARACTER_FILE_BYTES = 256 * 2**10
CAMPAIGN_BYTES = 128 * 2**20  # once unpacked
RETENTION_DAYS = 30
UNUSED_DAYS = 365  # for a server that has the commands without the bot user
