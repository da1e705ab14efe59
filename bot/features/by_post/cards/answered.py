"""The one message that tells what was done for players who did not answer."""

from collections.abc import Iterator

from bot.features.by_post.ids import ShowRoll, UndoAnswers
from bot.features.rolls.cards.roll import NAME_ON_A_BUTTON, benefit_text, headline, total_line
from bot.features.tactics.cards.deeds import ROOM, deed_line, figures_of, turns_in, with_why_of
from bot.kit.parts import Button, Card, in_rows
from bot.kit.reports import undone_card
from bot.kit.text import dotted, fitted, footer, lines, name_of, plain, small, unbroken, when
from engine.actions.by_post.answered import PASSES, AnsweredFor
from engine.actions.rolls.roll_state import RollView
from engine.errors import listed
from engine.records.entry import Entry
from engine.records.purposes import Effort, Initiative, Side
from engine.records.revisions import Revision, RevisionKind
from engine.records.roll import Roll
from engine.rules.combat.count import WAIT

MOST_SHOWN = 15  # buttons for rolls. /show has the rest.
_HEADINGS = {"deadline": "⏰ Time is up for", "away": "💤 Away:"}


def answered_card(view: AnsweredFor) -> Card:
    """Tell each answer on a line, with its figures beneath while there is room."""
    entry = view.entry
    if entry.undone_by:
        return undone_card(entry, plain(entry.title))
    whom = [view.people[each] for each in view.whom]
    names = listed((plain(each.name) for each in whom), "and", most=4)
    told = list(_answers(view))
    rows = [lines(*each) for each in told]
    if len(lines(*rows)) > ROOM:
        rows = [line for line, _ in told]
    text = lines(
        f"### {_HEADINGS[entry.unpressed]} {names}" if names and entry.unpressed else f"### {plain(entry.title)}",
        fitted(rows, ROOM) or "Each of its answers has been undone.",
        small(_what_show_is_for(view)),
        small(when(_missed_the_count(view), "Gone for a while? They or a GM can tap **Orders**, then **Away**.")),
        footer(entry),
    )
    buttons = [*map(_show_button, view.open_rolls[:MOST_SHOWN]), Button("Undo (GM)", UndoAnswers(entry.number))]
    players = dict.fromkeys(each.owner_id for each in whom if each.owner_id and entry.unpressed != "away")
    blocks = with_why_of(entry, view.played.deeds, [text, *in_rows(buttons)])
    return Card(blocks, ping_users=list(players), shows=entry.number)


def _what_show_is_for(view: AnsweredFor) -> str:
    """Say what a player who comes back can still do about these rolls."""
    choices = {
        "Push": any(each.push for each in view.open_rolls),
        "Steel": any(each.steel for each in view.open_rolls),
        "pick a benefit": any(each.benefits for each in view.open_rolls),
        "Intercept": any(each.intercept for each in view.open_rolls),
    }
    still_open = [what for what, is_open in choices.items() if is_open]
    return when(still_open, f"Tap **Show** if you want to {listed(still_open)}.")


def _missed_the_count(view: AnsweredFor) -> bool:
    """Whether a deadline joined a fight or held on for someone, whom each turn would then wait for again."""
    joins = (each.kind == "roll" and isinstance(each.roll.purpose, Initiative) for each in view.played.deeds)
    holds_on = (each.title == WAIT for each in view.played.deeds)
    return view.entry.unpressed == "deadline" and (any(joins) or any(holds_on))


def _show_button(roll: RollView) -> Button:
    name = roll.character.name[:NAME_ON_A_BUTTON] if roll.character else None
    return Button(dotted(f"Show #{roll.entry.number}", name), ShowRoll(roll.entry.number))


def _answers(view: AnsweredFor) -> Iterator[tuple[str, str]]:
    """Yield the line of each thing that was done, and its figures."""
    people = view.people
    for turn in turns_in(view.played.deeds):
        entry, figures = turn[0], figures_of(turn, view.played)
        detail, who = entry.detail, name_of(people.get(entry.character or 0))
        if met := view.met.get(entry.number):
            how = f"meets the attack with a {met.reaction}" if met.reaction else "takes the attack as it comes"
            attack = when(entry.kind == "roll", deed_line(turn, people))
            yield lines(f"{name_of(people.get(met.target))} {how}", attack), figures
        elif isinstance(detail, Roll) and detail.hidden:
            yield _result(who, entry, detail), small(dotted(f"#{entry.number}", unbroken(total_line(detail))))
        elif isinstance(detail, Roll) and isinstance(detail.purpose, Initiative):
            yield f"{who} joins the Count at {unbroken(f'Tick {detail.first_tick}')}", figures
        elif isinstance(detail, Roll) and _is_on_a_card(entry, detail):
            yield _result(who, entry, detail), figures
        elif isinstance(detail, Revision) and detail.kind is RevisionKind.DECLINE:
            yield f"{who} keeps the failure on #{entry.parent}, and pays no cost", figures
        elif isinstance(detail, Revision) and detail.kind is RevisionKind.BENEFIT:
            yield f"{who} takes **{benefit_text(detail.after)}** for the Critical on #{entry.parent}", figures
        elif entry.title == PASSES:
            yield f"{who} lets play go on", figures
        else:
            yield deed_line(turn, people), figures
    for each in view.blind:
        yield f"{name_of(people.get(each.character))} rolls blind for #{each.board}", ""


def _is_on_a_card(entry: Entry, roll: Roll) -> bool:
    """Whether a roll was made for a request, a contest or an extended check."""
    return entry.board is not None and not roll.resisting and isinstance(roll.purpose, Effort | Side | None)


def _result(who: str, entry: Entry, roll: Roll) -> str:
    return lines(f"{who}: {roll.check.name} for #{entry.board}", headline(roll))
