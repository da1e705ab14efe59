"""Start a scene, which gives a channel its cast, and end it."""

from dataclasses import dataclass

from engine import limits
from engine.actions.characters import conditions
from engine.actions.scenes import presence, scenes
from engine.actions.scenes.name_lists import named_in, require_alive
from engine.actions.scenes.scenes import MOST_SCENES, OpenScene
from engine.errors import Refusal
from engine.records.board import Scene
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.effects.durations import Until
from engine.store import roster
from engine.table import boards
from engine.table.permissions import GM, action
from engine.table.table import Report, Table
from engine.text import groups
from engine.text.tidy import free_text


@dataclass(frozen=True)
class SceneStarted:
    report: Report
    cast: list[Character]  # empty for the whole party
    ended_elsewhere: list[Entry]


@action(GM, "start a scene")
def start(table: Table, name: str | None = None, who: str | None = None) -> SceneStarted:
    """Start a scene in this channel, with the cast that `who` names.

    The last scene here ends. For each of the new cast, so does the scene that they come from.
    """
    name, cast = free_text(name, "A name", limits.NAME), _cast(table, who)
    over = [each for each in scenes.running(table) if _is_over(table, each, cast)]
    if len(scenes.running(table)) - len(over) >= MOST_SCENES:
        raise Refusal(f"{MOST_SCENES} scenes are running, which is the most. End one: /scene show lists them.")
    arriving = cast or [*roster.party(table.rows), *(member for each in over for member in each.cast)]
    here = table.actor.channel_id
    moving_on = [*scenes.ending_in(table, here), *arriving]
    conditions.end_at(table, Until.SCENE, scenes.not_fighting_elsewhere(table, here, moving_on))
    for each in over:
        boards.close_board(table, each.entry.number)
    state = Scene(who=tuple(each.number for each in cast), within=table.actor.within)
    elsewhere = [each.entry for each in over if each.entry.channel_id not in (here, None)]
    elsewhere = list(filter(table.everyone.sees, elsewhere))
    return SceneStarted(table.report(boards.open_board(table, "A scene starts", state, note=name)), cast, elsewhere)


@action(GM, "end a scene")
def end(table: Table, number: int | None = None) -> Report:
    """End this channel's scene, or the one with that number, which may be in a channel that is gone."""
    scene = scenes.scene_in(table, table.actor.channel_id) if number is None else scenes.numbered(table, number)
    there = scene.entry.channel_id if scene else table.actor.channel_id
    if scene and scene.has_cast:
        remarks = [f"{'This' if there == table.actor.channel_id else 'Its'} channel has no cast now."]
    else:
        party = roster.living_party(table.rows)
        remarks = scenes.left_out(party, scenes.not_cast_elsewhere(table, there, party), scenes.IN_ANOTHER_SCENE)
    meant = scenes.ending_in(table, there)
    reached = scenes.not_fighting_elsewhere(table, there, meant)
    remarks += scenes.left_out([each for each in meant if not each.npc], reached, scenes.FIGHTING_ELSEWHERE)
    conditions.end_at(table, Until.SCENE, reached)
    if scene:
        table.keep_with(scene.entry)
        boards.close_board(table, scene.entry.number)
    entry = table.log("The scene ends", note=scene.entry.note if scene else "")
    return table.report(entry, ["Talents with a limit for the scene are ready again.", *remarks])


def _cast(table: Table, who: str | None) -> list[Character]:
    """Return the new scene's cast, which is empty for the whole party.

    By default it is the party, less those in other channels' scenes.
    """
    group = presence.group_named(table, who)
    if group is groups.Group.EVERYONE:
        return []
    if who and who.strip() and group is None:
        cast = named_in(table, who)
        if not cast:
            raise Refusal("That names nobody. Give names in who, with commas between, or leave it out.")
        require_alive(cast)
        return cast
    if not scenes.casts_elsewhere(table, table.actor.channel_id):
        return []
    if free := scenes.not_cast_elsewhere(table, table.actor.channel_id, presence.active_party(table)):
        return free
    raise Refusal("Everyone is in another channel's scene. Name the cast in who, or bring all with who: everyone.")


def _is_over(table: Table, scene: OpenScene, cast: list[Character]) -> bool:
    """Whether starting a scene here with this cast ends that one.

    A scene that nobody would be left in ends, so that scenes in abandoned threads do not pile up.
    """
    if not cast or scene.entry.channel_id in (table.actor.channel_id, None):
        return True
    return scene.has_cast and {each.number for each in scene.living} <= {each.number for each in cast}
