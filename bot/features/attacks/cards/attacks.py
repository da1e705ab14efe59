"""An attack that waits for a Reaction, and the menus around attacks."""

from bot.features.attacks.ids import CallOff, InterceptFor, React
from bot.features.rolls.cards.revisions import revision_card
from bot.features.rolls.cards.roll import roll_card, rolled_receipt
from bot.kit.parts import Button, Card, Menu, Option, Tone
from bot.kit.replies import openly, private_with_notice
from bot.kit.text import dotted, footer, lines, mention, name_of, plain, small
from engine.actions.attacks.intercepts import WhoIntercepts
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.rolls.revising import Revised
from engine.actions.rolls.roll_state import RollView
from engine.rules.sheets.mettle import SPEND_COST, Reaction


def prompt_card(view: ReactionPrompt) -> Card:
    """Ask an attack's target for their Reaction."""
    entry, weapon = view.entry, view.state.weapon
    attacker, target = view.people.get(view.state.attacker), view.people.get(view.state.target)
    threat = f"{name_of(attacker)} attacks {name_of(target)} · {plain(weapon.name)}"
    if shot := view.state.shot:
        threat = dotted(threat, plain(shot.cast.talent))
    if not view.open or target is None:
        return Card([lines(threat, footer(entry, "no longer waiting"))], Tone.BAD)
    guards = (
        f"{each}: light cover" if each is Reaction.DIVE else f"{each}: Defense +{bonus}" for each, bonus in view.guards
    )
    text = lines(
        f"### {threat}", f"{mention(target.owner_id)}, how do you meet it?", small(dotted(*guards)), footer(entry)
    )
    buttons = [
        *(Button(f"{each} · {SPEND_COST} Mettle", React(entry.number, each), "primary") for each, _ in view.guards),
        Button("Take it", React(entry.number, None)),
        Button("Call it off", CallOff(entry.number)),
    ]
    asked = [target.owner_id] if target.owner_id and not view.pinged_by_the_count else []
    return Card([text, buttons], Tone.DIRE, ping_users=asked, shows=entry.number)


def attack_card(result: RollView | ReactionPrompt) -> Card:
    """The attack's roll card, or its prompt if it waits for a Reaction."""
    return roll_card(result) if isinstance(result, RollView) else prompt_card(result)


def attack_receipt(result: RollView | ReactionPrompt) -> Card:
    """The line that replaces the private menu that made an attack."""
    return rolled_receipt(result) if isinstance(result, RollView) else Card([small("Waiting for their Reaction.")])


attacked = openly(attack_card)
attacked_from_menu = private_with_notice(attack_receipt, attack_card)


def _intercept_card(result: Revised | WhoIntercepts) -> Card:
    if isinstance(result, Revised):
        return revision_card(result)
    options = [Option(each.name, str(each.number)) for each in result.candidates]
    return Card(["Who takes the hit?", Menu("Pick a character", InterceptFor(result.entry), options)])


intercepted = openly(_intercept_card)
