"""Pick up, buy, sell, drop, hand over and draw gear.

`held` is the count that a card showed, so that a press acts once. The `item` is then never read as a sum.
"""

from collections.abc import Iterator

from engine.actions.advancement import buying
from engine.actions.attacks import guns
from engine.actions.fights import plain_actions
from engine.actions.gear import holders, prices
from engine.actions.turns import fights, turns
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.combat.count import DRAW
from engine.rules.sheets.goods import marked_up, resale
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track
from engine.table import access, bargains
from engine.table.access import Named
from engine.table.bargains import BARGAIN
from engine.table.permissions import OWNER, action
from engine.table.stash import Holder, TheStash
from engine.table.table import Report, Table, sheet_audience
from engine.text.amounts import parse_scrip, parse_sum
from engine.text.gear import equipment, items
from engine.text.gear.weapons import as_weapon


@action(OWNER)
def add(table: Table, item: str, count: int | None = None, named: Named = None, *, held: int | None = None) -> Report:
    """Add items to what a character or the stash holds, free of charge. A sum of Scrip or XP goes on its track."""
    holder = holders.require_editable(table, named)
    before = holder.sheet
    title = "Gear added"
    for typed in items.each_to_add(table.open_book, before, item, count, table.actor.answers):
        if held is None and (money := parse_sum(typed, count)):
            holders.credit(table, holder, *money)
            title = money[0].label
        else:
            name, added = items.to_add(table.open_book, holder.sheet, typed, count, table.actor.answers)
            holders.require_as_shown(holder, name, held)
            holders.take(table, holder, name, added)
            if isinstance(holder, Character):
                guns.pick_up(table, holder, name, added)
    return _logged(table, "Gear added" if holder.sheet != before else title, holder, before)


@action(OWNER)
def buy(
    table: Table,
    item: str,
    count: int | None = None,
    named: Named = None,
    *,
    held: int | None = None,
    scrip: int | None = None,
) -> Report:
    """Buy an item with Scrip. `scrip` is the amount that a menu showed, if one was used."""
    character = access.require_editable(table, named)
    before = character.sheet
    name, count, price = items.to_buy(table.open_book, item, count, table.actor.answers)
    price = marked_up(price, prices.markup_for(table, character))
    holders.require_as_shown(character, name, held)
    buying.require_as_shown(character, Track.SCRIP, scrip)
    holders.take(table, character, name, count)
    with table.ledger.because(BARGAIN):
        buying.pay(table, character, Track.SCRIP, price * count, name if count == 1 else f"{count} × {name}")
    buying.confirm_despite_fixed_figures(table, before, character.sheet, name)
    return _logged(table, "Gear bought", character, before)


@action(OWNER)
def sell(table: Table, item: str, count: int | None = None, named: Named = None, *, held: int | None = None) -> Report:
    """Sell an item for half its listed price."""
    holder = holders.require_editable(table, named)
    before = holder.sheet
    if isinstance(holder, Character) and fights.fight_of(table, holder):
        raise Refusal(f"{holder.name} is in a fight, where nobody is buying. Sell it once the Count is over.")
    if held is None and (money := _sum_in(before, item, count)):
        raise Refusal(f"{money[0].label} can't be sold. Name an item, or leave sell out.")
    name, count = _some(table, holder, item, count, held)
    price = prices.listed(table, before).get(name)
    if price is None:
        raise Refusal(
            f"{name} has no listed price. Agree one with the GM, drop it, and add the Scrip with Add, under Gear."
        )
    if not (paid := resale(price, holders.part_with(table, holder, name, count))):
        raise Refusal(f"That much {name} would fetch less than 1 Scrip. Keep it, or drop it.")
    holders.credit(table, holder, Track.SCRIP, paid)
    return _logged(table, "Gear sold", holder, before)


@action(OWNER)
def remove(
    table: Table, item: str, count: int | None = None, named: Named = None, *, held: int | None = None
) -> Report:
    """Drop an item, or take away a sum of Scrip or XP."""
    holder = holders.require_editable(table, named)
    before = holder.sheet
    if held is None and (money := _sum_in(before, item, count)):
        track, amount = money
        holders.credit(table, holder, track, -amount)
        return _logged(table, track.label, holder, before)
    holders.part_with(table, holder, *_some(table, holder, item, count, held))
    return _logged(table, "Gear removed", holder, before)


@action(OWNER)
def give(
    table: Table, item: str, to: str | int, count: int | None = None, named: Named = None, *, held: int | None = None
) -> Report:
    """Hand an item or a sum of Scrip from one holder to another.

    When the stash gives, `held` is the receiver's count, so that others may take from it at the same time.
    """
    giver, receiver = _two_holders(table, named, to)
    sheets = {each.number: each.sheet for each in (giver, receiver)}
    if held is None and (money := _sum_in(giver.sheet, item, count)):
        return _pay(table, giver, receiver, *money)
    if held is not None and isinstance(giver, TheStash):
        holders.require_as_shown(receiver, item, held)
        holders.part_with(table, giver, item, count or 1, receiver)
    else:
        holders.part_with(table, giver, *_some(table, giver, item, count, held), receiver)
    return _log_transfer(table, "Gear", giver, receiver, sheets)


@action(OWNER)
def pay(table: Table, amount: str, to: str | int | None, named: Named = None) -> Report:
    """Hand Scrip from one holder to another, or with no `to` to someone who has no sheet.

    `amount` was typed in a form, and needs no unit.
    """
    if to is None:
        holder = holders.require_editable(table, named)
        holders.credit(table, holder, Track.SCRIP, -parse_scrip(amount))
        return _logged(table, "Scrip spent", holder, holder.sheet)
    return _pay(table, *_two_holders(table, named, to), Track.SCRIP, parse_scrip(amount))


@action(OWNER)
def equip(table: Table, item: str, named: Named = None, *, tick: int | None = None) -> Report:
    """Take a carried weapon in hand, which in a fight is the Draw action.

    `Unarmed` puts the weapon away. `tick` is the turn that a control was drawn for.
    """
    character = access.require_editable(table, named) if tick is None else turns.acting(table, named, tick)
    before, typed = character.sheet, items.tidied(item)
    name = "" if as_weapon(typed) == UNARMED else items.carried_item(before, typed, table.actor.answers)
    fight, held = fights.fight_of(table, character), equipment.held_item(before)
    is_in_hand = held in equipment.names_for(before, name) if name else not held
    if is_in_hand and not guns.has_a_spare(fight, character):
        raise Refusal(f"{character.name} already has {name or 'no weapon'} in hand.")
    if name and name not in equipment.weapons(before):
        raise Refusal(
            f"{name} is not a weapon. Armour counts as soon as it is carried. "
            "A weapon of your own is added with its figures: Old Betsy (WR 4, Tempo 5)."
        )
    if fight:
        return _draw(table, access.require_playable(table, character.number), name)
    holders.refit(table, character, equipment.holding(before, name))
    return _logged(table, "Weapon in hand", character, before)


def _draw(table: Table, character: Character, name: str) -> Report:
    """Take a weapon in hand as a fighter's Draw action."""
    fight = turns.check_turn(table, character)
    assert fight
    holders.refit(table, character, equipment.holding(character.sheet, name))
    return plain_actions.take(fight, character, DRAW)


def _some(table: Table, holder: Holder, item: str, count: int | None, held: int | None) -> tuple[str, int]:
    """Return the item that a holder is to part with, and how many."""
    holders.require_as_shown(holder, item, held)
    return holders.meant(table, holder, item, count)


def _two_holders(table: Table, named: Named, to: str | int) -> tuple[Holder, Holder]:
    """Return the giver and the receiver."""
    giver, receiver = holders.require_editable(table, named), holders.receiver(table, to)
    if receiver.number == giver.number:
        if isinstance(giver, TheStash):
            raise Refusal("The stash can't give to itself. Name someone else in to.")
        raise Refusal(
            f"{giver.name} can't give to themselves. Name someone else in to, "
            "or take from the party's store with character: stash."
        )
    return giver, receiver


def _sum_in(sheet: Sheet, item: str, count: int | None) -> tuple[Track, int] | None:
    """Return the Scrip or XP that the text names, unless an item of that very name is carried."""
    if item in equipment.carried(sheet):
        return None
    if item.strip().isdecimal():
        raise Refusal("That is only a number. For money, add its unit, as in: 20 Scrip.")
    return parse_sum(item, count)


def _pay(table: Table, giver: Holder, receiver: Holder, track: Track, amount: int) -> Report:
    """Move Scrip from one holder to another. XP is refused."""
    if track is not Track.SCRIP:
        raise Refusal(f"{track.label} can't be handed over. A GM gives it with /gm award.")
    holders.credit(table, giver, track, -amount)
    holders.credit(table, receiver, track, amount)
    return _log_transfer(table, track.label, giver, receiver, {})


def _log_transfer(table: Table, what: str, giver: Holder, receiver: Holder, sheets: dict[int, Sheet]) -> Report:
    """Log that something changed hands. `sheets` has each holder's as it was, if goods moved.

    It is in the open unless both are NPCs. An NPC who gives is never named, nor is one whom the table has yet to meet.
    """
    if isinstance(giver, TheStash):
        is_for_their_own = isinstance(receiver, Character) and not receiver.npc and access.may_play(table, receiver)
        title, about = bargains.TAKEN, receiver if is_for_their_own else giver
    elif isinstance(receiver, TheStash):
        title, about = bargains.STASHED, receiver if giver.npc else giver
    elif giver.npc and not receiver.npc:
        title, about = bargains.RECEIVED[what], receiver
    else:
        title, about = bargains.GIVEN[what], giver
    is_known = isinstance(receiver, Character) and receiver.npc and table.everyone.has_met(receiver)
    note = f"To {receiver.name}." if is_known else ""
    return _logged(table, title, about, sheets.get(about.number, about.sheet), note)


def _logged(table: Table, title: str, holder: Holder, before: Sheet, note: str = "") -> Report:
    """Log a change of gear, with remarks on what it did to Armor and Defense.

    A change to the stash alone goes under the name of the player's character who made it.
    """
    if isinstance(holder, TheStash):
        return table.report(table.log(title, holders.at_the_stash(table), note=note))
    entry = table.log(title, holder, audience=sheet_audience(holder), note=note)
    return table.report(entry, [*_figures_changed(before, holder.sheet), *buying.fixed_figures(before, holder.sheet)])


def _figures_changed(before: Sheet, after: Sheet) -> Iterator[str]:
    """Yield a remark for Armor and for Defense, if it changed."""
    for label, figure in (("Armor", equipment.armor_of), ("Defense", equipment.defense_of)):
        if figure(before) != figure(after):
            yield f"{label} {figure(after)} (was {figure(before)})"
