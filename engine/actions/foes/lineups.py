"""Who an encounter's names stand for today."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from engine.content.foes import FOES, FOES_BY_ANY_NAME, POINTS_WITH_NO_TIER, Foe
from engine.errors import Refusal
from engine.records.board import Encounter, Squad
from engine.records.character import Character
from engine.rules.sheets.tracks import Health
from engine.table import access
from engine.table.table import Table
from engine.text.foes import sheet_of
from engine.text.lookup import Lookup
from engine.text.tidy import key

_HINT = "Pick one from the list, or make your own with /npc add or /character create."
_STAT_BLOCKS = [(sheet_of(foe), foe) for foe in FOES.values()]


class Group(NamedTuple):
    """A squad, as `joining.add` takes it."""

    pattern: Character | Foe
    size: int

    @property
    def in_person(self) -> Character | None:
        """An NPC that comes alone is itself, wounds and all. Several are fresh copies."""
        return self.pattern if isinstance(self.pattern, Character) and self.size == 1 else None

    @property
    def foe(self) -> Foe | None:
        return self.pattern if isinstance(self.pattern, Foe) else _made_from(self.pattern)

    @property
    def points(self) -> int:
        return self.size * (self.foe.points if self.foe else POINTS_WITH_NO_TIER)


def _made_from(npc: Character) -> Foe | None:
    """An NPC has a tier for as long as it has the figures and the weapon of a foe in the bestiary."""
    own = npc.sheet.overrides, npc.sheet.weapon
    return next((foe for sheet, foe in _STAT_BLOCKS if (sheet.overrides, sheet.weapon) == own), None)


class Foes:
    """All that an encounter may name. The table's own come before the bestiary's, and a fight's copies do not count."""

    def __init__(self, table: Table) -> None:
        own = [each for each in access.known(table) if each.npc and not each.copied_for]
        self._table, self._numbers = table, {key(each.name): each.number for each in own}
        in_the_book = [(name, foe.name) for name, foe in FOES_BY_ANY_NAME.items()]
        self.names = Lookup("foe", [*((each.name, each.name) for each in own), *in_the_book], str, _HINT)

    def with_their_origin(self, squads: Iterable[Squad]) -> tuple[Squad, ...]:
        return tuple(replace(each, is_own=key(each.name) in self._numbers) for each in squads)

    def group(self, squad: Squad) -> Group | None:
        """None if nothing has that name any more."""
        if number := self._numbers.get(key(squad.name)):
            return Group(access.numbered(self._table, number), squad.count)
        name = None if squad.is_own else self.names.exact(squad.name)
        return Group(FOES[name], squad.count) if name else None

    def obstacle(self, squad: Squad) -> str | None:
        group = self.group(squad)
        if group is None:
            return f"{squad.name} is no longer the name of an NPC"
        health = group.in_person.health if group.in_person else None
        if health is Health.DOWNED:
            return f"{squad.name} is Downed"
        return f"{squad.name} is dead" if health is Health.DEAD else None

    def with_no_tier(self, squads: Iterable[Squad]) -> list[str]:
        groups = filter(None, map(self.group, squads))
        return [each.pattern.name for each in groups if not (each.foe and each.foe.tier)]

    def points(self, squads: Iterable[Squad]) -> int:
        return sum(group.points for group in map(self.group, squads) if group)

    def lined_up(self, encounter: Encounter) -> list[Group]:
        """All of them or none: an ambush without its leader is another encounter."""
        if obstacle := next(filter(None, map(self.obstacle, encounter.foes)), None):
            raise Refusal(f"{obstacle}. Put that right, or delete {encounter.name} and save it with other foes.")
        return list(filter(None, map(self.group, encounter.foes)))
