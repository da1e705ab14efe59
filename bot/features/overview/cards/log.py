"""A page of the log."""

from textwrap import shorten

from bot.features.group_rolls.cards.boards import reveal_button, tally_summary
from bot.features.group_rolls.ids import RevealPicked
from bot.features.overview.ids import TurnLog
from bot.features.rolls.cards.roll import BACKLASH_WORDS, headline
from bot.kit.changes import change_lines
from bot.kit.parts import Button, Card, Menu, Option, Rule
from bot.kit.plain_dice import formula
from bot.kit.speech import speech_line
from bot.kit.text import by_nobody, dotted, fitted, lines, mention, name_of, number, plain, plural, small, when
from bot.kit.times import relative
from engine.actions.journal.notes import is_of_a_note
from engine.actions.overview.log import POOL, LogPage
from engine.records.entry import Entry
from engine.records.revisions import Revision, RevisionKind
from engine.records.roll import Roll
from engine.rules.plain_dice import PlainRoll, TrackDice
from engine.rules.tension import PoolRoll

NOTE_SHOWN = 60
_LEFT_OUT = "Private channels and threads may be left out. For one of yours, use `/log` there."


def log_card(page: LogPage) -> Card:
    subject = None
    if page.about == POOL:
        subject = "Tension"
    elif page.about in page.people:
        subject = name_of(page.people[page.about])
    left_out = small(when(page.is_partial, _LEFT_OUT))
    if not page.entries:
        nothing = "No XP has been earned or spent yet." if page.xp else "Nothing is in the log yet."
        return Card([lines(nothing, left_out)])
    turners = [
        Button("Newer", TurnLog(page.about, "newer", page.entries[0].number, page.xp), disabled=not page.has_newer),
        Button("Older", TurnLog(page.about, "older", page.entries[-1].number, page.xp), disabled=not page.has_older),
    ]
    secrets = [
        Option(f"#{each.number} {each.roll.check.name if each.kind == 'roll' else each.title}", str(each.number))
        for each in page.entries
        if _may_be_revealed(each, page)
    ]
    return Card(
        [
            lines(f"### {dotted('XP history' if page.xp else 'Log', subject)}", left_out),
            *(block for each in page.entries for block in (Rule(), _entry(each, page))),
            Menu("Reveal a secret roll", RevealPicked(), secrets) if secrets else None,
            turners if page.has_newer or page.has_older else None,
        ]
    )


def _may_be_revealed(entry: Entry, page: LogPage) -> bool:
    """Whether the log's menu offers to reveal this entry. A hidden request or a secret contest stands for its rolls."""
    if tally := page.tallies.get(entry.number):
        return page.behind_screen and bool(reveal_button(tally))
    return isinstance(entry.detail, Roll | PlainRoll) and entry.audience != "all" and entry.board is None


def _tn(roll: Roll) -> str:
    return "TN hidden" if roll.hidden == "tn" else f"TN {roll.declaration.terms.tn}"


def what_happened(entry: Entry) -> str:
    """Say on one line what an entry is, without who did it or what it changed."""
    match entry.detail:
        case Roll() as roll:
            return dotted(
                f"{roll.name}, {_tn(roll)}",
                headline(roll),
                _backlash(roll),
                f"{roll.damage} damage" if roll.damage else None,
                plural(roll.kills, "kill") if roll.kills else None,
            )
        case Revision(after=roll):
            tn = when(entry.title == RevisionKind.FIX, _tn(roll))
            return dotted(f"{entry.title} on #{entry.parent}", tn, headline(roll), _backlash(roll))
        case PlainRoll() as dice:
            return f"{formula(dice)}: **{number(dice.total)}**"
        case TrackDice(throws=throws) if throws:
            amounts = ", ".join(str(each.amount) for each in throws.values())
            return f"{entry.title}, {formula(next(iter(throws.values())))}: **{amounts}**"
        case PoolRoll() as pool:
            return dotted(f"{entry.title}: {pool.rupture or 'no Rupture'}", " ".join(map(str, sorted(pool.faces))))
    if entry.board and entry.board != entry.number and not is_of_a_note(entry):
        return f"{plain(entry.title)} on #{entry.board}"
    return plain(entry.title) + when(entry.parent, f" {'from' if entry.kind == 'change' else 'of'} #{entry.parent}")


def _backlash(roll: Roll) -> str | None:
    return BACKLASH_WORDS[roll.outcome.backlash].partition(":")[0] if roll.outcome.backlash else None


def _entry(entry: Entry, page: LogPage) -> str:
    who = name_of(page.people.get(entry.character)) if entry.character else None
    note = plain(entry.note[:NOTE_SHOWN] + when(len(entry.note) > NOTE_SHOWN, "…"))
    tally = page.tallies.get(entry.number)
    what = dotted(who, what_happened(entry), when(note, f"“{note}”"), tally_summary(tally) if tally else None)
    if entry.kind == "speech":
        what = dotted(speech_line(entry, page.people, NOTE_SHOWN), when(entry.for_another, "by the GM"))
    if page.xp and page.about:  # An award to the party shows only this character's share.
        changes = change_lines(
            (each for each in entry.changes if each.character == page.about), page.people, page.about
        )
    else:
        changes = change_lines(entry.changes, page.people, entry.character)
    return lines(
        f"**#{entry.number}** " + when(entry.audience != "all", "🔒 ") + (f"~~{what}~~" if entry.undone_by else what),
        fitted((shorten(each, 190, placeholder="…") if len(each) > 190 else each for each in changes), 200),
        small(
            dotted(
                by_nobody(entry) or mention(entry.actor_id),
                relative(entry.created_at),
                when(entry.number in page.revised, "changed later"),
                when(entry.undone_by, f"{'put back' if entry.kind == 'undo' else 'undone'} by #{entry.undone_by}"),
            )
        ),
    )
