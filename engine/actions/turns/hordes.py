"""Kill a Horde's members, break it up when few are left, and take that back when the roll behind it changes.

A Horde is one NPC whose Vitality counts its members, so all that waits for a fall, and undo, serve it unchanged.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from frozendict import frozendict

from engine import limits
from engine.actions.turns import copies, fights, track_effects
from engine.errors import Refusal
from engine.records.changes import Change, FieldChange, TrackChange
from engine.records.character import Character, pattern_name
from engine.rules.combat.hordes import BREAKS_AT
from engine.rules.sheets.tracks import Track
from engine.store.mapping import ENTRIES
from engine.table.table import Effects, Table

_SUFFIX = " Horde"
_KILL, _BREAK_UP = "kill:", "break-up:"


def name_for(member: str) -> str:
    """Name a Horde after its members."""
    return _member_of(member)[: limits.NAME - len(_SUFFIX)] + _SUFFIX


def _member_of(horde: str) -> str:
    return pattern_name(horde).removesuffix(_SUFFIX) if _SUFFIX in horde else horde


def kills(table: Table, horde: Character, source: str, count: int) -> Effects:
    """Name the death of each of so many members, for `settle`."""
    kill = partial(track_effects.hurt, table, horde, 1)
    return {f"{_KILL}{horde.number}:{source}:{each}": kill for each in range(count)}


def break_up(table: Table) -> None:
    """Upkeep: each Horde that is down to one or two members gives way to that many ordinary NPCs."""
    ledger = table.ledger
    for change in ledger.changes:
        is_few = isinstance(change, TrackChange) and change.track is Track.VITALITY and 0 < change.after <= BREAKS_AT
        if is_few and (horde := table.person(change.character)) and 0 < (horde.size or 0) <= BREAKS_AT:
            with ledger.because(ledger.cause or f"{_BREAK_UP}{horde.number}"):
                _break_up(table, horde)


def _break_up(table: Table, horde: Character) -> None:
    """Put a Horde's last members where it stood, on its Tick, unhurt, and with its conditions."""
    ledger, left, fight = table.ledger, horde.vitality, fights.fight_of(table, horde)
    # The new generation keeps an undo of an earlier hit from bringing back members beside these.
    ledger.move(horde, Track.VITALITY, 0, generation=ledger.entry_number, broke=True)
    is_hidden = fight is not None and fight.fighter(horde).hidden
    name, sheet = _member_of(horde.name), replace(horde.sheet, horde=0)
    for _ in range(left):
        member = copies.make_for(table, horde.copied_for, name, sheet, alone=left == 1, hidden=is_hidden)
        member.revealed = not is_hidden if fight else horde.revealed
        member.met_in = horde.met_in if member.revealed else ()
        for condition in (each for each in horde.conditions if not each.held_by):
            ledger.set_condition(member, condition.name, condition)
        if fight:
            place = replace(fight.fighter(horde), turn_started=False, last_action=0, last_attack=0, events=frozendict())
            fight.put(member, replace(place, broke_into=0))
    if fight:
        fight.change(horde, broke_into=left)


def break_ups_to_take_back(table: Table, standing: Sequence[Change], differing: Collection[str]) -> set[str]:
    """Return the causes of a roll's break-ups that its revision reopens. The upkeep then judges each afresh.

    `differing` names the points that the roll gains or loses. Refuses if play has gone on from such a break-up.
    """
    numbers = {int(each.split(":")[1]) for each in differing if each.startswith(_KILL)}
    numbers |= {each.character for each in standing if each.source and each.character}
    causes = set()
    for horde in (each for each in table.people(numbers).values() if each.size == 0):
        cause, entry = f"{_BREAK_UP}{horde.number}", table.rows.get(ENTRIES, horde.generations.get(Track.VITALITY))
        if entry is None or not _has_broken_up(horde, entry.changes):
            continue
        own = [each for each in standing if each.cause == cause]
        members = table.people(each.character for each in own if isinstance(each, FieldChange)).values()
        if not own or any(_has_played(table, each) for each in members if each is not horde):
            raise Refusal(
                f"That changes how many of {horde.name} were killed, and play has gone on since it broke up, in "
                f"#{entry.number}. A GM can undo back to that, or add or remove a fighter by hand."
            )
        causes.add(cause)
    return causes


def _has_broken_up(horde: Character, changes: Iterable[Change]) -> bool:
    own = (each for each in changes if isinstance(each, TrackChange) and each.character == horde.number)
    return any(each.broke and each.track is Track.VITALITY for each in own)


def _has_played(table: Table, member: Character) -> bool:
    """Whether a Horde's former member has acted, been hurt or left, so that taking it away would lose something."""
    fighter = fights.fighter_of(table, member)
    return fighter is None or bool(fighter.last_action) or member.deleted or member.vitality < member.sheet.vitality
