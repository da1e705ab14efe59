"""How joining and acting are answered. What the turn card tells gets no message of its own."""

from collections.abc import Sequence

from bot.features.attacks.cards.attacks import attack_card
from bot.features.rolls.cards.dice import dice_line
from bot.features.rolls.cards.purposes import place_on_count
from bot.features.rolls.cards.roll import BACKLASH_WORDS, roll_card, with_why
from bot.kit.changes import change_lines, own_doing
from bot.kit.parts import Card, Reply
from bot.kit.replies import private, replacing
from bot.kit.reports import report_card
from bot.kit.text import dotted, fitted, lines, name_of, small, when
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.fights.joining import Joined
from engine.actions.fights.moving import FREE_MOVE
from engine.actions.rolls.roll_state import RollView
from engine.table.secrecy import Seen
from engine.table.table import Report


def _initiative_card(rolls: Sequence[RollView]) -> Card:
    is_secret = rolls[0].audience != "all"
    if len(rolls) == 1 and not is_secret:
        return roll_card(rolls[0])

    def joins(view: RollView) -> str:
        roll, outcome = view.entry.roll, view.entry.roll.outcome
        mishaps = (when(outcome.fumble, "Fumble"), outcome.backlash and BACKLASH_WORDS[outcome.backlash])
        tension = change_lines((each for each in own_doing(roll.standing) if each.character is None), {})
        return lines(
            dotted(name_of(view.character), place_on_count(roll), *mishaps, *tension),
            small(dotted(f"#{view.entry.number}", dice_line(roll.declaration.terms, roll.dice))),
        )

    blocks = ["### Initiative" + when(is_secret, " · hidden"), fitted(map(joins, rolls), 3600)]
    return Card(with_why(blocks, rolls[0].entry.number))


def joined(seen: Seen[Joined]) -> Reply:
    """Reply with the initiative rolls.

    They are public only for a latecomer, since before the start the fight's own card gathers them.
    """
    if seen.is_public and seen.by_table.is_late:
        return Reply(_initiative_card(seen.by_table.rolls))
    return private(_initiative_card(seen.by_actor.rolls))


def acted(seen: Seen[Report | ReactionPrompt]) -> Reply:
    """Reply to an action with its roll or its prompt.

    A plain action gets no card, since the next turn card tells of it.
    """
    result = seen.by_table
    if result.entry.title == FREE_MOVE and isinstance(result, Report):  # It is no turn, so no turn card follows.
        return Reply(report_card(result))
    return Reply(attack_card(result)) if isinstance(result, RollView | ReactionPrompt) else Reply()


def acted_from_menu(seen: Seen[Report | ReactionPrompt]) -> Reply:
    """Reply as `acted` does, and turn the private menu that was used into a receipt."""
    card = acted(seen).card
    return replacing(Card([small(f"Done, as #{seen.by_actor.entry.number}.")]), *([card] if card else []))
