"""Saved encounters, which only GMs see."""

from collections.abc import Iterable

from bot.features.fights.cards import turn_replies
from bot.features.foes.ids import DeleteEncounter, PickEncounter, RehearseEncounter, StartEncounter, TurnEncounters
from bot.kit.parts import Button, Card, Menu, Option, Reply
from bot.kit.questions import confirmation
from bot.kit.replies import replacing
from bot.kit.text import dotted, fitted, footer, lines, paged, plain, small, when
from engine.actions.fights.joining import Joined
from engine.actions.foes.encounter_lists import Shelf
from engine.actions.foes.foe_lists import EXAMPLE
from engine.actions.foes.saved_encounters import EncounterView
from engine.actions.turns.fights import MOST_FIGHTERS
from engine.content.foes import POINTS_WITH_NO_TIER
from engine.records.board import Squad
from engine.rules.combat.budgets import Budget, Difficulty, difficulties
from engine.table.secrecy import Seen
from engine.table.table import Report

PAGE = 8
_LISTED_LENGTH = 140  # of an encounter's foes, so that a page fits a message


def foes_line(foes: Iterable[Squad], length: int, joint: str = ", ") -> str:
    """List an encounter's foes with their counts, in at most about `length` characters."""

    def named(squad: Squad) -> str:
        horde = when(squad.horde, f"Horde{when(squad.count > 1, 's')} of {squad.horde}\N{NO-BREAK SPACE}")
        return when(squad.count > 1, f"{squad.count}\N{NO-BREAK SPACE}") + horde + plain(squad.name)

    return fitted(map(named, foes), length, joint)


def budget_line(budget: Budget) -> str:
    """Write an encounter's points, and how hard that is for the party."""
    return dotted(f"Budget {budget.points}", when(budget.party, f"**{budget.verdict}**"))


def distance_line(view: EncounterView) -> str:
    return when(view.distance is not None, f"On a line, {view.distance}\N{NO-BREAK SPACE}m away")


def _bands(party: int) -> str:
    def band(each: Difficulty) -> str:
        span = f"{each.least:g}+" if each.most is None else f"{each.least:g}–{each.most:g}"
        return f"{each.name}\N{NO-BREAK SPACE}{span}"

    if not party:
        return small("There is no party yet to weigh a budget against.")
    bands = [band(each) for each in difficulties(party)]
    return lines(*map(small, (f"For a party of {party}:", dotted(*bands[:2]), dotted(*bands[2:]))))


def start_buttons(number: int) -> list[Button]:
    return [
        Button("Start", StartEncounter(number, hidden=False), "primary"),
        Button("Start hidden", StartEncounter(number, hidden=True)),
    ]


def encounter_card(view: EncounterView) -> Card:
    """Show one encounter with its budget, and with Start and Rehearse unless something is in the way."""
    party = view.budget.party
    fighters = party + sum(each.places for each in view.foes)
    is_crowded = fighters > MOST_FIGHTERS
    rehearse = [Button("Rehearse", RehearseEncounter(view.number))] if party else []
    with_no_tier = fitted(map(plain, view.with_no_tier), 400, ", ")
    return Card(
        [
            lines(f"### {plain(view.label)}", foes_line(view.foes, 1200, "\n"), distance_line(view)),
            lines(
                budget_line(view.budget),
                small(when(with_no_tier, f"No tier, so {POINTS_WITH_NO_TIER} points each: {with_no_tier}")),
                _bands(party),
                when(is_crowded, f"With the party that is {fighters} fighters, and a fight holds {MOST_FIGHTERS}."),
                fitted((f"⛔ {plain(each)}." for each in view.obstacles), 1200),
                small(f"#{view.number} · saved for GMs only"),
            ),
            None if view.obstacles or is_crowded else [*start_buttons(view.number), *rehearse],
        ]
    )


def list_card(shelf: Shelf, page: int = 0) -> Card:
    """One page of the saved encounters."""
    if not shelf.encounters:
        return Card([f"No encounter is saved yet. Try `/encounter save`, with foes such as `{EXAMPLE}`."])
    shown, turners = paged(shelf.encounters, page, PAGE, TurnEncounters)
    rows = (
        lines(
            f"**{plain(each.label)}**",
            small(dotted(budget_line(each.budget), distance_line(each))),
            small(foes_line(each.foes, _LISTED_LENGTH)),
            *(small(f"⛔ {plain(obstacle)}.") for obstacle in each.obstacles[:1]),
        )
        for each in shown
    )
    menu = Menu("Start or rehearse…", PickEncounter(), [Option(each.label, str(each.number)) for each in shown])
    return Card(["### Encounters", fitted(rows, 3600), _bands(shelf.party), menu, turners])


def started(seen: Seen[Joined]) -> Reply:
    """Reply to the start of an encounter.

    The command names a secret, so what the table may see is a message of its own.
    """
    reply = turn_replies.joined(seen)
    assert reply.card
    return replacing(reply.card) if reply.private else replacing(Card(["Its foes have joined the Count."]), reply.card)


def confirm_deletion(view: EncounterView) -> Card:
    return confirmation(
        f"Delete the encounter **{plain(view.label)}**? A GM can bring it back with `/gm undo`.",
        DeleteEncounter(view.number),
    )


def deleted_card(report: Report) -> Card:
    return Card([lines(f"**{plain(report.entry.note)}** is deleted.", footer(report.entry))])
