"""Which scene each channel and each character is in.

A cast is never rewritten. A character belongs to the newest open scene that names them, so one who steps away is back
in the older scene once the newer has ended or been undone.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.actions.characters import conditions
from engine.actions.turns import fights
from engine.errors import Refusal, listed
from engine.records.board import Scene
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.effects.durations import Until
from engine.rules.sheets.tracks import Health
from engine.store import roster
from engine.store.log import history
from engine.store.mapping import CHARACTERS, ENTRIES
from engine.table.table import Table

MOST_SCENES = 25
IN_ANOTHER_SCENE, FIGHTING_ELSEWHERE = "in another channel's scene", "fighting elsewhere"


@dataclass(frozen=True)
class OpenScene:
    """A running scene, with those who are in it now."""

    entry: Entry  # it has no channel if it was imported from another server
    has_cast: bool  # otherwise it is the party's, whoever joins later
    cast: list[Character]  # less those who have been deleted, or have stepped into a newer scene

    @property
    def living(self) -> list[Character]:
        return [each for each in self.cast if each.health is not Health.DEAD]


def running(table: Table) -> list[OpenScene]:
    """List the running scenes, newest first."""
    found = table.rows.open_boards("scene")
    history.load(table.rows, ENTRIES, (each.number for each in found))
    history.load(table.rows, CHARACTERS, (number for each in found for number in each.state.characters))
    scenes: list[OpenScene] = []
    taken: set[int] = set()
    for board in found:
        entry = table.rows.get(ENTRIES, board.number)
        assert entry and isinstance(board.state, Scene)
        named = table.people(board.state.who if entry.channel_id else ()).values()
        cast = [each for each in named if not each.deleted and each.number not in taken]
        scenes.append(OpenScene(entry, bool(board.state.who), cast))
        taken.update(each.number for each in cast)
    return scenes


def scene_in(table: Table, channel_id: int | None) -> OpenScene | None:
    """Return a channel's scene, if it has one. A thread does not share its channel's."""
    return next((each for each in running(table) if channel_id and each.entry.channel_id == channel_id), None)


def numbered(table: Table, number: int) -> OpenScene:
    """Return the running scene with this number, or refuse."""
    scene = next((each for each in running(table) if each.entry.number == number and each.entry.channel_id), None)
    if scene is None:
        raise Refusal(f"#{number} is no scene that is running. /scene show lists them.")
    return scene


def cast_in(table: Table, channel_id: int | None) -> list[Character] | None:
    """List the living members of a channel's cast who are in sight. Returns None if it has no cast."""
    scene = scene_in(table, channel_id)
    return _in_sight(table, scene.living) if scene and scene.has_cast else None


def _in_sight(table: Table, characters: list[Character]) -> list[Character]:
    """Drop the hidden fighters, since a command that named one by default would reveal it."""
    fighters = ((each, fights.fighter_of(table, each)) for each in characters)
    return [each for each, fighter in fighters if fighter is None or not fighter.hidden]


def casts_elsewhere(table: Table, here: int | None) -> list[OpenScene]:
    """List the scenes in other channels that have anyone living in their cast."""
    return [each for each in running(table) if each.living and each.entry.channel_id != here]


def not_cast_elsewhere(table: Table, here: int | None, characters: Iterable[Character]) -> list[Character]:
    """Drop the characters who are in another channel's cast."""
    away = {each.number for scene in casts_elsewhere(table, here) for each in scene.cast}
    return [each for each in characters if each.number not in away]


def not_fighting_elsewhere(table: Table, here: int | None, characters: Iterable[Character]) -> list[Character]:
    """Drop the characters who are in another channel's fight.

    An imported fight that has no channel yet counts as being here.
    """
    elsewhere = (each for each in fights.running(table) if each.entry.channel_id not in (here, None))
    busy = {number for fight in elsewhere for number in fight.state.fighters}
    return [each for each in characters if each.number not in busy]


def ending_in(table: Table, here: int | None) -> list[Character]:
    """List those for whom a channel's scene would end: its cast or else the party, and the NPCs they met in it."""
    scene = scene_in(table, here)
    with_something_to_end = (each for each in roster.npcs(table.rows) if conditions.has_any(each, Until.SCENE))
    npcs = not_cast_elsewhere(table, here, with_something_to_end)
    others = {each.entry.channel_id for each in casts_elsewhere(table, here)}
    if scene is None or not scene.has_cast:
        met = [each for each in npcs if not others or _whereabouts(table, each) not in others]
        return [*not_cast_elsewhere(table, here, roster.party(table.rows)), *met]
    cast = {each.number for each in scene.cast}
    is_split = bool(others) or any(each.number not in cast for each in roster.living_party(table.rows))
    met = [each for each in npcs if each.number not in cast and (not is_split or _whereabouts(table, each) == here)]
    return [*scene.cast, *met]


def left_out(meant: list[Character], reached: list[Character], why: str) -> list[str]:
    """Word a remark that names those who were `meant` but not `reached`. The list is empty if there are none."""
    numbers = {each.number for each in reached}
    names = [each.name for each in meant if each.number not in numbers]
    return [f"Left out, as they are {why}: {listed(names, 'and')}."] if names else []


def _whereabouts(table: Table, npc: Character) -> int | None:
    """Return an NPC's channel: that of its fight, or else the one where something last happened to it."""
    if fight := fights.fight_of(table, npc):
        return fight.entry.channel_id
    latest = history.page(table.rows, None, npc.number, table.ledger.entry_number, 1, older=True)
    return latest[0].channel_id if latest else None
