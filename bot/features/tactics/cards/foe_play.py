"""The one message that tells the turns of fighters who played themselves."""

from bot.features.rolls.cards.roll import answer_rows
from bot.features.tactics.cards.deeds import ROOM, deed_line, figures_of, in_passing, turns_in, with_why_of
from bot.kit.parts import Card
from bot.kit.reports import undone_card
from bot.kit.text import fitted, footer, lines, plain, small, when
from engine.actions.tactics.played_turns import FoesPlayed


def foes_played_card(view: FoesPlayed) -> Card:
    """Tell each turn on a line, with its figures beneath. In a long run the earliest give up their figures."""
    entry, people = view.entry, view.people
    if entry.undone_by:
        return undone_card(entry, plain(entry.title))
    turns = turns_in(view.deeds)
    deeds = [deed_line(each, people) for each in turns]
    rows = [lines(deed, figures_of(turn, view)) for deed, turn in zip(deeds, turns, strict=True)]
    for position in range(len(rows)):
        if len(lines(*rows)) > ROOM:
            rows[position] = deeds[position]
    first = in_passing(view, [entry])
    text = lines(
        f"### {plain(entry.title)}",
        small(when(first, f"First: {first}")),
        fitted(rows, ROOM),
        plain(entry.note),
        footer(entry),
    )
    answers = answer_rows(view.answerable) if view.answerable else ()
    return Card(with_why_of(entry, view.deeds, [text, *answers]), shows=entry.number)
