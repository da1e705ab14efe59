"""Where a reader's story has been told, and when they last took part in it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions.overview import beats
from engine.actions.scenes import scenes
from engine.actions.turns import fights
from engine.records.character import Character
from engine.records.entry import Entry
from engine.store.log import story
from engine.store.log.story import NO_END, Read, Span
from engine.store.mapping import ENTRIES
from engine.table.table import Table

RUNS_FOR_SECONDS = 14 * 24 * 3600  # A GM still runs a channel in which they acted this long before their last act.
MOST_CHANNELS = 25


class Whereabouts(NamedTuple):
    """The part of the log that is one reader's story."""

    spans: list[Span] | None  # None: the whole campaign
    last_act: Entry | None
    closed: int | None = None  # the channel of their scene, if they may not be able to read it
    read: Read | None = None  # for a GM who has news in other channels from before their latest act


def of_a_gm(table: Table) -> Whereabouts:
    """Follow the whole campaign. Acting in one channel does not count as reading the others that a GM runs."""
    act = last_act(table, None, None)
    if act is None:
        return Whereabouts(None, None)
    seen = story.last_seen_in(table.rows, table.actor.user_id, act.created_at - RUNS_FOR_SECONDS, MOST_CHANNELS)
    lagging = {
        channel_id: number
        for channel_id, number in seen.items()
        if number < act.number and _has_news(table, Span(channel_id, number + 1, act.number))
    }
    if not lagging:
        return Whereabouts(None, act)
    return Whereabouts(None, table.rows.get(ENTRIES, min(lagging.values())), read=Read(lagging, act.number))


def _has_news(table: Table, span: Span) -> bool:
    """Whether anyone but the actor has done something worth telling in a span."""
    made = story.beside(table.rows, table.viewer, [span], span.first - 1, span.first - 1, older=False)
    return any(each.actor_id != table.actor.user_id and beats.is_told(table, each) for each in made)


def of_a_character(table: Table, character: Character) -> Whereabouts:
    """Follow a character: in the channel of their fight or cast since that began, and before it where they played."""
    here = table.actor.channel_id

    def is_open(channel_id: int | None) -> bool:
        return channel_id is not None and table.viewer.reads(channel_id)

    opened, closed = _fight_or_cast(table, character), None
    if opened and not is_open(opened.channel_id):
        closed, opened = opened.channel_id, None
    now = [Span(opened.channel_id, opened.number)] if opened and opened.channel_id else []
    if opened:
        act = last_act(table, character, now) or last_act(table, character, None, end=opened.number)
    else:
        act = _last_act_for_here(table, character)
    played_in = act.made_in if act and is_open(act.made_in) else (opened.channel_id if opened else here)
    if act and not (opened or closed or is_open(act.made_in)):
        closed = act.made_in
    before = _less_others_scene(table, character, played_in, opened.number if opened else NO_END)
    return Whereabouts([*before, *(_with_its_scene(table, character, each) for each in now)], act, closed)


def _with_its_scene(table: Table, character: Character, span: Span) -> Span:
    """Stretch a fight's span back to the start of the character's scene there, which is what led to it."""
    scene = scenes.scene_in(table, span.channel_id)
    if scene is None or (scene.has_cast and not any(each is character for each in scene.cast)):
        return span
    return span._replace(first=min(span.first, scene.entry.number))


def last_act(
    table: Table,
    character: Character | None,
    spans: Sequence[Span] | None,
    *,
    end: int = NO_END,
    until: float | None = None,
) -> Entry | None:
    """Return the latest thing that the actor did in the story, as this character if one is given."""
    number = character.number if character else None
    own = story.made_by(table.rows, table.actor.user_id, number, spans, end=end, until=until)
    return next((each for each in own if beats.is_an_act(table, each)), None)


def _last_act_for_here(table: Table, character: Character) -> Entry | None:
    """Return the last act of a character who has no scene: in this channel if they play here, or else anywhere."""
    latest, here = last_act(table, character, None), table.actor.channel_id
    if latest is None or latest.made_in == here:
        return latest
    return last_act(table, character, _less_others_scene(table, character, here, NO_END)) or latest


def _fight_or_cast(table: Table, character: Character) -> Entry | None:
    """Return the entry that began a character's fight, or else their scene.

    A scene for the whole party holds nobody to its channel, so it is theirs only until they act somewhere else.
    """
    fight = fights.fight_of(table, character)
    if fight and fight.entry.channel_id:
        return fight.entry
    running = [each for each in scenes.running(table) if each.entry.channel_id]
    if own := next((each for each in running if any(one is character for one in each.cast)), None):
        return own.entry
    shared = next((each.entry for each in running if not each.has_cast), None)
    act = last_act(table, character, None) if shared else None
    return None if shared and act and act.number > shared.number and act.made_in != shared.channel_id else shared


def _less_others_scene(table: Table, character: Character, channel_id: int | None, end: int) -> list[Span]:
    """Give a channel's entries before `end`, up to where a running scene that lacks the character took it over."""
    scene = scenes.scene_in(table, channel_id)
    if scene and scene.has_cast and not any(each is character for each in scene.cast):
        end = min(end, scene.entry.number)
    return [Span(channel_id, end=end)] if channel_id else []
