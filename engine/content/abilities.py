"""The abilities of the bestiary's foes. Each is a Talent that players are not offered, and learn of when it acts."""

from engine.content.tables import read_table
from engine.content.talents import TalentRow

_GROUPS = ("defences", "riders", "blasts", "actions", "turns", "auras", "morale", "story", "haunts")
FILES = tuple(f"abilities/{each}" for each in _GROUPS)
ABILITIES = {name: row.named(name) for file in FILES for name, row in read_table(file, TalentRow).items()}
