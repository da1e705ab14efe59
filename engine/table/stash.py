"""The party's stash, which holds goods and Scrip as a character does."""

from dataclasses import dataclass, replace

from engine import limits
from engine.errors import Refusal, quoted
from engine.records.character import Character
from engine.records.stash import THE_STASH, Stash
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.table.access import Named
from engine.table.ledger import Ledger
from engine.table.table import Table
from engine.text.tidy import key

LABEL = "The party's stash"
_SPELLINGS = {key(f"{the} {whose} stash") for the in ("", "the", "our") for whose in ("", "party", "party's")}


def contents(table: Table) -> Stash:
    """Return what is in the stash. Anyone may know it."""
    return table.ledger.stash


@dataclass(frozen=True)
class TheStash:
    """The stash as it stands, with those fields of a character that gear needs."""

    ledger: Ledger
    number = THE_STASH
    name = "The stash"
    npc = False

    @property
    def sheet(self) -> Sheet:
        return self.ledger.stash.sheet

    def value(self, track: Track) -> int:
        return self.ledger.stash.scrip if track is Track.SCRIP else 0

    def hold(self, sheet: Sheet) -> None:
        """Hold just the items that this sheet carries."""
        self.ledger.set_stash(replace(self.ledger.stash, items=sheet.items))

    def add_scrip(self, amount: int) -> None:
        """Put Scrip in or take it out, or refuse if the whole amount does not fit."""
        has = self.ledger.stash.scrip
        if has + amount < 0:
            raise Refusal(f"The stash has {has} Scrip, which is {-amount - has} short of {-amount}.")
        if has + amount > limits.SCRIP:
            raise Refusal(f"The stash can hold {limits.SCRIP} Scrip, so that is too much.")
        self.ledger.set_stash(replace(self.ledger.stash, scrip=has + amount))


Holder = Character | TheStash


def is_meant(table: Table, named: Named, question: str) -> bool:
    """Whether a name or a number means the stash. If a character has that name too, ask `question`."""
    if not isinstance(named, str):
        return named == THE_STASH
    if key(named) not in _SPELLINGS:
        return False
    if namesake := access.by_name(access.known(table)).exact(named):
        options = {LABEL: True, f"{namesake.label}, the character": False}
        return table.choose(f"{quoted(named)} is also a character's name. {question}", options)
    return True


def suggested(typed: str) -> list[str]:
    """Suggest the stash, if the text so far could mean it."""
    return [LABEL] if any(each.startswith(key(typed)) for each in _SPELLINGS) else []
