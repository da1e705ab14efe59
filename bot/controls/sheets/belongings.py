"""The Gear, Advance, Downtime and Awards cards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.answering import Interaction, act, look, open_form
from bot.cards.kit.parts import Card
from bot.cards.kit.replies import in_place, private_with_notice, privately
from bot.cards.kit.reports import report_card
from bot.cards.sheets import advancing as advance_cards
from bot.cards.sheets import gear as gear_cards
from bot.cards.sheets.advancing import REASON_SLOT, WHO_SLOT
from bot.controls.router import Press, handles
from bot.ids import belongings as ids
from engine.actions.advancement import advancing, awards
from engine.actions.advancement import prospects as advancement_prospects
from engine.actions.gear import belongings, gear
from engine.actions.scenes import rests
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.game import Action
from engine.records.entry import Audience
from engine.table.table import Report, Table

T = TypeVar("T")


@dataclass(frozen=True)
class _Changed(Generic[T]):
    report: Report
    view: T

    @property
    def audience(self) -> Audience:
        return self.report.audience


async def _act_from_card(
    interaction: Interaction, action: Action[Report], query: Action[T], draw: Callable[[T, str], Card]
) -> None:
    """Post the change, and draw the private card that it was made from afresh."""

    def card(changed: _Changed[T]) -> Card:
        return draw(changed.view, gear_cards.just_done(changed.report))

    present = private_with_notice(card, lambda changed: report_card(changed.report), card)
    await act(interaction, lambda table: _Changed(action(table), query(table)), present)


async def _change_gear(press: Press, character: int, action: Action[Report], *, shopping: bool = False) -> None:
    def draw(kit: belongings.Kit, done: str) -> Card:
        return gear_cards.shop_card(kit.character, done) if shopping else gear_cards.gear_card(kit.character, done=done)

    await _act_from_card(press.interaction, action, lambda table: belongings.kit(table, character), draw)


@handles(ids.OpenGear)
async def open_gear(press: Press, control: ids.OpenGear) -> None:
    await look(
        press.interaction, lambda table: belongings.kit(table, control.character), privately(gear_cards.kit_card)
    )


@handles(ids.TurnGear)
async def turn_gear(press: Press, control: ids.TurnGear) -> None:
    await look(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        in_place(lambda kit: gear_cards.kit_card(kit, control.page)),
    )


@handles(ids.PickItem)
async def pick_item(press: Press, control: ids.PickItem) -> None:
    await look(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        in_place(lambda kit: gear_cards.item_card(kit, press.choice)),
    )


@handles(ids.ChangeItem)
async def change_item(press: Press, control: ids.ChangeItem) -> None:
    who, item, held = control.character, control.item, control.held
    count = held if control.do in ("dropall", "giveall") else 1

    def change(table: Table) -> Report:
        match control.do:
            case "equip":
                return gear.equip(table, item, who)
            case "stow":
                return gear.equip(table, UNARMED.name, who)
            case "add":
                return gear.add(table, item, count, who, held=held)
            case "buy":
                return gear.buy(table, item, count, who, held=held)
            case "drop" | "dropall":
                return gear.remove(table, item, count, who, held=held)
        return gear.give(table, item, int(press.choice), count, who, held=held)

    await _change_gear(press, who, change)


@handles(ids.OpenShop)
async def open_shop(press: Press, control: ids.OpenShop) -> None:
    await look(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        in_place(lambda kit: gear_cards.shop_card(kit.character)),
    )


@handles(ids.BuyItem)
async def buy_item(press: Press, control: ids.BuyItem) -> None:
    who = control.character
    await _change_gear(
        press, who, lambda table: gear.buy(table, press.choice, 1, who, scrip=control.scrip), shopping=True
    )


@handles(ids.OpenItemForm)
async def open_item_form(press: Press, control: ids.OpenItemForm) -> None:
    await open_form(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        lambda _: gear_cards.item_form(control.character, buying=control.buying),
    )


@handles(ids.SubmitItem)
async def submit_item(press: Press, control: ids.SubmitItem) -> None:
    item, typed_count = press.filled["item"], press.filled.get("count", "").strip()
    if typed_count and not typed_count.isdecimal():
        raise Refusal("How many must be a whole number, such as 3. Nothing changed.")
    who, count = control.character, int(typed_count) if typed_count else None
    take = gear.buy if control.buying else gear.add
    await _change_gear(press, who, lambda table: take(table, item, count, who), shopping=control.buying)


async def _advance(press: Press, character: int, buy: str, xp: int | None = None) -> None:
    await _act_from_card(
        press.interaction,
        lambda table: advancing.advance(table, buy, character, xp=xp),
        lambda table: advancement_prospects.prospects(table, character),
        lambda prospects, done: advance_cards.advance_card(prospects, done=done),
    )


@handles(ids.OpenAdvance)
async def open_advance(press: Press, control: ids.OpenAdvance) -> None:
    present = privately(advance_cards.advance_card)
    await look(press.interaction, lambda table: advancement_prospects.prospects(table, control.character), present)


@handles(ids.TurnAdvance)
async def turn_advance(press: Press, control: ids.TurnAdvance) -> None:
    await look(
        press.interaction,
        lambda table: advancement_prospects.prospects(table, control.character),
        in_place(lambda prospects: advance_cards.advance_card(prospects, control.page)),
    )


@handles(ids.BuyAdvance)
async def buy_advance(press: Press, control: ids.BuyAdvance) -> None:
    await _advance(press, control.character, press.choice, control.xp)


@handles(ids.OpenAdvanceForm)
async def open_advance_form(press: Press, control: ids.OpenAdvanceForm) -> None:
    await open_form(
        press.interaction,
        lambda table: advancement_prospects.prospects(table, control.character),
        lambda _: advance_cards.advance_form(control.character),
    )


@handles(ids.SubmitAdvance)
async def submit_advance(press: Press, control: ids.SubmitAdvance) -> None:
    await _advance(press, control.character, press.filled["buy"])


_done_from_card = private_with_notice(gear_cards.receipt, report_card)


@handles(ids.OpenDowntime)
async def open_downtime(press: Press, control: ids.OpenDowntime) -> None:
    await look(
        press.interaction,
        lambda table: advancement_prospects.prospects(table, control.character),
        privately(lambda prospects: advance_cards.downtime_card(prospects.character)),
    )


@handles(ids.SpendDowntime)
async def spend_downtime(press: Press, control: ids.SpendDowntime) -> None:
    await act(
        press.interaction,
        lambda table: rests.downtime(table, control.action, control.character),
        _done_from_card,
        once=True,
    )


async def _show_checklist(press: Press, who: str, ticked: int) -> None:
    await look(
        press.interaction,
        lambda table: awards.checklist(table, who, press.kept(REASON_SLOT)),
        in_place(lambda found: advance_cards.checklist_card(found, ticked)),
    )


@handles(ids.TickAward)
async def tick_award(press: Press, control: ids.TickAward) -> None:
    await _show_checklist(press, press.kept(WHO_SLOT), control.ticked)


@handles(ids.PickAwarded)
async def pick_awarded(press: Press, control: ids.PickAwarded) -> None:
    await _show_checklist(press, press.choice, control.ticked)


@handles(ids.GiveAward)
async def give_award(press: Press, control: ids.GiveAward) -> None:
    who, reason, earned = press.kept(WHO_SLOT), press.kept(REASON_SLOT), advance_cards.ticked_awards(control.ticked)
    await act(
        press.interaction,
        lambda table: advancing.award(table, who=who, reason=reason, earned=earned),
        _done_from_card,
        once=True,
    )
