"""Say what an action changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.kit.text import dotted, fitted, name_of, number, pips, plain, plural, tension_gauge, track_reading, when
from engine.records.board import Fight
from engine.records.changes import (
    OF_THE_COUNT,
    SEEN,
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    HomebrewChange,
    MemoryChange,
    SavedRollChange,
    SheetChange,
    StashChange,
    TrackChange,
    is_of_orders,
)
from engine.records.character import Character, People
from engine.records.journal import Clock, Note
from engine.rules.effects.conditions import Condition
from engine.rules.effects.moments import Special
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.tracks import Track, state_of
from engine.table.secrecy import HealthChange
from engine.text.gear import equipment
from engine.text.modifier_syntax.names import signed
from engine.text.rule_words import effects
from engine.values import once_for_each

Told = Change | HealthChange


def change_lines(changes: Iterable[Told], people: People, about: int | None = None) -> list[str]:
    """Describe each change on a line.

    Lines name their character, unless only the one that the card is `about` changed.
    """
    changes = list(changes)
    told = [f"⚡ **{plain(each)}**" for each in dict.fromkeys(getattr(each, "source", "") for each in changes) if each]
    hordes = {number: each for number, each in people.items() if each.size is not None}
    sizes = [each for each in changes if _is_of_vitality(each) and each.character in hordes]
    merged = _without_passing_conditions(net(each for each in changes if each not in sizes))
    for horde in hordes.values():
        if own := [each for each in sizes if isinstance(each, TrackChange) and each.character == horde.number]:
            told.append(f"{name_of(horde)} · {_size(own)}")
    if any(
        isinstance(each, StashChange) or (_needs_a_name(each) and each.character not in (None, about))
        for each in merged
    ):
        about = None
    for change in merged:
        if isinstance(change, TrackChange) and _ends_where_it_began(change) and (len(merged) > 1 or change.overflow):
            continue
        who = people.get(change.character) if change.character else None
        if change.character is not None and who is None:
            continue
        prefix = f"{name_of(who)} · " if who and who.number != about else ""
        told += [prefix + line for line in _describe(change, who) if line]
    return told


def _without_passing_conditions(changes: Sequence[Told]) -> list[Told]:
    """Keep only the last word on each condition, and none on one that came and went, as a grip on the felled does."""
    told: dict[object, Told] = {}
    for position, change in enumerate(changes):
        if not isinstance(change, ConditionChange):
            told[position] = change
            continue
        key = change.character, change.name, change.cause in OF_THE_COUNT
        first = told.pop(key, None)
        whole = replace(change, before=first.before) if isinstance(first, ConditionChange) else change
        if whole.before or whole.after:
            told[key] = whole
    return list(told.values())


def _is_of_vitality(change: Told) -> bool:
    return isinstance(change, TrackChange) and change.track is Track.VITALITY


def _size(changes: Sequence[TrackChange]) -> str:
    """Write how a Horde's Size moved. A break-up takes it to 0, and a revision first brings it back from there."""
    first, last = changes[0], changes[-1]
    was = first.after if not first.before and len(changes) > 1 else first.before
    now = last.before if last.broke else last.after
    alone = "the last fights on alone" if now == 1 else f"the last {now} fight on alone"
    return dotted(f"Size {now}" + when(was != now, f" (was {was})"), when(last.broke, f"**breaks up**: {alone}"))


def _ends_where_it_began(change: TrackChange) -> bool:
    return change.before == change.after and not change.broke


def _needs_a_name(change: Told) -> bool:
    return (
        change.field == "deleted" if isinstance(change, FieldChange) else isinstance(change, TrackChange | HealthChange)
    )


def own_doing(changes: Iterable[Change]) -> list[Change]:
    """The changes that an action made itself. What the Count did as it moved on is left for the turn card to tell."""
    return [each for each in changes if each.cause not in (*OF_THE_COUNT, SEEN) and not _is_part_of_a_charge(each)]


def _is_part_of_a_charge(change: Change) -> bool:
    """Whether it gives or ends the condition that joins a Charge to its attack, which goes without saying."""
    condition = (change.after or change.before) if isinstance(change, ConditionChange) else None
    return condition is not None and bool(condition.source) and condition.has(Special.CHARGES)


def missed_lines(missed: Iterable[Told], people: People) -> list[str]:
    """Say which changes could not be taken back, and why."""
    told = []
    for change in net(missed):
        who = people.get(change.character) if change.character else None
        if reason := _why_missed(change, who):
            told.append(f"Not taken back: {name_of(who)}, {reason}" if who else f"Not taken back: {reason}")
    return list(dict.fromkeys(told))


def _why_missed(change: Told, who: Character | None) -> str:
    match change:
        case TrackChange():
            what = "the owed Memory" if change.track is Track.OWED else change.track.label
            return f"{what} {signed(change.after - change.before)} (it has since been set, rolled or used)"
        case BoardChange() if is_of_orders(change):
            return ""  # A newer order has taken its place, and stands.
        case BoardChange(after=Fight()):
            return "a place on the Count, which has moved on"
        case HealthChange():
            return ""
    return ", ".join(_describe(change, who))


def net(changes: Iterable[Told]) -> list[Told]:
    """Merge the changes to each track into one, from its first value to its last."""
    merged: dict[object, Told] = {}
    for position, change in enumerate(changes):
        if isinstance(change, TrackChange):
            first = merged.get((change.character, change.track))
            merged[change.character, change.track] = (
                _joined(first, change) if isinstance(first, TrackChange) else change
            )
        elif isinstance(change, HealthChange):
            first = merged.get((change.character, Track.VITALITY))
            before = first.before if isinstance(first, HealthChange) else change.before
            merged[change.character, Track.VITALITY] = replace(change, before=before)
        else:
            merged[position] = change
    return list(merged.values())


def _joined(first: TrackChange, last: TrackChange) -> TrackChange:
    generations = last.generations or first.generations
    return replace(last, before=first.before, generations=generations, broke=first.broke or last.broke)


def _describe(change: Told, who: Character | None) -> Iterator[str]:
    match change:
        case TrackChange():
            yield _track(change, who)
        case HealthChange() if change.before != change.after:
            yield f"**{change.after}**" if change.after else f"no longer {change.before}"
        case ConditionChange(after=None):
            yield f"no longer {plain(change.name)}"
        case ConditionChange(after=condition) if condition:
            yield f"now {condition_text(condition)}"
        case MemoryChange():
            yield from _memory(change, who)
        case SavedRollChange() if saved := change.after or change.before:
            how = "removed" if not change.after else "replaced" if change.before else "added"
            yield f"the saved roll {plain(saved.name)} is {how}"
        case SheetChange():
            yield fitted(_sheet_differences(change.before, change.after), 1500, ", ")
        case StashChange(before=before, after=after):
            scrip = when(before.scrip != after.scrip, f"Scrip {after.scrip} (was {before.scrip})")
            yield dotted("**The stash**", scrip, fitted(_gear_differences(before.sheet, after.sheet), 1500, ", "))
        case BoardChange(before=Note(clock=Clock() as was), after=Note(clock=Clock() as now)) if was != now:
            yield f"Clock {now} (was {was})"
        case FieldChange():
            yield from _field(change)
        case HomebrewChange():
            yield f"Homebrew: {fitted(_homebrew(change), 600, ', ')}"


def _homebrew(change: HomebrewChange) -> Iterator[str]:
    for name, entry in {**change.before, **change.after}.items():
        how = "deleted" if name not in change.after else "changed" if name in change.before else "added"
        if change.before.get(name) != change.after.get(name):
            yield f"{plain(entry.name)} is {how}"


@once_for_each
def condition_text(condition: Condition) -> str:
    """Describe a condition and its effects: `Prone (−2 dice on Melee or Brawl attacks; …; for the scene)`."""
    told = effects.of_condition(condition)
    return f"**{plain(condition.name)}**" + when(told, f" ({plain(told)})")


def _track(change: TrackChange, who: Character | None) -> str:
    was = when(change.before != change.after or change.broke, f" (was {number(change.before)})")
    if change.track is Track.OWED:
        return f"**{plural(change.after, 'Memory', 'Memories')} must burn**" if change.after else "No Memory is owed"
    if who is None:
        if was and (waited := change.before - change.maximum) > 0:
            was = f" (was {change.maximum}, +{waited} waiting)"
        shown = when(change.after <= change.maximum, f" {pips(change.after, change.maximum)}")
        return f"{tension_gauge(change.after)}{shown}{was}"
    before, after = (state_of(change.track, each, change.maximum, who.sheet) for each in (change.before, change.after))
    return dotted(
        f"{track_reading(change.track, change.after, change.maximum)}{was}",
        when(change.broke, "**Break**"),
        when(after and after != before, f"**{after}**"),
    )


def _memory(change: MemoryChange, who: Character | None) -> Iterator[str]:
    before, after, pillar = change.before, change.after, change.pillar
    if before.burnt != after.burnt:
        yield f"🔥 **{pillar}** is burnt" if after.burnt else f"**{pillar}** is restored"
        if after.burnt and who and who.hollow:
            yield "**Hollow**: no Memory is left, and the character passes to the GM"
    elif before.sparked != after.sparked:
        yield f"{pillar} is Sparked" if after.sparked else f"{pillar} can Spark again"
    if before.text != after.text:
        yield f"{pillar}'s text is {_how_written(before.text, after.text)}"


def _how_written(before: object, after: object) -> str:
    if not after:
        return "cleared"
    return "rewritten" if before else "written"


def _field(change: FieldChange) -> Iterator[str]:
    match change.field:
        case "name":
            yield f"Name: {plain(str(change.before))} → {plain(str(change.after))}"
        case "notes":
            yield f"Notes are {_how_written(change.before, change.after)}"
        case "portrait":
            if not change.after:
                yield "Portrait is removed"
            else:
                yield f"Portrait is {'changed' if change.before else 'added'}"
        case "deleted":
            yield "leaves the table" if change.after else "joins the table"
        case "owner_id" if change.after:
            yield f"now played by <@{change.after}>"
        case "edition":
            yield f"Edition: {change.before} → {change.after}"
        case "gritty":
            yield f"Gritty: {'on' if change.after else 'off'}"
        case "deadline":
            yield f"Deadline: {change.after} h" if change.after else "Deadline: none"
        case "away":
            yield "Nothing waits for them" if change.after else "The game waits for them again"
        case "stance":
            yield f"When attacked: {change.after} (was {change.before})"
        case "gm_role_id":
            yield f"GM role: <@&{change.after}>" if change.after else "GM role: none"


def _sheet_differences(before: Sheet, after: Sheet) -> Iterator[str]:
    old, new = _sheet_entries(before), _sheet_entries(after)
    yield from (plain(f"{name} {old[name]} → {new[name]}") for name in old if old[name] != new[name])
    for name in dict.fromkeys([*before.talents, *after.talents]):
        if name not in after.talents:
            yield f"loses the Talent {plain(name)}"
        elif before.talents.get(name) != after.talents[name]:
            yield f"gains the Talent **{plain(name)}**" + when(after.talents[name], f" (Rank {after.talents[name]})")
    yield from _gear_differences(before, after)


def _gear_differences(before: Sheet, after: Sheet) -> Iterator[str]:
    had, has = equipment.counts(before), equipment.counts(after)
    identities = equipment.identities(before) | equipment.identities(after)
    for item, name in {identities[name]: name for name in (*before.items, *after.items)}.items():
        was, now = (each.items[name].opened if name in each.items else None for each in (before, after))
        if was != now:
            each = equipment.uses_in_one(name, before, after)
            left, was_left = (equipment.uses_of(one, name, each) for one in (after, before))
            yield f"{plain(name)}: {plural(left, 'use')} left (was {was_left})"
        elif had[item] != has[item]:
            yield f"{plain(name)} {had[item]} → {has[item]}"
        elif len({(each.weapon, each.armor) for each in (before.items.get(name), after.items.get(name)) if each}) > 1:
            yield f"{plain(name)} has new figures"


def _sheet_entries(sheet: Sheet) -> dict[str, str | int]:
    entries: dict[str, str | int] = {each: sheet.attribute(each) for each in Attribute}
    entries |= {each: sheet.skill(each) for each in Skill}
    entries |= {f"{each} specialization": sheet.specializations.get(each, "none") for each in Skill}
    entries |= {each: sheet.overrides.get(each, "auto") for each in Figure}
    texts = {"Weapon": sheet.weapon, "Origin": sheet.origin, "Tragedy": sheet.tragedy, "Calling": sheet.calling}
    texts["Bestiary"] = sheet.foe
    return entries | {name: text or "none" for name, text in texts.items()} | {"Mettle bought": sheet.extra_mettle}
