"""Tell turns in brief, for any card that has several to tell."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from bot.features.rolls.cards import morale
from bot.features.rolls.cards.roll import with_why
from bot.kit.changes import change_lines, own_doing
from bot.kit.happenings import happening_lines, left_line, on_whom
from bot.kit.parts import Block
from bot.kit.text import dotted, fitted, lines, name_of, number, plain, small, unbroken, when
from bot.kit.turn_starts import harm_lines
from engine.actions.tactics.choosing import RECOVER
from engine.actions.tactics.orders import HOLDING_ON
from engine.actions.tactics.played_turns import Passing
from engine.records.changes import Change, ConditionChange, FieldChange
from engine.records.character import People
from engine.records.entry import ORDERS_DROPPED, Entry
from engine.records.morale import MoraleCheck
from engine.records.purposes import Attack, Initiative
from engine.records.roll import Roll
from engine.records.talents import TalentUse
from engine.rules.combat.count import CHARGE, SHIFT, WAIT

ROOM = 3000  # characters, for the turns in one message


class Telling(Protocol):
    """Any view that tells turns in brief."""

    @property
    def people(self) -> People: ...

    @property
    def passing(self) -> Mapping[int, Passing]: ...


def turns_in(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Put together the entries that share a line: a Shift or a Charge with what follows it, and a run of Waits."""
    turns: list[list[Entry]] = []
    for each in entries:
        last = turns[-1][-1] if turns else None
        goes_on = last and (last.title in (SHIFT, CHARGE) or last.title == each.title == WAIT)
        if last and goes_on and last.character == each.character:
            turns[-1].append(each)
        else:
            turns.append([each])
    return turns


def with_why_of(entry: Entry, deeds: Sequence[Entry], blocks: Sequence[Block]) -> Sequence[Block | None]:
    """Add Why? to an entry's card, if any of the deeds that it tells is a roll."""
    return with_why(blocks, entry.number) if any(each.kind == "roll" for each in deeds) else blocks


def deed_line(turn: list[Entry], people: People) -> str:
    """Say on one line who took a turn, and what they did."""
    deeds = Counter(_deed(each, people) for each in turn)
    told = ", ".join(deed + when(times > 1, f" ×{times}") for deed, times in deeds.items())
    return f"{name_of(people.get(turn[0].character))}: {told}" if turn[0].character else told


def _deed(entry: Entry, people: People) -> str:
    detail = entry.detail
    if isinstance(detail, TalentUse):
        return plain(entry.note) + when(detail.target, f" on {on_whom(detail.others, people)}")
    if entry.title == ORDERS_DROPPED:
        return f"**order dropped** · {plain(entry.note)}"
    if entry.title == WAIT and entry.note == HOLDING_ON:
        return f"holds on for {unbroken(HOLDING_ON)}"
    if entry.title == RECOVER and not any(isinstance(each, ConditionChange) for each in own_doing(entry.changes)):
        return "has nothing better to do than Recover"
    if not isinstance(detail, Roll):  # A move's note begins with its metres.
        return unbroken(plain(f"{entry.title} {entry.note.partition(',')[0]}".strip()))
    if isinstance(detail.purpose, Attack):
        return fitted((_strike(each, people) for each in detail.strikes), 500, ", ")
    if isinstance(detail.purpose, Initiative):
        return "joins the Count"
    if isinstance(detail.purpose, MoraleCheck):
        return lines("checks morale", morale.result_lines(detail, people))
    if detail.resisting:
        source = next((each.source for each in detail.fired if each.how == "stake"), "it")
        return f"{'resists' if detail.success else 'fails to resist'} {plain(source)}"
    targets = when(any(detail.others), f" on {on_whom(detail.others, people)}")
    return f"{when(not detail.success, 'fails at ')}{plain(entry.note or detail.check.name)}{targets}"


def _strike(strike: Roll, people: People) -> str:
    victim = name_of(people.get(strike.attack.victim))
    if not strike.success:
        return f"misses {victim}"
    return f"hits {victim}" + when(strike.hit, f" for {unbroken(f'💥 **{strike.damage} damage**')}")


def figures_of(turn: list[Entry], view: Telling, label: str = "") -> str:
    """Write how a turn was done and what it changed, and then what the Count did before the next.

    A `label` takes the place of its number, and is shown even with no figures.
    """
    entry, changes = turn[-1], [change for each in turn for change in each.standing]
    own, detail, people = own_doing(changes), entry.detail, view.people
    how = _of_a_roll(entry.roll) if isinstance(detail, Roll) else ()
    found = detail.happenings if isinstance(detail, Roll | TalentUse) else ()
    left = detail.left if isinstance(detail, TalentUse) or (isinstance(detail, Roll) and detail.success) else ""
    passing = in_passing(view, turn)
    figures = dotted(*how, briefly(own, people))
    return lines(
        small(dotted(label or when(figures, f"#{entry.number}"), figures)),
        *map(small, happening_lines(found, people, entry.character).splitlines()),
        left_line(left),
        small(when(passing, f"Then: {passing}")),
    )


def in_passing(view: Telling, entries: Sequence[Entry]) -> str:
    """Tell on one line what the Count did after these entries: Tension, harm and why, conditions and arrivals."""
    found, people = [view.passing[each.number] for each in entries], view.people
    changes = [change for each in found for change in each.changes]
    events = [event for each in found for event in each.events]
    names = [name_of(people.get(number)) for each in found for number in each.arrivals]
    return dotted(
        *change_lines((each for each in changes if each.character is None), people),
        fitted(harm_lines(changes, events, {who for each in found for who in each.bled}, people), 400, " · "),
        briefly([each for each in changes if isinstance(each, ConditionChange)], people),
        when(names, f"{fitted(names, 150, ', ')} {'joins' if len(names) == 1 else 'join'} the fight"),
    )


def _of_a_roll(roll: Roll) -> Iterator[str]:
    outcome = roll.outcome
    if isinstance(roll.purpose, Attack):
        shot = [roll.shot.cast.talent] if roll.shot else []
        yield plain(", ".join((roll.attack.weapon.name, *shot, *roll.boosts)))
    against = "a hidden TN" if roll.hidden == "tn" else f"TN {roll.declaration.terms.tn}"
    yield unbroken(f"{number(outcome.final_sum)} vs {against}")
    yield when(outcome.critical, "Critical") + when(outcome.fumble, "Fumble")
    yield when(roll.jams, "jams")


def briefly(changes: Sequence[Change], people: People) -> str:
    """Tell some changes on one line, with each condition by its name alone, once for all whom it concerns."""
    had: dict[tuple[int | None, str], bool] = {}
    has = {}
    for each in (each for each in changes if isinstance(each, ConditionChange)):
        had.setdefault((each.character, each.name), each.before is not None)
        has[each.character, each.name] = each.after is not None
    alike: dict[str, list[str]] = {}
    for (who, name), is_held in has.items():
        if is_held != had[who, name]:
            words = f"{'now' if is_held else 'no longer'} {plain(name)}"
            alike.setdefault(words, []).append(name_of(people.get(who or 0)))
    conditions = (f"{fitted(names, 200, ', ')} {words}" for words, names in alike.items())
    others = (each for each in changes if not isinstance(each, ConditionChange | FieldChange))
    return fitted((*change_lines(others, people), *conditions), 400, " · ")
