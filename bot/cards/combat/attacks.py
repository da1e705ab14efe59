"""An attack that waits for a Reaction, and the menus around attacks."""

from bot.cards.kit.parts import Button, Card, Menu, Option, Reply, Tone, private, replacing
from bot.cards.kit.text import dotted, footer, lines, mention, name_of, plain, small
from bot.cards.kit.verbs import Verb, do
from bot.cards.rolls.revisions import revised_from_card
from bot.cards.rolls.roll import rolled, rolled_from_menu
from engine.actions.combat.attacks import Targets
from engine.actions.combat.intercepts import WhoIntercepts
from engine.mechanics.combat.standoffs import StandoffView
from engine.mechanics.rolls.revising import Revised
from engine.mechanics.rolls.roll_state import RollView
from engine.rules.sheets.mettle import SPEND_COST, Reaction, defense_bonus


def standoff_card(view: StandoffView) -> Card:
    entry, weapon = view.entry, view.state.weapon
    attacker, target = view.people.get(view.state.attacker), view.people.get(view.state.target)
    threat = f"{name_of(attacker)} attacks {name_of(target)} · {plain(weapon.name)}"
    if not view.open or target is None:
        return Card([lines(threat, footer(entry, "no longer waiting"))], Tone.BAD)
    guards = (
        f"{each}: light cover" if each is Reaction.DIVE else f"{each}: Defense +{defense_bonus(each, target.sheet)}"
        for each in weapon.reactions
    )
    text = lines(
        f"### {threat}", f"{mention(target.owner_id)}, how do you meet it?", small(dotted(*guards)), footer(entry)
    )
    buttons = [
        *(
            Button(f"{each} · {SPEND_COST} Mettle", do(Verb.REACT, entry.number, each), "primary")
            for each in weapon.reactions
        ),
        Button("Take it", do(Verb.REACT, entry.number, None)),
        Button("Call it off", do(Verb.CALL_OFF, entry.number)),
    ]
    return Card([text, buttons], Tone.DIRE, ping_users=list(filter(None, [target.owner_id])), shows=entry.number)


def attacked(result: RollView | StandoffView) -> Reply:
    return rolled(result) if isinstance(result, RollView) else Reply(standoff_card(result))


def attacked_from_menu(result: RollView | StandoffView) -> Reply:
    if isinstance(result, RollView):
        return rolled_from_menu(result)
    return replacing(Card([small("Waiting for their Reaction.")]), standoff_card(result))


def target_menu(found: Targets) -> Reply:
    options = [Option(each.name, str(each.number), each.health or "") for each in found.targets]
    menu = Menu("Pick a target", do(Verb.ATTACK, found.attacker.number, found.tick), options)
    text = lines(
        dotted(name_of(found.attacker), plain(found.weapon.name)),
        small("For another weapon, modifiers or Bleed Dice, use `/attack`."),
    )
    return private(Card([text, menu]))


def intercepted(result: Revised | WhoIntercepts) -> Reply:
    if isinstance(result, Revised):
        return revised_from_card(result)
    options = [Option(each.name, str(each.number)) for each in result.candidates]
    return private(
        Card(["Who takes the hit?", Menu("Pick a character", do(Verb.INTERCEPT_FOR, result.entry), options)])
    )
