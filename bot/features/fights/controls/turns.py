"""The turn card's controls."""

from functools import partial

from bot.answering.exchange import act, look, open_form
from bot.features.attacks.controls.attacks import open_targets
from bot.features.characters.ids import OpenCare, OpenTargets
from bot.features.fights.cards import turn_controls, turn_replies
from bot.features.fights.cards.fights import gm_turn_card
from bot.features.fights.cards.interruptions import hold_form
from bot.features.fights.cards.morale import intimidate_menu, offer_card
from bot.features.fights.cards.turn_controls import care_menu, draw_menu, grapple_menu
from bot.features.fights.ids import (
    AttackAgain,
    BeginFight,
    ClearCopies,
    DrawWeapon,
    EndFight,
    GrappleTarget,
    JoinFight,
    OpenGmTurn,
    PickCare,
    QuickAction,
    StayHidden,
    TakeAction,
    TurnCare,
    TurnGrapples,
)
from bot.features.rolls.cards.roll import rolled_from_menu
from bot.kit.replies import Presenter, in_place, privately, silently
from bot.kit.reports import reported
from bot.wiring.router import Press, handles
from engine.actions.attacks import attack_actions
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.fights import (
    count,
    holding,
    joining,
    morale_actions,
    named_actions,
    placing,
    treatment_actions,
    turn_menus,
)
from engine.actions.gear import gear
from engine.actions.talents import foe_answers
from engine.rules.combat.count import GRAPPLE, TAKE_COVER, Cover
from engine.table.table import Report


@handles(JoinFight)
async def join(press: Press, control: JoinFight) -> None:
    await act(
        press.interaction,
        lambda table: joining.joined(table, [count.join(table, number=control.fight)]),
        turn_replies.joined,
    )


@handles(BeginFight)
async def begin(press: Press, control: BeginFight) -> None:
    await act(press.interaction, lambda table: count.begin(table, control.fight), silently)


@handles(EndFight)
async def end(press: Press, control: EndFight) -> None:
    await act(press.interaction, lambda table: count.end(table, control.fight), _answer_to(press))


@handles(ClearCopies)
async def clear_copies(press: Press, control: ClearCopies) -> None:
    await act(press.interaction, lambda table: count.clear_copies(table, control.fight), reported)


@handles(OpenGmTurn)
async def open_gm_turn(press: Press, control: OpenGmTurn) -> None:
    await look(press.interaction, lambda table: count.behind_the_screen(table, control.fight), privately(gm_turn_card))


@handles(StayHidden)
async def stay_hidden(press: Press, control: StayHidden) -> None:
    await act(
        press.interaction,
        lambda table: placing.stay_hidden(table, control.character, control.tick),
        in_place(gm_turn_card),
    )


def _answer_to(press: Press) -> Presenter[Report | ReactionPrompt]:
    """Pick the presenter that suits the pressed card, which may be public or private."""
    message = press.interaction.message
    return turn_replies.acted_from_menu if message and message.flags.ephemeral else turn_replies.acted


@handles(TakeAction)
async def take_action(press: Press, control: TakeAction) -> None:
    """Take the action that was picked from a turn card's menu, or open the private menu that it needs."""
    turn = control.character, control.tick
    match press.choice:
        case turn_controls.TO_ATTACK:
            await open_targets(press, OpenTargets(*turn))
        case turn_controls.TO_GRAPPLE:
            await look(press.interaction, lambda table: attack_actions.targets(table, *turn), privately(grapple_menu))
        case turn_controls.TO_INTIMIDATE:
            await look(press.interaction, lambda table: turn_menus.marks(table, *turn), privately(intimidate_menu))
        case turn_controls.TO_CHECK_MORALE:
            await look(press.interaction, morale_actions.offer, privately(offer_card))
        case turn_controls.TO_TREAT:
            await look(press.interaction, lambda table: turn_menus.ward(table, *turn), privately(care_menu))
        case turn_controls.TO_ANSWER:
            await look(press.interaction, foe_answers.to_the_latest_roll, privately(turn_controls.foe_answers_card))
        case turn_controls.TO_DRAW:
            await look(press.interaction, lambda table: turn_menus.rack(table, *turn), privately(draw_menu))
        case turn_controls.TO_HOLD:
            await open_form(
                press.interaction, lambda table: holding.require_able(table, *turn), lambda _: hold_form(*turn)
            )
        case picked:
            await _take(press, *turn, *picked.split(":"))


@handles(QuickAction)
async def quick_action(press: Press, control: QuickAction) -> None:
    await _take(press, control.character, control.tick, control.action)


@handles(GrappleTarget)
async def grapple(press: Press, control: GrappleTarget) -> None:
    await _take(press, control.character, control.tick, GRAPPLE, press.choice)


async def _take(press: Press, character: int, tick: int, action: str, detail: str = "") -> None:
    """Take an action on the Count. `detail` is a kind of cover, or a target's number."""
    cover = Cover(detail) if detail and action == TAKE_COVER else None
    target = int(detail) if detail and not cover else None
    await act(
        press.interaction,
        lambda table: named_actions.act(table, action, character, target=target, tick=tick, cover=cover),
        _answer_to(press),
    )


@handles(AttackAgain)
async def attack_again(press: Press, control: AttackAgain) -> None:
    await act(
        press.interaction, lambda table: attack_actions.again(table, control.character, control.tick), _answer_to(press)
    )


@handles(TurnGrapples)
async def turn_grapples(press: Press, control: TurnGrapples) -> None:
    card = partial(grapple_menu, page=control.page)
    await look(
        press.interaction, lambda table: attack_actions.targets(table, control.character, control.tick), in_place(card)
    )


@handles(OpenCare)
async def open_care(press: Press, control: OpenCare) -> None:
    await look(press.interaction, lambda table: turn_menus.ward(table, control.character, None), privately(care_menu))


@handles(TurnCare)
async def turn_care(press: Press, control: TurnCare) -> None:
    card = partial(care_menu, page=control.page)
    await look(press.interaction, lambda table: turn_menus.ward(table, control.character, control.tick), in_place(card))


@handles(PickCare)
async def treat(press: Press, control: PickCare) -> None:
    patient, care = press.choice.split(":")
    await act(
        press.interaction,
        lambda table: treatment_actions.treat(table, int(patient), care, named=control.character, tick=control.tick),
        rolled_from_menu if control.tick is None else turn_replies.acted_from_menu,
        once=control.tick is None,  # No turn ends to make a second tap stale.
    )


@handles(DrawWeapon)
async def draw(press: Press, control: DrawWeapon) -> None:
    await act(
        press.interaction,
        lambda table: gear.equip(table, press.choice, control.character, tick=control.tick),
        turn_replies.acted_from_menu,
    )
