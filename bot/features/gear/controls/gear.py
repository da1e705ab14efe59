"""The controls on the Gear card, an item's card and the shop."""

from bot.answering import act, look, open_form
from bot.features.characters.ids import OpenGear
from bot.features.gear import ids
from bot.features.gear.cards import gear as cards
from bot.features.talents.cards.talents import talent_used_from_menu
from bot.kit.parts import Card
from bot.kit.replies import in_place, privately
from bot.wiring.card_actions import act_from_card
from bot.wiring.router import Press, handles
from engine.actions.gear import belongings, gear, item_use
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.game import Action
from engine.table.table import Report, Table


async def change_gear(press: Press, character: int, action: Action[Report], *, shopping: bool = False) -> None:
    """Make a change, and draw the character's Gear, or the shop, afresh."""

    def draw(kit: belongings.Kit, done: str) -> Card:
        return cards.shop_card(kit, done) if shopping else cards.gear_card(kit, done=done)

    await act_from_card(press.interaction, action, lambda table: belongings.kit(table, character), draw)


@handles(OpenGear)
async def open_gear(press: Press, control: OpenGear) -> None:
    await look(press.interaction, lambda table: belongings.kit(table, control.character), privately(cards.gear_card))


@handles(ids.TurnGear)
async def turn_gear(press: Press, control: ids.TurnGear) -> None:
    await look(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        in_place(lambda kit: cards.gear_card(kit, control.page)),
    )


@handles(ids.PickItem)
async def pick_item(press: Press, control: ids.PickItem) -> None:
    await look(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        in_place(lambda kit: cards.item_card(kit, press.choice)),
    )


@handles(ids.ChangeItem)
async def change_item(press: Press, control: ids.ChangeItem) -> None:
    who, item, held = control.character, control.item, control.held
    count = held if control.do in ("dropall", "giveall", "sellall") else 1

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
            case "sell" | "sellall":
                return gear.sell(table, item, count, who, held=held)
        return gear.give(table, item, int(press.choice), count, who, held=held)

    await change_gear(press, who, change)


@handles(ids.UseItem)
async def use_item(press: Press, control: ids.UseItem) -> None:
    on = int(press.choice) if control.on_another else None
    await act(
        press.interaction,
        lambda table: item_use.use(table, control.item, control.character, on=on, left=control.left),
        talent_used_from_menu,
        once=True,
    )


@handles(ids.OpenShop)
async def open_shop(press: Press, control: ids.OpenShop) -> None:
    await look(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        in_place(cards.shop_card),
    )


@handles(ids.BuyItem)
async def buy_item(press: Press, control: ids.BuyItem) -> None:
    who = control.character
    await change_gear(
        press, who, lambda table: gear.buy(table, press.choice, 1, who, scrip=control.scrip), shopping=True
    )


@handles(ids.OpenItemForm)
async def open_item_form(press: Press, control: ids.OpenItemForm) -> None:
    await open_form(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        lambda _: cards.item_form(control.character, buying=control.buying),
    )


@handles(ids.SubmitItem)
async def submit_item(press: Press, control: ids.SubmitItem) -> None:
    item, typed_count = press.filled["item"], press.filled.get("count", "").strip()
    if typed_count and not typed_count.isdecimal():
        raise Refusal("How many must be a whole number, such as 3. Nothing changed.")
    who, count = control.character, int(typed_count) if typed_count else None
    take = gear.buy if control.buying else gear.add
    await change_gear(press, who, lambda table: take(table, item, count, who), shopping=control.buying)
