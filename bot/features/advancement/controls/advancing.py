"""The Advance and Awards cards."""

from bot.answering import act, look, open_form
from bot.features.advancement import ids
from bot.features.advancement.cards import advancing as cards
from bot.features.advancement.cards.advancing import REASON_SLOT, WHO_SLOT
from bot.features.characters.ids import OpenAdvance
from bot.kit.replies import in_place, privately
from bot.wiring.card_actions import act_from_card, done_from_card
from bot.wiring.router import Press, handles
from engine.actions.advancement import advancing, awards, prospects
from engine.text.amounts import parse_scrip


async def _advance(press: Press, character: int, buy: str, xp: int | None = None) -> None:
    await act_from_card(
        press.interaction,
        lambda table: advancing.advance(table, buy, character, xp=xp),
        lambda table: prospects.prospects(table, character),
        lambda found, done: cards.advance_card(found, done=done),
    )


@handles(OpenAdvance)
async def open_advance(press: Press, control: OpenAdvance) -> None:
    present = privately(cards.advance_card)
    await look(press.interaction, lambda table: prospects.prospects(table, control.character), present)


@handles(ids.TurnAdvance)
async def turn_advance(press: Press, control: ids.TurnAdvance) -> None:
    await look(
        press.interaction,
        lambda table: prospects.prospects(table, control.character),
        in_place(lambda found: cards.advance_card(found, control.page)),
    )


@handles(ids.BuyAdvance)
async def buy_advance(press: Press, control: ids.BuyAdvance) -> None:
    await _advance(press, control.character, press.choice, control.xp)


@handles(ids.OpenAdvanceForm)
async def open_advance_form(press: Press, control: ids.OpenAdvanceForm) -> None:
    await open_form(
        press.interaction,
        lambda table: prospects.prospects(table, control.character),
        lambda _: cards.advance_form(control.character),
    )


@handles(ids.SubmitAdvance)
async def submit_advance(press: Press, control: ids.SubmitAdvance) -> None:
    await _advance(press, control.character, press.filled["buy"])


async def _show_checklist(press: Press, who: str, ticked: int, scrip: int, split: bool) -> None:
    await look(
        press.interaction,
        lambda table: awards.checklist(table, who, press.kept(REASON_SLOT)),
        in_place(lambda found: cards.checklist_card(found, ticked, scrip, split=split)),
    )


@handles(ids.TickAward)
async def tick_award(press: Press, control: ids.TickAward) -> None:
    await _show_checklist(press, press.kept(WHO_SLOT), control.ticked, control.scrip, control.split)


@handles(ids.PickAwarded)
async def pick_awarded(press: Press, control: ids.PickAwarded) -> None:
    await _show_checklist(press, press.choice, control.ticked, control.scrip, control.split)


@handles(ids.OpenAwardForm)
async def open_award_form(press: Press, control: ids.OpenAwardForm) -> None:
    await open_form(
        press.interaction, lambda table: table.require_gm("give an award"), lambda _: cards.scrip_form(control)
    )


@handles(ids.SubmitAwardedScrip)
async def submit_awarded_scrip(press: Press, control: ids.SubmitAwardedScrip) -> None:
    typed = press.filled.get("scrip", "").strip()
    scrip = 0 if typed in ("", "0") else parse_scrip(typed)
    await _show_checklist(press, press.kept(WHO_SLOT), control.ticked, scrip, control.split)


@handles(ids.GiveAward)
async def give_award(press: Press, control: ids.GiveAward) -> None:
    who, reason, earned = press.kept(WHO_SLOT), press.kept(REASON_SLOT), cards.ticked_awards(control.ticked)
    split = control.split and control.scrip > 0
    await act(
        press.interaction,
        lambda table: advancing.award(table, 0, control.scrip, who, reason, earned=earned, split=split),
        done_from_card,
        once=True,
    )
