"""Refuse an imported record that play could not have made, naming the field."""

from collections import defaultdict

from engine import limits
from engine.errors import Refusal
from engine.files.envelope import require
from engine.records import soundness
from engine.records.board import Board
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.soundness import Flaw
from engine.records.stash import Stash
from engine.text.tidy import key


def check_character(character: Character, place: str) -> None:
    _refuse(soundness.flaw_in(character), place)


def check_entry(entry: Entry, place: str) -> None:
    _refuse(soundness.flaw_in_entry(entry), place)


def check_stash(stash: Stash) -> None:
    require(soundness.has_sound_weapons(stash.sheet), "stash", soundness.UNSOUND_WEAPON)
    most = max(stash.sheet.gear.values(), default=0)
    require(most <= limits.ITEM_COUNT, "stash", f"has over {limits.ITEM_COUNT} of one item")


def _refuse(flaw: Flaw | None, place: str) -> None:
    if flaw:
        raise Refusal(f"Field {place}.{flaw}.")


class Register:
    """Checks that a campaign's records fit one another. It keeps just enough of each, in whatever order they come."""

    def __init__(self, last_character: int, last_entry: int) -> None:
        self._last = {"characters": last_character, "boards": last_entry, "log": last_entry}
        self._numbers: dict[str, set[int]] = defaultdict(set)
        self._living: set[tuple[str, bool]] = set()
        self._open_rolls: dict[str, int] = {}  # by the character's place
        self._not_rolls: set[int] = set()

    def add(self, record: Character | Board | Entry, place: str) -> None:
        """Note a record, and refuse it if its number or name is taken or impossible."""
        name = place.partition(".")[0]
        is_new = record.number not in self._numbers[name]
        is_unnumbered = isinstance(record, Entry) and record.follows is not None
        is_possible = record.number < 0 if is_unnumbered else 0 < record.number <= self._last[name]
        require(is_new and is_possible, name, "has a repeated or impossible number")
        self._numbers[name].add(record.number)
        if isinstance(record, Entry) and record.kind != "roll":
            self._not_rolls.add(record.number)
        elif isinstance(record, Character):
            self._add_character(record, place)

    def _add_character(self, character: Character, place: str) -> None:
        if character.open_roll is not None:
            self._open_rolls[place] = character.open_roll
        if not character.deleted:
            most, name = limits.CHARACTERS_PER_SERVER, (key(character.name), character.npc)
            require(len(self._living) < most, "characters", f"has over {most}")
            require(name not in self._living, "characters", "has two with one name")
            self._living.add(name)

    def check(self) -> None:
        """Check the references between records, once all have been added."""
        for place, number in self._open_rolls.items():
            require(number not in self._not_rolls, f"{place}.open_roll", "is not a roll")
        require(self._numbers["boards"] <= self._numbers["log"], "boards", "has one that is not in the log")
