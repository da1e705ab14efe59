"""The party's stash, one item of it, and the forms that move Scrip."""

from functools import partial

from bot.features.gear.cards.gear import (
    PAGE,
    counted,
    figures_of,
    holder_options,
    in_order,
    sell_buttons,
    wrapping_between,
)
from bot.features.gear.ids import (
    OpenPayForm,
    PayWay,
    PickStashed,
    SellStashed,
    SubmitPayment,
    TakeItem,
    TurnGear,
    TurnStash,
)
from bot.kit.parts import MENU_SIZE, Button, Card, Field, Form, Menu, Option
from bot.kit.text import dotted, fitted, lines, paged, plain, plural, small, track_gauge, unbroken, when
from engine import limits
from engine.actions.gear.belongings import AtTheStash, Kit
from engine.records.stash import Stash
from engine.rules.sheets.gear import Item
from engine.rules.sheets.tracks import Track
from engine.table.stash import LABEL
from engine.text.gear import equipment
from engine.text.gear.weapons import has_figures

SOMEONE_ELSE = "else"
_HINT = "Anyone can take from it, in the open. To add an item, pick it under Gear."
_TITLES: dict[PayWay, str] = {"pay": "Pay Scrip", "put": "Put Scrip in the stash", "take": "Take Scrip from the stash"}


def stash_card(view: AtTheStash, page: int = 0, *, done: str = "") -> Card:
    """One page of what is in the stash. `done` tells of the change that was just made."""
    who, stash = view.character, view.stash
    shown, turners = paged(in_order(stash.items), page, PAGE, partial(TurnStash, who.number))
    goods = {name: stash.items[name] for name in shown}
    options = [
        Option(counted(name, item.count), name, dotted(figures_of(item), _uses_left(item)))
        for name, item in goods.items()
    ]
    money = []
    if stash.scrip:
        money.append(Button("Take Scrip", OpenPayForm(who.number, "take")))
    if who.value(Track.SCRIP):
        money.append(Button("Put Scrip in", OpenPayForm(who.number, "put")))
    return Card(
        [
            lines(f"### {LABEL}", small(_HINT), f"Scrip {stash.scrip}"),
            lines(*(dotted(plain(counted(name, item.count)), _about(name, item)) for name, item in goods.items())),
            done,
            Menu("Take or sell…", PickStashed(who.number), options) if options else None,
            [*money, Button("Gear", TurnGear(who.number))],
            turners,
        ]
    )


def stashed_item_card(view: AtTheStash, name: str) -> Card:
    """Show one item in the stash, with what can be done to it. If it has gone, show the stash."""
    who, item = view.character, view.stash.items.get(name)
    if item is None:
        return stash_card(view, done=f"{plain(name)} is no longer in the stash.")
    has = equipment.count_of(who.sheet, name)
    take = [Button("Take" if item.count == 1 else "Take one", TakeItem(who.number, 1, has, name), "primary")]
    if item.count > 1:
        take.append(Button("Take all", TakeItem(who.number, item.count, has, name)))
    sell = sell_buttons(
        view.stash.sheet, name, view.prices.get(name), lambda count: SellStashed(who.number, count, item.count, name)
    )
    text = lines(
        f"### {plain(counted(name, item.count))}",
        dotted("In the stash", _about(name, item)),
        small(f"{plain(who.name)} carries {has or 'none'}." + when(sell, " A sale's Scrip goes into the stash.")),
    )
    return Card([text, take, sell, [Button("Back", TurnStash(who.number))]])


def stash_line(stash: Stash) -> str:
    """The stash in brief. It is empty if the stash is."""
    goods = (unbroken(plain(counted(name, stash.items[name].count))) for name in in_order(stash.items))
    return when(not stash.is_empty, lines(f"**The stash** · Scrip {stash.scrip}", fitted(goods, 200, ", ")))


def _about(name: str, item: Item) -> str:
    return dotted(when(not has_figures(name), wrapping_between(figures_of(item))), unbroken(_uses_left(item)))


def _uses_left(item: Item) -> str:
    return f"{plural(item.uses_left(item.opened.of), 'use')} left" if item.opened else ""


def pay_form(character: int, way: PayWay, kit: Kit | None) -> Form:
    """The form for paying someone, or for moving Scrip in or out of the stash. With no `kit`, a name is typed."""
    hint = f"{kit.character.name} has {track_gauge(kit.character, Track.SCRIP)}" if kit else ""
    fields = [Field("amount", "How much Scrip", hint, placeholder="20", max_length=30, required=True)]
    if way == "pay" and kit:
        anyone = Option("Someone else", SOMEONE_ELSE, "A shop, a bribe, a toll: anyone with no sheet")
        fields.insert(0, Field("to", "To", options=[*holder_options(kit)[: MENU_SIZE - 1], anyone], required=True))
    elif way == "pay":
        fields.insert(0, Field("name", "To", "A character, or stash", max_length=limits.NAME, required=True))
    return Form(_TITLES[way], SubmitPayment(0, character, way), fields)
