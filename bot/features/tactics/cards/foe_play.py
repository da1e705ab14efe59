"""The one message that tells the turns of foes that played themselves."""

from collections.abc import Iterator
from itertools import groupby

from bot.features.rolls.cards.roll import answer_rows
from bot.kit.changes import change_lines, own_doing
from bot.kit.happenings import happening_lines, left_line, on_whom
from bot.kit.parts import Card, Tone
from bot.kit.text import dotted, fitted, footer, lines, name_of, number, plain, small, unbroken, when
from engine.actions.tactics.foe_play import FoesPlayed
from engine.records.changes import Change, ConditionChange, FieldChange
from engine.records.character import People
from engine.records.entry import Entry
from engine.records.purposes import Attack, Initiative
from engine.records.roll import Roll
from engine.records.talents import TalentUse

ROOM = 3600


def foes_played_card(view: FoesPlayed) -> Card:
    """Tell each turn on a line, with its figures beneath. In a long run the earliest give up their figures."""
    entry, people = view.entry, view.people
    if entry.undone_by:
        return Card(
            [lines("↩️ **Undone** · ~~The foes play~~", footer(entry, f"undone by #{entry.undone_by}"))], Tone.BAD
        )
    told = [each for each in view.parts if each.board != each.number]  # A prompt or a request has no deed to tell.
    alike = [list(run) for _, run in groupby(told, key=_sameness)]
    deeds = [_deed(run[0], people) + when(run[1:], f" ×{len(run)}") for run in alike]
    rows = [
        lines(deed, _figures(run, people, is_last=run is alike[-1])) for deed, run in zip(deeds, alike, strict=True)
    ]
    for position in range(len(rows)):
        if len(lines(*rows)) > ROOM:
            rows[position] = deeds[position]
    text = lines("### The foes play", fitted(rows, ROOM), plain(entry.note), footer(entry))
    return Card([text, *(answer_rows(view.answerable) if view.answerable else ())], shows=entry.number)


def _sameness(entry: Entry) -> object:
    """What is equal for two entries that can share a line, as one fighter's Waits can."""
    return entry.number if entry.detail else (entry.character, entry.title, entry.note)


def _deed(entry: Entry, people: People) -> str:
    who, detail = name_of(people.get(entry.character or 0)), entry.detail
    if isinstance(detail, TalentUse):
        return f"{who} uses {plain(entry.note)}" + when(detail.target, f" on {on_whom(detail.others, people)}")
    if not isinstance(detail, Roll):
        return f"{who}: {plain(f'{entry.title} {entry.note}'.strip())}" if entry.character else plain(entry.title)
    if isinstance(detail.purpose, Attack):
        return f"{who}: {fitted((_strike(each, people) for each in detail.strikes), 500, ', ')}"
    if isinstance(detail.purpose, Initiative):
        return f"{who} joins the Count"
    if detail.resisting:
        return f"{who} {'resists' if detail.success else 'fails to resist'}"
    targets = when(any(detail.others), f" on {on_whom(detail.others, people)}")
    return f"{who} {'uses' if detail.success else 'fails at'} {plain(entry.note or detail.check.name)}{targets}"


def _strike(strike: Roll, people: People) -> str:
    victim = name_of(people.get(strike.attack.victim))
    if not strike.success:
        return f"misses {victim}"
    return f"hits {victim}" + when(strike.hit, f" for {unbroken(f'💥 **{strike.damage} damage**')}")


def _figures(run: list[Entry], people: People, *, is_last: bool) -> str:
    """Write how a turn was done and what it changed, and then what the Count did before the next."""
    entry, changes = run[0], [change for each in run for change in each.standing]
    own, detail = own_doing(changes), entry.detail
    how = _of_a_roll(entry.roll) if isinstance(detail, Roll) else ()
    found = detail.happenings if isinstance(detail, Roll | TalentUse) else ()
    left = detail.left if isinstance(detail, TalentUse) or (isinstance(detail, Roll) and detail.success) else ""
    # The turn card tells of the start of the turn that has come.
    passing = "" if is_last else _briefly([each for each in changes if each not in own], people)
    return lines(
        small(dotted(f"#{entry.number}", *how, _briefly(own, people))),
        *map(small, happening_lines(found, people, entry.character).splitlines()),
        left_line(left),
        small(when(passing, f"Then: {passing}")),
    )


def _of_a_roll(roll: Roll) -> Iterator[str]:
    outcome = roll.outcome
    if isinstance(roll.purpose, Attack):
        shot = [roll.shot.cast.talent] if roll.shot else []
        yield plain(", ".join((roll.attack.weapon.name, *shot, *roll.boosts)))
    yield unbroken(f"{number(outcome.final_sum)} vs TN {roll.declaration.terms.tn}")
    yield when(outcome.critical, "Critical") + when(outcome.fumble, "Fumble")
    yield when(roll.jams, "jams")


def _briefly(changes: list[Change], people: People) -> str:
    """Tell some changes on one line, with each condition by its name alone."""
    had: dict[tuple[int | None, str], bool] = {}
    has = {}
    for each in (each for each in changes if isinstance(each, ConditionChange)):
        had.setdefault((each.character, each.name), each.before is not None)
        has[each.character, each.name] = each.after is not None
    conditions = (
        f"{name_of(people.get(who or 0))} {'is' if has[who, name] else 'is no longer'} {plain(name)}"
        for who, name in has
        if has[who, name] != had[who, name]
    )
    others = (each for each in changes if not isinstance(each, ConditionChange | FieldChange))
    return fitted((*change_lines(others, people), *conditions), 400, " · ")
