"""Menus for changing a roll, and the short message that tells the table it changed."""

from bot.features.rolls.cards.dice import dice_line, faces
from bot.features.rolls.cards.purposes import less_what_is_told, result_lines
from bot.features.rolls.cards.roll import (
    BACKLASH_WORDS,
    answer_buttons,
    benefit_text,
    headline,
    roll_card,
    roller_of,
    tone,
    total_line,
)
from bot.features.rolls.ids import BackToRoll, OfferCost, Push
from bot.kit.changes import change_lines, missed_lines, own_doing
from bot.kit.happenings import happening_lines
from bot.kit.parts import Button, Card, Menu, Option, Reply
from bot.kit.replies import private_with_notice, replacing
from bot.kit.text import dotted, fitted, footer, gauge, lines, mention, name_of, percent, plain, small, when
from engine.actions.rolls.pushes import PushChoice, PushMenu
from engine.actions.rolls.revising import Revised
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Initiative
from engine.records.revisions import Revision, RevisionKind
from engine.rules.consequences import Price
from engine.rules.sheets.mettle import SPEND_COST
from engine.table.secrecy import Seen

PRICE_HINTS = {
    Price.RESOURCE: "Something is used up or broken",
    Price.TIME: "It drags on, and the world moves",
    Price.POSITION: "They end up somewhere worse",
    Price.COMPLICATION: "It works, and starts new trouble",
    Price.STRAIN: "Applied when they accept",
    Price.INJURY: "A small hurt that you describe",
}


def push_menu(menu: PushMenu, *, covers_the_roll: bool) -> Card:
    """The menu of dice to Push, each with its odds.

    A private roll card can't be redrawn from another message. So with `covers_the_roll` the menu takes that card's
    place, and Back restores it.
    """
    entry, roll, who = menu.entry, menu.entry.roll, menu.character

    goal = "to still succeed" if roll.success else "to succeed"
    if menu.contested:
        goal = "to win"

    def option(choice: PushChoice) -> Option:
        label = (
            when(choice.bleed, "🩸 Bleed ") + faces(choice.die) + when(choice.alike > 1, f" (one of {choice.alike})")
        )
        if roll.hidden:
            return Option(label, str(choice.position))
        steps = f"{percent(choice.more_steps)} more Steps" if roll.success and not menu.contested else None
        risk = (
            "Backlash stays"
            if choice.backlash > 0.9999
            else when(choice.backlash, f"{percent(choice.backlash)} Backlash")
        )
        return Option(label, str(choice.position), dotted(f"{percent(choice.winning)} {goal}", steps, risk))

    text = lines(
        f"**Push #{entry.number}** · {gauge('Mettle', who.mettle, who.sheet.mettle)}",
        dice_line(roll.declaration.terms, roll.dice, roll.pushed),
        small(
            f"Picking a die spends {SPEND_COST} Mettle, and the new face stands."
            + when(roll.hidden, " The TN is hidden, so there are no odds.")
        ),
    )
    dice = Menu("Pick the die to reroll", Push(entry.number, roll.revision), list(map(option, menu.choices)))
    return Card([text, dice, [Button("Back", BackToRoll(entry.number))] if covers_the_roll else None])


def offer_menu(found: tuple[Entry, Character | None]) -> Card:
    """The GM's menu of costs to offer for a near miss."""
    entry = found[0]
    options = [Option(price, price.name, hint) for price, hint in PRICE_HINTS.items()]
    menu = Menu("Pick the cost", OfferCost(entry.number, entry.roll.revision), options)
    return Card([f"**Success at a cost** for #{entry.number}", menu])


def _what_happened(revision: Revision) -> str:
    before, after = revision.before, revision.after
    match revision.kind:
        case RevisionKind.FIX:
            return f"is judged again: {total_line(after)}"
        case RevisionKind.STEEL:
            return f"Steels: {dice_line(after.declaration.terms, after.dice)}"
        case RevisionKind.PUSH:
            (position,) = after.pushed.keys() - before.pushed.keys()
            return f"Pushes {faces(before.dice[position])} → **{faces(after.dice[position])}**"
        case RevisionKind.BENEFIT:
            return f"takes **{benefit_text(after)}**"
        case RevisionKind.OFFER:
            return f"is offered success at a cost: **{after.offer}**"
        case RevisionKind.ACCEPT:
            return f"accepts the cost: **{after.offer}**"
        case RevisionKind.DECLINE:
            return "keeps the failure"
        case RevisionKind.INTERCEPT:
            return "steps in"
        case RevisionKind.ANSWER:
            return _answers(revision)
        case RevisionKind.JAM:
            return "has a jam"
        case RevisionKind.APPLY:
            return "has their secret roll applied"


def _answers(revision: Revision) -> str:
    """Say which Talent answered the roll, and whether it works."""
    before, after = revision.before, revision.after
    answer = next(each for each in after.answers if each not in before.answers)
    talent = f"**{plain(answer.talent)}**"
    dice = when(after.dice != before.dice or answer.rerolls, f": {dice_line(after.declaration.terms, after.dice)}")
    if answer.works and answer.reflection:
        return f"uses {talent}, " + ("and turns it back" if answer.reflection.holds else "but falls short")
    return f"uses {talent}{dice}" if answer.works else f"fails to channel {talent}{dice}"


def revision_card(revised: Revised) -> Card:
    """Tell the table how a Push, Steel, choice or fix changed a roll."""
    entry, roll = revised.report.entry, revised.roll.entry
    assert isinstance(entry.detail, Revision)
    before, after, people = entry.detail.before, entry.detail.after, revised.roll.people | revised.report.people
    who = name_of(revised.report.character) if entry.character else roller_of(roll, people)
    backlash, old_backlash = after.outcome.backlash, before.outcome.backlash
    player = revised.roll.character.owner_id if revised.roll.character else roll.actor_id
    is_away = revised.roll.character is not None and not revised.roll.character.to_ping
    asked = player if revised.roll.answer and roll.roll.revision == entry.number else None
    text = lines(
        f"{who} {_what_happened(entry.detail)}",
        f"**{headline(after)}**" if headline(after) != headline(before) or after.dice != before.dice else None,
        result if (result := result_lines(after, people)) != result_lines(before, people) else None,
        when(after.happenings != before.happenings, happening_lines(after.happenings, people, roll.character)),
        (BACKLASH_WORDS[backlash] if backlash else "The Backlash is gone") if backlash != old_backlash else None,
        fitted(
            [
                *change_lines(less_what_is_told(own_doing(entry.changes)), people, entry.character),
                *missed_lines(revised.missed, people),
            ],
            1200,
        ),
        when(
            after.channeling and before.success and not after.success,
            "Anything applied from it stands until it is undone.",
        ),
        f"{mention(asked)}, what do you say?" if asked else None,
        footer(entry, f"changes #{roll.number}"),
    )
    return Card(
        [text, answer_buttons(roll) if asked else None],
        tone(after),
        ping_users=[asked] if asked and not is_away else [],
        shows=entry.number,
    )


def _revised_roll(revised: Revised) -> Card:
    return roll_card(revised.roll)


def _receipt(revised: Revised) -> Card:
    """What replaces the private menu that revised a roll.

    An initiative roll made before the start has no public card, so it is drawn here again.
    """
    if isinstance(revised.roll.entry.roll.purpose, Initiative) and revised.roll.entry.message_id is None:
        return _revised_roll(revised)
    return Card([small(f"Done, as #{revised.report.entry.number}.")])


def revised_from_card(seen: Seen[Revised]) -> Reply:
    """Reply to a revision made from a roll's card.

    A secret roll's card is private, and is drawn again where it was pressed.
    """
    return Reply(revision_card(seen.by_table)) if seen.is_public else replacing(_revised_roll(seen.by_actor))


revised_from_menu = private_with_notice(_receipt, revision_card, if_secret=_revised_roll)
