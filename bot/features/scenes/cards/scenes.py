"""A scene's start, and who is in which."""

from bot.kit.changes import change_lines, own_doing
from bot.kit.parts import Card, Rule
from bot.kit.text import dotted, fitted, footer, lines, name_of, plain, small, when
from engine.actions.scenes.casts import Casts
from engine.actions.scenes.scene_actions import SceneStarted
from engine.actions.scenes.scenes import OpenScene
from engine.records.character import Character
from engine.records.entry import Entry

_THE_PARTY = "the whole party"
_DEFAULTS = "Requests, awards, rests and party conditions here are for this cast."


def started_card(started: SceneStarted) -> Card:
    """Announce a new scene with its cast, and what ended as it began."""
    entry = started.report.entry
    heading = lines(
        f"### {dotted(entry.title, plain(entry.note))}",
        f"Cast: {_names(started.cast, 1200) or _THE_PARTY}",
        small(when(started.cast, _DEFAULTS)),
    )
    ended = change_lines(own_doing(entry.changes), started.report.people)
    over = fitted(map(_where, started.ended_elsewhere), 500, ", ")
    body = lines(when(over, f"Now over: {over}"), fitted(ended, 1800), footer(entry))
    return Card([heading, body], shows=entry.number)


def casts_card(casts: Casts) -> Card:
    """Show this channel's cast, and those of the scenes elsewhere."""
    if casts.here:
        here = lines(
            f"### {dotted('This scene', plain(casts.here.entry.note))}",
            f"Cast: {_cast(casts.here, casts, 1200)}",
            small(when(casts.here.has_cast, _DEFAULTS)),
        )
    else:
        here = lines("### No scene here", "A GM gives this channel a cast with `/scene start`.")
    others = [f"#{each.entry.number} {_where(each.entry)}: {_cast(each, casts, 300)}" for each in casts.elsewhere]
    return Card([here, Rule(), lines("**Elsewhere**", fitted(others, 2200))] if others else [here])


def _where(scene: Entry) -> str:
    return dotted(f"<#{scene.channel_id}>", plain(scene.note))


def _cast(scene: OpenScene, casts: Casts, budget: int) -> str:
    if scene.has_cast:
        return _names(scene.living, budget) or "nobody is left"
    is_split = any(each and each.living for each in (casts.here, *casts.elsewhere))
    return "the rest of the party" if is_split else _THE_PARTY


def _names(characters: list[Character], budget: int) -> str:
    return fitted(map(name_of, characters), budget, ", ")
