"""The GM screen's controls. Each runs an ordinary action, and then draws the screen afresh in its place."""

from collections.abc import Callable
from typing import TypeVar

from bot.answering import Interaction
from bot.answering.exchange import Exchange, open_form
from bot.answering.timer import channels
from bot.features.by_post.cards.deadlines import no_reminders_card, nudged_elsewhere_card, reminder_card
from bot.features.campaign.cards.tension import pool_changed, pool_rolled
from bot.features.overview import ids
from bot.features.overview.cards.screen import amount_form, screen_card
from bot.features.overview.ids import ShowScreen
from bot.features.rolls.cards.secrets import applied_notice
from bot.features.undo.cards.undo import undo_card
from bot.kit.parts import Card, Reply
from bot.kit.replies import Draw, private, replacing
from bot.kit.reports import report_card
from bot.wiring.router import Press, handles
from engine.actions.by_post.reminders import Reminder
from engine.actions.campaign import tension
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import count, placing
from engine.actions.group_rolls import reveals
from engine.actions.overview import screen, screen_taps
from engine.actions.undo import undoing
from engine.actions.undo.undoing import Undone
from engine.errors import Refusal
from engine.game import Action
from engine.rules.sheets.tracks import Track
from engine.table.table import Report, Table
from engine.text.amounts import signed_amount

T = TypeVar("T")


async def show_screen(interaction: Interaction, page: int = 0, character: int | None = None) -> None:
    async with Exchange(interaction) as exchange:
        await exchange.save_postings()
        await _draw(exchange, ShowScreen(page, character))


async def _draw(exchange: Exchange, at: ShowScreen, receipt: Card | None = None) -> None:
    seen = await exchange.look(screen.show)
    await exchange.send(replacing(screen_card(seen.by_actor, at, receipt)))


async def _tap(
    press: Press,
    at: ShowScreen,
    action: Action[T],
    openly: Callable[[T], Card | None] | None,
    if_secret: Draw[T] | None = None,
) -> None:
    """Run a GM's action from the screen, redraw the screen, and post the card that `openly` draws for the table.

    A secret change needs no card of its own, since the screen tells it as what Undo would take back.
    """

    def as_a_gm(table: Table) -> T:
        screen.may_use(table)
        return action(table)

    async with Exchange(press.interaction) as exchange:
        try:
            seen = await exchange.act(as_a_gm)
        except Refusal:
            await _draw(exchange, at)  # The screen was probably out of date.
            raise
        try:
            await _draw(exchange, at, if_secret(seen.by_actor) if if_secret and not seen.is_public else None)
        finally:
            if openly and seen.is_public and (card := openly(seen.by_table)):
                await exchange.send(Reply(card))


@handles(ShowScreen)
async def show(press: Press, control: ShowScreen) -> None:
    await show_screen(press.interaction, control.page, control.character)


@handles(ids.PickOnScreen)
async def pick(press: Press, control: ids.PickOnScreen) -> None:
    await show_screen(press.interaction, control.page, int(press.choice))


@handles(ids.NudgePlayers)
async def nudge(press: Press, control: ids.NudgePlayers) -> None:
    async with Exchange(press.interaction) as exchange:
        await exchange.save_postings()
        await _draw(exchange, ShowScreen(control.page))
        elsewhere = {}
        for channel_id, reminder in (await exchange.look(screen.nudge)).by_actor.items():
            if channel_id == exchange.actor.channel_id:
                await _nudge_here(exchange, channel_id, reminder)
            else:
                elsewhere[channel_id] = await channels.try_posting(exchange, channel_id, reminder_card(reminder))
        if elsewhere:
            await exchange.send(private(nudged_elsewhere_card(elsewhere)))


async def _nudge_here(exchange: Exchange, channel_id: int, reminder: Reminder) -> None:
    card = reminder_card(reminder)
    if reminder.has_a_deadline:  # It goes the timer's way, so that a GM can see at once whether that works.
        if (why := await channels.try_posting(exchange, channel_id, card)) is None:
            return
        await exchange.send(private(no_reminders_card(why)))
    await exchange.send(Reply(card))


@handles(ids.StepPool)
async def step_pool(press: Press, control: ids.StepPool) -> None:
    step = tension.add if control.sign == "+" else tension.remove
    await _tap(press, ShowScreen(control.page), lambda table: step(table, 1), pool_changed)


@handles(ids.RollFromScreen)
async def roll_pool(press: Press, control: ids.RollFromScreen) -> None:
    await _tap(
        press,
        ShowScreen(control.page),
        lambda table: tension.roll(table, town=control.town, generation=control.generation),
        pool_rolled,
    )


@handles(ids.ApplySecret)
async def apply_secret(press: Press, control: ids.ApplySecret) -> None:
    await _tap(press, ShowScreen(control.page), lambda table: reveals.apply(table, control.entry), applied_notice)


@handles(ids.EndFromScreen)
async def end_fight(press: Press, control: ids.EndFromScreen) -> None:
    def end(table: Table) -> Report:
        screen_taps.require_a_side_down(table, control.count)
        return count.end(table, control.count)

    await _tap(press, ShowScreen(control.page), end, None)  # The fight's own card tells of it.


@handles(ids.UndoFromScreen)
async def undo(press: Press, control: ids.UndoFromScreen) -> None:
    def undo_as_shown(table: Table) -> Undone:
        return undoing.undo(table, screen_taps.undo_as_shown(table, control.as_of, control.shown))

    await _tap(press, ShowScreen(control.page, control.character), undo_as_shown, undo_card, if_secret=undo_card)


async def _change(press: Press, page: int, character: int, action: Action[Report]) -> None:
    await _tap(press, ShowScreen(page, character), action, report_card)


@handles(ids.StepVitality)
async def step_vitality(press: Press, control: ids.StepVitality) -> None:
    who, change = control.character, f"{control.by:+}"
    await _change(press, control.page, who, lambda table: track_actions.adjust(table, Track.VITALITY, change, who))


@handles(ids.AskAmount)
async def ask_amount(press: Press, control: ids.AskAmount) -> None:
    await open_form(press.interaction, screen.may_use, lambda _: amount_form(control))


@handles(ids.SubmitAmount)
async def submit_amount(press: Press, control: ids.SubmitAmount) -> None:
    def adjust(table: Table) -> Report:
        change = signed_amount(press.filled["amount"], control.sign)
        return track_actions.adjust(table, Track.VITALITY, change, control.character)

    await _change(press, control.page, control.character, adjust)


@handles(ids.AddCondition)
async def add_condition(press: Press, control: ids.AddCondition) -> None:
    def add(table: Table) -> Report:
        return condition_actions.add(table, press.choice, screen_taps.name_meaning(table, control.character))

    await _change(press, control.page, control.character, add)


@handles(ids.RemoveCondition)
async def remove_condition(press: Press, control: ids.RemoveCondition) -> None:
    def remove(table: Table) -> Report:
        screen_taps.require_condition(table, control.character, press.choice)
        return condition_actions.remove(table, press.choice, screen_taps.name_meaning(table, control.character))

    await _change(press, control.page, control.character, remove)


@handles(ids.RevealFighter)
async def reveal(press: Press, control: ids.RevealFighter) -> None:
    await _change(press, control.page, control.character, lambda table: placing.reveal(table, control.character))


@handles(ids.RemoveFighter)
async def remove_fighter(press: Press, control: ids.RemoveFighter) -> None:
    await _tap(press, ShowScreen(control.page), lambda table: count.leave(table, control.character), report_card)
