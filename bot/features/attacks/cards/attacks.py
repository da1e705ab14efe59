"""An attack that waits for a Reaction, and the menus around attacks."""

from bot.features.attacks.ids import CallOff, InterceptFor, React
from bot.features.rolls.cards.revisions import revision_card
from bot.features.rolls.cards.roll import roll_card, rolled_receipt
from bot.kit.parts import Button, Card, Menu, Option, Tone
from bot.kit.replies import openly, private_with_notice
from bot.kit.text import dotted, fitted, footer, lines, mention, name_of, plain, small, track_gauge, when
from bot.kit.times import time_is_up
from engine.actions.attacks.intercepts import WhoIntercepts
from engine.actions.attacks.reaction_prompts import Asked, ReactionPrompt
from engine.actions.rolls.revising import Revised
from engine.actions.rolls.roll_state import RollView
from engine.errors import listed
from engine.records.character import Character
from engine.rules.catalog import CATALOG
from engine.rules.combat.count import COVER_CONDITIONS, Cover
from engine.rules.sheets.mettle import SPEND_COST, Reaction
from engine.rules.sheets.tracks import Track


def prompt_card(view: ReactionPrompt) -> Card:
    """Ask an attack's targets for their Reactions."""
    entry, state, people = view.entry, view.state, view.people
    targets = listed((name_of(people.get(each)) for each in state.targets), "and")
    threat = f"{name_of(people.get(state.attacker))} attacks {targets} · {plain(state.weapon.name)}"
    if state.shot:
        threat = dotted(threat, plain(state.shot.cast.talent))
    if not view.open or not view.asked:
        return Card([lines(threat, footer(entry, "no longer waiting"))], Tone.BAD)
    text = lines(
        f"### {threat}",
        fitted((_question(people[each.number], each, is_one_of_several=bool(state.also)) for each in view.asked), 1500),
        fitted((f"{name_of(people.get(number))} will {each}." for number, each in state.answers.items() if each), 500),
        when(len(view.asked) > 1, small("Each player answers for their own. A GM answers for the first listed.")),
        time_is_up(view.time_is_up),
        footer(entry),
    )
    offered: dict[Reaction, set[str]] = {}
    for reaction, bonus in (guard for each in view.asked for guard in each.guards):
        offered.setdefault(reaction, set()).add(_guard(reaction, bonus))
    # If it does not do the same for all who are asked, each one's own line says what it does.
    labels = {reaction: does.pop() if len(does) == 1 else reaction for reaction, does in offered.items()}
    buttons = [
        *(
            Button(f"{label} · {SPEND_COST} Mettle", React(entry.number, each), "primary")
            for each, label in labels.items()
        ),
        Button("Take it", React(entry.number, None)),
        Button("Call it off", CallOff(entry.number)),
    ]
    players = dict.fromkeys(filter(None, (people[each.number].to_ping for each in view.asked)))
    return Card(
        [text, buttons], Tone.DIRE, ping_users=[] if view.pinged_by_the_count else [*players], shows=entry.number
    )


def _guard(reaction: Reaction, bonus: int) -> str:
    """Name a Reaction, with what it does."""
    cover = CATALOG[COVER_CONDITIONS[Cover.LIGHT]].value
    return f"{reaction}: " + (f"cover, TN +{cover}" if reaction is Reaction.DIVE else f"Defense +{bonus}")


def _question(target: Character, asked: Asked, *, is_one_of_several: bool) -> str:
    guards = (_guard(*each) for each in asked.guards if is_one_of_several)
    who = f"does {name_of(target)}" if is_one_of_several else "do you"
    return lines(
        f"{mention(target.owner_id)}, how {who} meet it?", small(dotted(track_gauge(target, Track.METTLE), *guards))
    )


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
