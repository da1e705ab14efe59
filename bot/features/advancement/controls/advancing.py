"""The Advance and Awards cards."""

from bot.answering import act, look, open_form
from bot.features.advancement import ids as advancement_ids
from bot.features.advancement.cards import advancing as advance_cards
from bot.features.advancement.cards.advancing import REASON_SLOT, WHO_SLOT
from bot.features.characters import ids
from bot.kit.replies import in_place, privately
from bot.wiring.card_actions import act_from_card, done_from_card
from bot.wiring.router import Press, handles
from engine.actions.advancement import advancing, awards
from engine.actions.advancement import prospects as advancement_prospects


async def _advance(press: Press, character: int, buy: str, xp: int | None = None) -> None:
    await act_from_card(
        press.interaction,
        lambda table: advancing.advance(table, buy, character, xp=xp),
        lambda table: advancement_prospects.prospects(table, character),
        lambda prospects, done: advance_cards.advance_card(prospects, done=done),
    )


@handles(ids.OpenAdvance)
async def open_advance(press: Press, control: ids.OpenAdvance) -> None:
    present = privately(advance_cards.advance_card)
    await look(press.interaction, lambda table: advancement_prospects.prospects(table, control.character), present)


@handles(advancement_ids.TurnAdvance)
async def turn_advance(press: Press, control: advancement_ids.TurnAdvance) -> None:
    await look(
        press.interaction,
        lambda table: advancement_prospects.prospects(table, control.character),
        in_place(lambda prospects: advance_cards.advance_card(prospects, control.page)),
    )


@handles(advancement_ids.BuyAdvance)
async def buy_advance(press: Press, control: advancement_ids.BuyAdvance) -> None:
    await _advance(press, control.character, press.choice, control.xp)


@handles(advancement_ids.OpenAdvanceForm)
async def open_advance_form(press: Press, control: advancement_ids.OpenAdvanceForm) -> None:
    await open_form(
        press.interaction,
        lambda table: advancement_prospects.prospects(table, control.character),
        lambda _: advance_cards.advance_form(control.character),
    )


@handles(advancement_ids.SubmitAdvance)
async def submit_advance(press: Press, control: advancement_ids.SubmitAdvance) -> None:
    await _advance(press, control.character, press.filled["buy"])


async def _show_checklist(press: Press, who: str, ticked: int) -> None:
    await look(
        press.interaction,
        lambda table: awards.checklist(table, who, press.kept(REASON_SLOT)),
        in_place(lambda found: advance_cards.checklist_card(found, ticked)),
    )


@handles(advancement_ids.TickAward)
async def tick_award(press: Press, control: advancement_ids.TickAward) -> None:
    await _show_checklist(press, press.kept(WHO_SLOT), control.ticked)


@handles(advancement_ids.PickAwarded)
async def pick_awarded(press: Press, control: advancement_ids.PickAwarded) -> None:
    await _show_checklist(press, press.choice, control.ticked)


@handles(advancement_ids.GiveAward)
async def give_award(press: Press, control: advancement_ids.GiveAward) -> None:
    who, reason, earned = press.kept(WHO_SLOT), press.kept(REASON_SLOT), advance_cards.ticked_awards(control.ticked)
    await act(
        press.interaction,
        lambda table: advancing.award(table, who=who, reason=reason, earned=earned),
        done_from_card,
        once=True,
    )
