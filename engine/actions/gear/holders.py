"""Move goods and Scrip to, from and between holders. A holder is a character or the party's stash."""

import re

from engine import limits
from engine.actions.attacks import guns
from engine.actions.characters import secret_entries, sheet_changes
from engine.actions.scenes.name_lists import named_in
from engine.actions.turns import pending_attacks, track_effects
from engine.errors import Question, Refusal
from engine.records.character import Character
from engine.rules.sheets.gear import Item
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from engine.table import access, bargains, stash
from engine.table.access import Named
from engine.table.bargains import BARGAIN
from engine.table.stash import Holder, TheStash
from engine.table.table import Table
from engine.text.gear import equipment, items
from engine.text.homebrew.outfitting import as_the_campaign_has_it
from engine.text.tidy import key

_MENTION = re.compile(r"<@!?\d+>")


def require_editable(table: Table, named: Named) -> Holder:
    """Return the holder whose goods are meant. The stash is open to a GM, and to anyone who has a character."""
    if not stash.is_meant(table, named, "Whose gear is it?"):
        return access.require_editable(table, named)
    table.ownership_checks += 1
    at_the_stash(table)
    return TheStash(table.ledger)


def at_the_stash(table: Table) -> Character | None:
    """Return the character through whom a player reaches into the stash, or refuse if they have none.

    A GM needs none.
    """
    return None if table.is_gm else access.required(access.active(table))


def receiver(table: Table, to: str | int) -> Holder:
    """Return who is to be given something, by name or by number, if the actor knows of them."""
    if stash.is_meant(table, to, "Who gets it?"):
        return TheStash(table.ledger)
    if isinstance(to, str):
        return _receiver_named(table, to)
    if to not in (each.number for each in access.known(table)):
        raise Refusal("That character is no longer here.")
    return access.numbered(table, to)


def _receiver_named(table: Table, typed: str) -> Character:
    """Return the character that a name, a player's mention or `me` means."""
    everyone = access.Names(table).everyone
    if not everyone.exact(typed):
        if key(typed) in ("me", "myself"):
            return access.required(access.active(table))
        if _MENTION.fullmatch(typed.strip()):
            theirs = {each.name: each for each in named_in(table, typed, npcs_of_groups=False)}
            return table.choose("Who gets it?", theirs) if len(theirs) > 1 else next(iter(theirs.values()))
    try:
        return access.find(table, typed)
    except Question:
        raise
    except Refusal as refusal:
        raise Refusal(
            f"{refusal} The party's store is called stash. For someone with no sheet, use /gear remove."
        ) from None


def _is_unseen(table: Table, holder: Holder) -> bool:
    """Whether the actor may not know what a holder has. A refusal for want of room would tell, so there is none."""
    return holder.npc and not table.is_gm


def _require_few_gifts(table: Table, npc: Holder) -> None:
    """Refuse a player's gift of goods past the limit. That bounds an NPC's sheet by what was done in the open."""
    titles = bargains.GIVEN["Gear"], bargains.TAKEN
    if history.gifts_of_goods(table.rows, npc.number, titles) >= limits.GIFTS:
        raise Refusal(
            f"{npc.name} has been handed goods {limits.GIFTS} times, which is the most, so nothing changed. "
            "Use the stash, or ask a GM to hand it over."
        )


def require_as_shown(holder: Holder, name: str, held: int | None) -> None:
    """Refuse if the count of an item differs from what a card showed."""
    if held is not None and (has := equipment.count_of(holder.sheet, name)) != held:
        raise Refusal(
            f"{holder.name} now {_carries(holder)} {has} {name}, not {held}, so nothing changed. Open Gear again."
        )


def credit(table: Table, holder: Holder, track: Track, amount: int) -> None:
    """Add Scrip or XP to what a holder has, or take it away. Refuses unless the whole amount fits."""
    with table.ledger.because(BARGAIN):
        if isinstance(holder, Character) and _is_unseen(table, holder):
            table.ledger.shift(holder, track, amount)
        elif isinstance(holder, Character):
            track_effects.add_in_full(table, holder, track, amount)
        elif track is Track.SCRIP:
            holder.add_scrip(amount)
        else:
            raise Refusal(f"The stash holds goods and Scrip, and no {track.label}.")


def take(table: Table, holder: Holder, name: str, count: int, like: Item | None = None) -> None:
    """Add an item to what is held. A character's first weapon also goes into their hand.

    `like` is the item as its giver had it, if it is handed over.
    """
    before = holder.sheet
    if like and like.opened:  # Two that are opened are packed together.
        uses = equipment.uses_of(before, name, like.opened.of) + like.uses_left(like.opened.of)
        sheet = equipment.with_uses(before, name, uses, like.opened.of, like)
    else:
        sheet = equipment.with_count(before, name, equipment.count_of(before, name) + count, like)
    if name in equipment.weapons(sheet) and not (equipment.held_item(before) or equipment.weapons(before)):
        sheet = equipment.holding(sheet, name)
    refit(table, holder, sheet, in_play=like is not None)


def meant(table: Table, holder: Holder, item: str, count: int | None) -> tuple[str, int]:
    """Return the name under which a holder has the item that was typed, and how many of it are meant."""
    what = "carried item" if isinstance(holder, Character) else "item in the stash"
    return items.to_part_with(holder.sheet, item, count, table.actor.answers, what)


def part_with(table: Table, holder: Holder, name: str, count: int, to: Holder | None = None) -> Item:
    """Take some of an item from a holder, and give them `to` another or else drop them. Returns what went."""
    sheet = holder.sheet
    if not (has := equipment.count_of(sheet, name)):
        raise Refusal(f"{holder.name} {_carries(holder)} no {name} now, so nothing changed. Open Gear again.")
    if has < count:
        raise Refusal(f"{holder.name} {_carries(holder)} only {has} {name}. Give a count of {has} or less.")
    if has == count:
        _require_no_attack_waits(table, holder, name)
    name = name if name in equipment.carried(sheet) else equipment.names_for(sheet, name)[0]
    lot = equipment.some_of(sheet, name, count)
    if to:
        if _is_unseen(table, to):
            _require_few_gifts(table, to)
        take(table, to, name, count, like=lot)
    guns.hand_over(table, holder, name, count, to)
    refit(table, holder, equipment.with_count(sheet, name, has - count))
    return lot


def refit(table: Table, holder: Holder, sheet: Sheet, *, in_play: bool = False) -> None:
    """Give a holder the gear of this sheet, as a change that an undo takes back whole or not at all."""
    if not _is_unseen(table, holder):
        equipment.require_room(sheet, holder.sheet, holder.name)
    with table.ledger.because(BARGAIN):
        if isinstance(holder, Character):
            sheet_changes.refit(table, holder, sheet, in_play=in_play)
            return
        if not in_play:
            secret_entries.require_none_gained(table, holder.sheet, sheet)
        holder.hold(as_the_campaign_has_it(table.book, sheet, holder.sheet))


def _carries(holder: Holder) -> str:
    return "carries" if isinstance(holder, Character) else "holds"


def _require_no_attack_waits(table: Table, holder: Holder, name: str) -> None:
    """Refuse to part with a weapon while an attack with it waits, since its round is not yet used."""
    for each in pending_attacks.waiting(table):
        attack = each.state
        if attack.attacker == holder.number and equipment.name_of_weapon(holder.sheet, attack.weapon) == name:
            raise Refusal(
                f"{holder.name}'s attack #{each.number} with the {name} is waiting for a Reaction. "
                "Have it answered, or press Call it off."
            )
