"""Say what an action changed. An NPC's ranks and tracks are told only behind the screen; a Memory's text never."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.cards.kit.text import gauge, name_of, number, pips, plain, plural, tension_gauge
from engine.records.board import Fight
from engine.records.changes import (
    TURN,
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    MemoryChange,
    SheetChange,
    TrackChange,
)
from engine.records.character import Character, People
from engine.rules.sheets import tracks
from engine.rules.sheets.effects import Condition
from engine.rules.sheets.sheet import Attribute, Figure, Sheet, Skill
from engine.rules.sheets.tracks import Track
from engine.text.modifier_names import signed, written


def change_lines(
    changes: Iterable[Change], people: People, about: int | None = None, *, behind_screen: bool = False
) -> list[str]:
    """One line for each change, with the character's name unless only the one the card is `about` changed."""
    told = []
    merged = net(changes)
    if any(isinstance(each, TrackChange) and each.character not in (None, about) for each in merged):
        about = None
    for change in merged:
        if isinstance(change, TrackChange) and change.before == change.after and len(merged) > 1 and not change.broke:
            continue
        who = people.get(change.character or 0)
        if change.character is not None and who is None:
            continue
        prefix = f"{name_of(who)} · " if who and who.number != about else ""
        hidden = who is not None and who.npc and not behind_screen
        told += [prefix + line for line in (_public_npc(change, who) if hidden and who else _describe(change, who))]
    return told


def own_doing(changes: Iterable[Change]) -> list[Change]:
    """Less what the Count did as it moved on, which the call to the next turn tells."""
    return [change for change in changes if change.cause != TURN]


def missed_lines(missed: Iterable[Change], people: People, *, behind_screen: bool = False) -> list[str]:
    """What could not be taken back, and why."""
    told = []
    for change in net(missed):
        who = people.get(change.character or 0)
        if who and who.npc and not behind_screen:
            continue
        if isinstance(change, TrackChange):
            what = "the owed Memory" if change.track is Track.OWED else change.track.capitalize()
            reason = f"{what} {signed(change.after - change.before)} (it has since been set, rolled or used)"
        elif isinstance(change, BoardChange) and isinstance(change.after, Fight):
            reason = "a place on the Count, which has moved on"
        elif not (reason := ", ".join(_describe(change, who))):
            continue
        told.append(f"Not taken back: {f'{name_of(who)}, ' if who else ''}{reason}")
    return list(dict.fromkeys(told))


def net(changes: Iterable[Change]) -> list[Change]:
    """Each track once, from its first value to its last."""
    merged: dict[object, Change] = {}
    for position, change in enumerate(changes):
        if not isinstance(change, TrackChange):
            merged[position] = change
        elif isinstance(first := merged.get((change.character, change.track)), TrackChange):
            merged[change.character, change.track] = replace(
                change,
                before=first.before,
                generations=change.generations or first.generations,
                broke=change.broke or first.broke,
            )
        else:
            merged[change.character, change.track] = change
    return list(merged.values())


def _public_npc(change: Change, npc: Character) -> Iterator[str]:
    if isinstance(change, TrackChange) and change.track is Track.VITALITY and npc.revealed:
        before, after = (_state(change, value, npc) for value in (change.before, change.after))
        if before != after:
            yield f"**{after}**" if after else f"no longer {before}"


def _describe(change: Change, who: Character | None) -> Iterator[str]:
    match change:
        case TrackChange():
            yield _track(change, who)
        case ConditionChange(after=None):
            yield f"no longer {plain(change.name)}"
        case ConditionChange(after=condition) if condition:
            yield f"now {condition_text(condition)}"
        case MemoryChange():
            yield from _memory(change, who)
        case SheetChange():
            yield ", ".join(_sheet_differences(change.before, change.after))
        case FieldChange():
            yield from _field(change)


def condition_text(condition: Condition) -> str:
    effects = (written(replace(each, name="") if each.name == condition.name else each) for each in condition.modifiers)
    return f"**{plain(condition.name)}**" + (f" ({plain(', '.join(effects))})" if condition.modifiers else "")


def _track(change: TrackChange, who: Character | None) -> str:
    if change.track is Track.OWED:
        return f"**{plural(change.after, 'Memory', 'Memories')} must burn**" if change.after else "No Memory is owed"
    reading = gauge(change.track.capitalize(), change.after, change.maximum) if who else tension_gauge(change.after)
    shown = (
        f"{reading} {pips(change.after, change.maximum)}" if who is None and change.after <= change.maximum else reading
    )
    line = f"{shown} (was {number(change.before)})"
    state = _state(change, change.after, who) if who else None
    if who and state and state != _state(change, change.before, who):
        return f"{line} · **{state}**"
    return line + (" · **Break**" if change.broke else "")


def _state(change: TrackChange, value: int, who: Character) -> str | None:
    if change.track is Track.VITALITY:
        return tracks.health(value, change.maximum, who.sheet.dead_at)
    return tracks.weariness(value, change.maximum) if change.track is Track.STRAIN else None


def _memory(change: MemoryChange, who: Character | None) -> Iterator[str]:
    before, after, pillar = change.before, change.after, change.pillar
    if before.burnt != after.burnt:
        yield f"🔥 **{pillar}** is burnt" if after.burnt else f"**{pillar}** is restored"
        if after.burnt and who and who.hollow:
            yield "**Hollow**: no Memory is left, and the character passes to the GM"
    elif before.sparked != after.sparked:
        yield f"{pillar} is Sparked" if after.sparked else f"{pillar} can Spark again"
    if before.text != after.text:
        yield f"{pillar}'s text is {'rewritten' if after.text else 'cleared'}"


def _field(change: FieldChange) -> Iterator[str]:
    match change.field:
        case "name":
            yield f"Name: {plain(str(change.before))} → {plain(str(change.after))}"
        case "deleted":
            yield "leaves the table" if change.after else "joins the table"
        case "owner_id" if change.after:
            yield f"now played by <@{change.after}>"
        case "edition":
            yield f"Edition: {change.before} → {change.after}"
        case "gm_role_id":
            yield f"GM role: <@&{change.after}>" if change.after else "GM role: none"


def _sheet_differences(before: Sheet, after: Sheet) -> Iterator[str]:
    old, new = _sheet_entries(before), _sheet_entries(after)
    return (plain(f"{name} {old[name]} → {new[name]}") for name in old if old[name] != new[name])


def _sheet_entries(sheet: Sheet) -> dict[str, str | int]:
    entries: dict[str, str | int] = {each: sheet.attribute(each) for each in Attribute}
    entries |= {each: sheet.skill(each) for each in Skill}
    entries |= {f"{each} specialization": sheet.specializations.get(each, "none") for each in Skill}
    entries |= {each: sheet.overrides.get(each, "auto") for each in Figure}
    return entries | {"Weapon": sheet.weapon or "none"}
