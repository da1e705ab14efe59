"""Menus for changing a roll, and the short message that tells the table it changed."""

from bot.cards.kit.changes import change_lines, missed_lines, own_doing
from bot.cards.kit.parts import Card, Menu, Option, Reply, private, replacing
from bot.cards.kit.text import dotted, fitted, footer, gauge, lines, mention, name_of, percent, small
from bot.cards.kit.verbs import Verb, do
from bot.cards.rolls.dice import dice_line, faces, sum_line
from bot.cards.rolls.purposes import result_lines
from bot.cards.rolls.roll import BACKLASH_WORDS, answer_buttons, benefit_text, headline, roll_card, roller_of, tone
from engine.mechanics.rolls.revising import Revised
from engine.queries.pushes import PushChoice, PushMenu
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Revision, Roll
from engine.rules.consequences import Price

PRICE_HINTS = {
    Price.RESOURCE: "Something is used up or broken",
    Price.TIME: "It drags on, and the world moves",
    Price.POSITION: "They end up somewhere worse",
    Price.COMPLICATION: "It works, and starts new trouble",
    Price.STRAIN: "Applied when they accept",
    Price.INJURY: "A small hurt that you describe",
}


def push_menu(menu: PushMenu) -> Reply:
    entry, roll, who = menu.entry, menu.entry.roll, menu.character

    def option(choice: PushChoice) -> Option:
        goal = "to win" if menu.contested else "to still succeed" if roll.success else "to succeed"
        label = f"{'🩸 Bleed ' * choice.bleed}{faces(choice.die)}" + f" (one of {choice.alike})" * (choice.alike > 1)
        steps = f"{percent(choice.more_steps)} more Steps" if roll.success and not menu.contested else None
        risk = (
            "Backlash stays"
            if choice.backlash > 0.9999
            else f"{percent(choice.backlash)} Backlash" * bool(choice.backlash)
        )
        return Option(label, str(choice.position), dotted(f"{percent(choice.winning)} {goal}", steps, risk))

    text = lines(
        f"**Push #{entry.number}** · {gauge('Mettle', who.mettle, who.sheet.mettle)}",
        dice_line(roll.declaration.terms, roll.dice, roll.pushed),
        small("Picking a die spends 1 Mettle, and the new face stands."),
    )
    return private(
        Card(
            [
                text,
                Menu(
                    "Pick the die to reroll",
                    do(Verb.PUSH, entry.number, roll.revision),
                    list(map(option, menu.choices)),
                ),
            ]
        )
    )


def offer_menu(found: tuple[Entry, Character | None]) -> Reply:
    entry = found[0]
    options = [Option(price, price.name, hint) for price, hint in PRICE_HINTS.items()]
    menu = Menu("Pick the cost", do(Verb.OFFER, entry.number, entry.roll.revision), options)
    return private(Card([f"**Success at a cost** for #{entry.number}", menu]))


def what_changed(before: Roll, after: Roll) -> str:
    if after.declaration != before.declaration or after.left_out != before.left_out:
        return f"is judged again: {sum_line(after.declaration.terms, after.outcome)}"
    if after.steeled and not before.steeled:
        return f"Steels: {dice_line(after.declaration.terms, after.dice)}"
    for position in after.pushed.keys() - before.pushed.keys():
        return f"Pushes {faces(before.dice[position])} → **{faces(after.dice[position])}**"
    if after.benefit:
        return f"takes **{benefit_text(after)}**"
    if after.accepted:
        return f"accepts the cost: **{after.offer}**"
    if after.offer:
        return f"is offered success at a cost: **{after.offer}**"
    return "keeps the failure"


def revision_card(revised: Revised) -> Card:
    entry, roll = revised.report.entry, revised.roll.entry
    assert isinstance(entry.detail, Revision)
    before, after, people = entry.detail.before, entry.detail.after, revised.roll.people | revised.report.people
    backlash, old_backlash = after.outcome.backlash, before.outcome.backlash
    asked = revised.roll.answer and (revised.roll.character.owner_id if revised.roll.character else roll.actor_id)
    text = lines(
        f"{name_of(revised.report.character)} steps in"
        if after.others != before.others
        else f"{roller_of(roll, people)} {what_changed(before, after)}",
        f"**{headline(after)}**" if headline(after) != headline(before) or after.dice != before.dice else None,
        result if (result := result_lines(after, people)) != result_lines(before, people) else None,
        (BACKLASH_WORDS[backlash] if backlash else "The Backlash is gone") if backlash != old_backlash else None,
        fitted(
            [*change_lines(own_doing(entry.changes), people, entry.character), *missed_lines(revised.missed, people)],
            1200,
        ),
        f"{mention(asked)}, what do you say?" if asked else None,
        footer(entry, f"changes #{roll.number}"),
    )
    return Card(
        [text, answer_buttons(roll) if asked else None],
        tone(after),
        ping_users=[asked] if asked else [],
        shows=entry.number,
    )


def revised_from_card(revised: Revised) -> Reply:
    if revised.roll.entry.audience != "all":
        return replacing(roll_card(revised.roll))
    return Reply(revision_card(revised))


def revised_from_menu(revised: Revised) -> Reply:
    if revised.roll.entry.audience != "all":
        return replacing(roll_card(revised.roll))
    return replacing(Card([small(f"Done. Card #{revised.roll.entry.number} is updated.")]), revision_card(revised))
