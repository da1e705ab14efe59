"""Change a track by hand, by a number or by dice, for one character or several."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from frozendict import frozendict

from engine import limits
from engine.actions.scenes.name_lists import MOST_ROLLERS, named_in
from engine.actions.turns import fights, track_effects
from engine.errors import Refusal, listed, quoted
from engine.records.changes import moved
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.plain_dice import TrackDice, roll_plain
from engine.rules.sheets.tracks import Track, maximum, minimum
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action
from engine.table.table import Report, Table
from engine.text.numbers import parse_adjustment
from engine.text.rolls.plain_dice import DiceChange, parse_dice_change
from engine.text.tidy import free_text


@dataclass(frozen=True)
class TrackReport(Report):
    names_an_npc: bool = False  # so the command's options must not be shown to the table


@action(OWNER)
def adjust(table: Table, track: Track, change: str, named: Named = None, reason: str | None = None) -> TrackReport:
    """Move or set a track as the typed `change` says, for a character, a list of them or a group."""
    characters = _characters(table, named)
    note = free_text(reason, "A reason", limits.NOTE)
    dice = None
    if to_roll := parse_dice_change(change):
        dice = _by_dice(table, characters, track, to_roll)
    else:
        _by_number(table, characters, track, change)
    one = characters[0] if len(characters) == 1 else None
    entry = table.log(
        track.label, one, note=note, detail=dice, audience="gm" if all(each.npc for each in characters) else "all"
    )
    report = table.report(entry, () if one else _remarks(entry, characters, track))
    return TrackReport(entry, report.people, report.remarks, any(each.npc for each in characters), owes=report.owes)


def _characters(table: Table, named: Named) -> list[Character]:
    """Return those whom `named` means, if the actor may change them all. A group is its players' characters."""
    if not isinstance(named, str) or not named.strip():
        return [access.require_editable(table, named)]
    found = named_in(table, named, npcs_of_groups=False)
    if not found:
        raise Refusal(f"{quoted(named)} means no player's character here. Give names, with commas between.")
    if len(found) > MOST_ROLLERS:
        raise Refusal(f"That is {len(found)} characters, and /track takes up to {MOST_ROLLERS} at a time.")
    return [access.require_editable(table, each.number) for each in found]


def _by_number(table: Table, characters: list[Character], track: Track, change: str) -> None:
    """Give everyone the same change. It is refused if it does not fit one of them, or changes none."""
    for character in characters:
        bottom, top = minimum(track, character.sheet), maximum(track, character.sheet)
        amount, absolute = parse_adjustment(change, most=max(top, limits.FIGURE), top=top)
        if absolute and not bottom <= amount <= top:
            way_out = f" To change the {top}, edit the sheet." if track.is_gauge else ""
            raise Refusal(f"{character.name}'s {track.label} runs from {bottom} to {top}.{way_out}")
        if absolute:
            _set(table, character, track, amount)
        elif track.rules.is_spent:
            track_effects.add_in_full(table, character, track, amount)
        else:
            track_effects.add(table, character, track, amount)
    if not table.ledger.changes:
        raise Refusal(f"{listed((_stays(each, track) for each in characters), 'and')}, so nothing changed.")


def _by_dice(table: Table, characters: list[Character], track: Track, change: DiceChange) -> TrackDice:
    """Throw the dice for each character. A throw always stands: one that does not fit stops at the track's end."""
    sign = change.sign or _direction(table, track)
    throws = {each.number: roll_plain(change.handfuls, change.bonus, table.roller) for each in characters}
    for character in characters:
        amount = throws[character.number].amount
        if sign == "=":
            _set(table, character, track, min(amount, maximum(track, character.sheet)))
        else:
            track_effects.add(table, character, track, -amount if sign == "-" else amount)
    return TrackDice(sign, frozendict(throws))


def _direction(table: Table, track: Track) -> Literal["+", "-"]:
    """Dice with no sign add, but on Vitality they are as likely to be damage."""
    if track is not Track.VITALITY:
        return "+"
    directions: dict[str, Literal["+", "-"]] = {"Damage": "-", "Healing": "+"}
    return table.choose("Are those dice damage or healing?", directions)


def _set(table: Table, character: Character, track: Track, value: int) -> None:
    if track.rules.breaks and value == maximum(track, character.sheet):
        track_effects.add(table, character, track, value - character.value(track))
        return
    if track is Track.VITALITY and value < character.vitality:
        fights.on_damage(table, character)
    table.ledger.reset(character, track, value)


def _stays(character: Character, track: Track) -> str:
    value = character.value(track)
    reading = f"{value}/{maximum(track, character.sheet)}" if track.is_gauge else value
    return f"{character.name} stays at {track.label} {reading}"


def _remarks(entry: Entry, characters: list[Character], track: Track) -> Iterator[str]:
    """Say who of several was left as they were, and who has a Memory to burn. The table hears nothing of an NPC."""
    for character in characters:
        changes = tuple(each for each in entry.changes if each.character == character.number)
        if character.npc and entry.audience == "all":
            continue
        if not changes:
            yield f"{_stays(character, track)}."
        elif moved(changes, Track.OWED):
            yield f"{character.name} picks the Memory with /memory burn."
