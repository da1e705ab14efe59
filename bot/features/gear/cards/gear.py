"""What a character carries, one item of it, and the shop."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from bot.features.gear.ids import (
    BuyItem,
    ChangeItem,
    ItemChange,
    OpenItemForm,
    OpenPayForm,
    OpenShop,
    PickItem,
    SubmitItem,
    TurnGear,
    TurnStash,
    UseItem,
)
from bot.kit.control import Control
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Field, Form, Menu, Option, Reply
from bot.kit.replies import private_with_notice
from bot.kit.reports import receipt, report_card, reported
from bot.kit.sightings import ALL_OF, of_a_target
from bot.kit.text import dotted, fitted, lines, name_of, paged, plain, plural, small, track_gauge, unbroken, when
from engine import limits
from engine.actions.gear.belongings import Kit
from engine.content.book import BOOK
from engine.content.weapons import WEAPON_PRICES
from engine.records.stash import THE_STASH
from engine.rules.combat.count import DRAW, TEMPOS
from engine.rules.combat.weapons import qualities_of
from engine.rules.effects.moments import Moment
from engine.rules.sheets.gear import Item
from engine.rules.sheets.goods import Gear, marked_up, resale
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track
from engine.table.secrecy import Seen
from engine.table.stash import LABEL
from engine.table.table import Report
from engine.text.gear import equipment, items
from engine.text.gear.weapons import has_figures
from engine.text.modifier_syntax.names import signed
from engine.text.rule_words import effects

PAGE = 20
MOST_OWN_FOR_SALE = 100  # of the campaign's own items, since a card has room for only so many menus


def gear_card(kit: Kit, page: int = 0, *, done: str = "") -> Card:
    """One page of what a character carries, with controls only if its reader may change that.

    `done` tells of the change that was just made.
    """
    who, sheet, may_change = kit.character, kit.character.sheet, kit.may_change
    carried, held = equipment.carried_items(sheet), equipment.held_item(sheet)
    shown, turners = paged(in_order(carried, held), page, PAGE, partial(TurnGear, who.number))
    listing = [
        dotted(
            plain(counted(name, carried[name].count)),
            when(name == held, "**in hand**"),
            when(not has_figures(name), wrapping_between(figures_of(carried[name]))),
            _uses_left(kit, name),
        )
        for name in shown
    ]
    options = [
        Option(counted(name, carried[name].count), name, dotted(figures_of(carried[name]), _uses_left(kit, name)))
        for name in shown
    ]
    buttons = [Button("Add", OpenItemForm(who.number)), Button("Buy", OpenShop(who.number))]
    if who.value(Track.SCRIP):
        buttons.append(Button("Pay", OpenPayForm(who.number, "pay")))
    buttons.append(Button("Stash", TurnStash(who.number)))
    figures = f"Armor {equipment.armor_of(sheet)}", f"Defense {equipment.defense_of(sheet)}"
    return Card(
        [
            lines(f"### Gear · {plain(who.name)}", dotted(track_gauge(who, Track.SCRIP), *figures)),
            lines(*listing) or "Nothing is carried.",
            done,
            Menu("Use, give, sell or drop…", PickItem(who.number), options) if may_change and options else None,
            buttons if may_change else None,
            turners,
        ]
    )


def in_order(goods: Mapping[str, Item], held: str = "") -> list[str]:
    """The items' names as a list shows them: the one in hand, weapons, armour, and then the rest."""
    return sorted(goods, key=lambda name: (name != held, _shelf(goods[name]), name.casefold()))


def holder_options(kit: Kit) -> list[Option]:
    """Who could be given something: the stash, and as many characters as a menu has room for."""
    others = (Option(each.label, str(each.number)) for each in kit.others[: MENU_SIZE - 1])
    return [Option(LABEL, str(THE_STASH), "Anyone can take it from there"), *others]


def sell_buttons(sheet: Sheet, name: str, price: int | None, selling: Callable[[int], Control]) -> list[Button]:
    """The buttons that sell one of an item and all of it, each with what it pays. `selling` is given the count."""
    count = equipment.count_of(sheet, name)
    lots = {"Sell": 1} if count == 1 else {"Sell one": 1, "Sell all": count}
    paid = {label: resale(price, equipment.some_of(sheet, name, each)) for label, each in lots.items() if price}
    return [Button(f"{label} · {scrip} Scrip", selling(lots[label])) for label, scrip in paid.items() if scrip]


def _uses_left(kit: Kit, name: str) -> str:
    """Say how many uses are left of an item that has several."""
    entry = kit.entries.get(name)
    if entry is None or entry.uses < 2:
        return ""
    return (
        f"{plural(equipment.uses_of(kit.character.sheet, name, entry.uses), 'round' if entry.rounds else 'use')} left"
    )


def _what_it_does(entry: Gear) -> str:
    """Say what an item's rules do, and how a player sets them off."""
    how = ""
    if entry.weapon:
        how = f"WR {entry.weapon.rating}, Tempo {entry.weapon.tempo}. Pick it as the weapon in /attack."
    elif entry.rounds:
        how = "Pick them in /attack."
    elif entry.effect.is_an_answer:
        how = "The card that it answers has its button."
    elif entry.effect.is_paid_with_a_roll:
        how = "Name it in a roll's modifiers, or press Use to add it to the next roll that it fits."
    elif any(each.when for each in entry.rules):
        how = f"Name it in a roll's modifiers, as {plain(entry.effect.name)}."
    elif entry.has_a_use and entry.tempo:
        how = f"In the Count, using it is a turn, Tempo {entry.tempo}."
    does = fitted((plain(each[:1].upper() + each[1:]) for each in effects.of_rules(entry.rules)), 1500)
    return lines(plain(entry.gist), does, small(how))


def _ways_to_use(kit: Kit, name: str) -> tuple[list[Button], list[Menu]]:
    """The Use button, and a menu of others if the item can be used on them."""
    entry = kit.entries.get(name)
    if entry is None or not entry.has_a_use:
        return [], []
    use = partial(
        UseItem, kit.character.number, left=equipment.uses_of(kit.character.sheet, name, entry.uses or 1), item=name
    )
    recipients = {each.recipient for each in entry.rules if each.on is Moment.USE}
    seen = kit.seen.get(name, {})
    near = (
        each for each in kit.others if not (each.number in seen and seen[each.number].is_too_far) or kit.is_for_a_gm
    )
    on_others = [
        Option(f"On {each.label}", str(each.number), of_a_target(seen.get(each.number)))
        for each in near
        if recipients - {"self"}
    ][:MENU_SIZE]
    buttons = [] if recipients == {"target"} else [Button("Use", use(False), "primary")]
    if kit.in_the_count and entry.area and not entry.area.is_aimed:
        buttons = [Button(f"Use on {ALL_OF[entry.area.catches]}" + when(seen, " in reach"), use(False), "primary")]
    return buttons, [Menu("Use on…", use(True), on_others)] if on_others else []


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def wrapping_between(figures: str) -> str:
    """Let a phone wrap between figures, but not inside one."""
    return ", ".join(unbroken(each) for each in figures.split(", "))


def _shelf(item: Item) -> int:
    """An item's group, for sorting: 0 for weapons, 1 for armour, and 2 for the rest."""
    if item.armor:
        return 1
    return 0 if item.weapon else 2


def figures_of(item: Item) -> str:
    if weapon := item.weapon:
        return f"WR {weapon.rating}, Tempo {weapon.tempo}"
    if armor := item.armor:
        parts = when(armor.rating, f"AR {armor.rating}"), when(armor.defense, f"Defense {signed(armor.defense)}")
        return ", ".join(filter(None, [*parts, when(armor.hardened, "Hardened")]))
    return ""


def item_card(kit: Kit, name: str) -> Card:
    """Show one carried item, with what can be done to it. If it has gone, show the gear card."""
    who = kit.character
    count = equipment.count_of(who.sheet, name)
    if not count or not kit.may_change:
        return gear_card(kit, done=when(not count, f"{plain(name)} is no longer carried."))

    def do(what: ItemChange) -> ChangeItem:
        return ChangeItem(who.number, what, count, name)

    item = equipment.carried_items(who.sheet)[equipment.names_for(who.sheet, name)[0]]
    weapon, price = item.weapon, marked_up(_prices(kit).get(name) or items.GRADED_PRICES.get(name, 0), kit.markup)
    in_hand = name == equipment.held_item(who.sheet)
    hand = []
    if in_hand:
        hand.append(Button("Put away", do("stow")))
    elif weapon:
        hand.append(Button("Equip", do("equip"), "primary"))
    more, fewer = [Button("Add one", do("add"))], [Button("Drop" if count == 1 else "Drop one", do("drop"))]
    if price and price <= who.value(Track.SCRIP):
        more.append(Button(f"Buy one · {price} Scrip", do("buy")))
    others, sell_for = holder_options(kit), None if kit.in_the_count else kit.prices.get(name)
    sell = sell_buttons(who.sheet, name, sell_for, lambda lot: do("sell" if lot == 1 else "sellall"))
    gifts = [Menu("Give or stash…" if count == 1 else "Give or stash one…", do("give"), others)]
    if count > 1:
        fewer.append(Button("Drop all", do("dropall")))
        gifts.append(Menu("Give or stash all…", do("giveall"), others))
    traits = qualities_of(weapon) if weapon else []
    text = lines(
        f"### {plain(counted(name, count))}",
        dotted(
            name_of(who), when(in_hand, "in hand"), wrapping_between(figures_of(item)), *traits, _uses_left(kit, name)
        ),
        _what_it_does(kit.entries[name]) if name in kit.entries else None,
        when(hand and kit.in_the_count, small(f"In the Count that is {DRAW}: a turn, Tempo {TEMPOS[DRAW]}.")),
        when(len(kit.others) >= MENU_SIZE, small("/gear give reaches anyone who is not in the menu.")),
    )
    use, use_on = _ways_to_use(kit, name)
    return Card([text, [*use, *hand, *fewer], *use_on, more, sell, *gifts, [Button("Back", TurnGear(who.number))]])


def _prices(kit: Kit) -> dict[str, int]:
    return WEAPON_PRICES | {name: each.price for name, each in kit.for_sale.items() if each.price}


def shop_card(kit: Kit, done: str = "") -> Card:
    """Menus of all that a character can afford."""
    who, scrip = kit.character, kit.character.value(Track.SCRIP)
    prices = {name: marked_up(price, kit.markup) for name, price in _prices(kit).items()}
    affordable = sorted(name for name, price in prices.items() if price <= scrip)
    own = [name for name in affordable if name in kit.for_sale and name not in BOOK.items]
    affordable = [name for name in affordable if name not in own[MOST_OWN_FOR_SALE:]]
    goods = {name: _as_sold(kit, name) for name in affordable}
    weapons = [name for name in affordable if name in WEAPON_PRICES]
    armour, supplies = ([name for name in affordable if _shelf(goods[name]) == shelf] for shelf in (1, 2))
    menus: list[Block] = []
    for title, names in (("Weapons", weapons), ("Armour", armour), ("Supplies", supplies)):
        size = ceil(len(names) / ceil(len(names) / MENU_SIZE)) if names else MENU_SIZE  # This evens out the menus.
        for start in range(0, len(names), size):
            part = names[start : start + size]
            options = [_for_sale(kit, name, goods[name], prices[name]) for name in part]
            span = when(len(names) > MENU_SIZE, f", {part[0][:2]}–{part[-1][:2]}")
            menus.append(Menu(title + span, BuyItem(who.number, scrip, len(menus)), options))
    hint = "A pick buys one. For several, or a Superior Saber, press Type one."
    if unlisted := len(own[MOST_OWN_FOR_SALE:]):
        hint += f" That reaches the {unlisted} items that have no room here, too."
    if not menus:
        hint = f"The cheapest item costs {min(prices.values())} Scrip."
    typing = [Button("Type one", OpenItemForm(who.number, buying=True))] if menus else []
    return Card(
        [
            lines(
                f"### Buy · {plain(who.name)}",
                track_gauge(who, Track.SCRIP),
                when(kit.markup != 1, f"Prices are ×{kit.markup:g} for now."),
                small(hint),
            ),
            done,
            *menus,
            [*typing, Button("Back", TurnGear(who.number))],
        ]
    )


def _as_sold(kit: Kit, name: str) -> Item:
    item = equipment.new_item(name)
    return equipment.with_figures_of(kit.for_sale[name], item) if name in kit.for_sale else item


def _for_sale(kit: Kit, name: str, item: Item, price: int) -> Option:
    """An item's line in the shop. Its price and figures come first, since a phone may cut a long line short."""
    gist = kit.for_sale[name].gist if name in kit.for_sale else items.gist_of(name, BOOK)
    return Option(dotted(name, f"{price} Scrip"), name, dotted(figures_of(item), gist))


def item_form(character: int, *, buying: bool) -> Form:
    example = "Superior Saber" if buying else "Lantern, or Old Betsy (WR 4, Tempo 5)"
    return Form(
        "Buy gear" if buying else "Add gear, at no cost",
        SubmitItem(0, character, buying),
        [
            Field("item", "Item", placeholder=example, max_length=limits.NAME, required=True),
            Field("count", "How many", placeholder="1", max_length=len(str(limits.ITEM_COUNT))),
        ],
    )


def gear_changed(seen: Seen[Report]) -> Reply:
    """Reply to a gear command.

    If an NPC is involved the table is told apart, since Discord shows the options behind a public reply.
    """
    names_an_npc = any(each.npc for each in seen.by_actor.people.values())
    return private_with_notice(receipt, report_card)(seen) if names_an_npc else reported(seen)
