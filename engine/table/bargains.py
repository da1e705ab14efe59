"""Take back a purchase, a sale, a gift or an award: all of it or none, so that an undo makes nothing out of nothing."""

from engine.content.book import Book
from engine.errors import Refusal
from engine.records.changes import SheetChange, StashChange, TrackChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.sheets.advancement import RANK_TO_SPECIALIZE, unmet_needs
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track, maximum
from engine.table.stash import Holder, TheStash
from engine.text.gear import equipment

BARGAIN = "bargain"
"""The cause of such a change."""
STASHED, TAKEN = "Put in the stash", "Taken from the stash"
GIVEN = {"Gear": "Gear given", "Scrip": "Scrip given"}
RECEIVED = {"Gear": "Gear received", "Scrip": "Scrip received"}
_TRANSFERS = (STASHED, TAKEN, *GIVEN.values(), *RECEIVED.values())  # their entries' titles


def stands_in_the_way(reason: str) -> Refusal:
    """Build the refusal for an undo that something later prevents."""
    return Refusal(f"That can't be undone: {reason}. Undo the later entry first, or put things right by hand.")


def require_both_holders(entry: Entry) -> None:
    """Refuse to undo or redo a transfer once one of its two holders has been erased, with their half of it."""
    if entry.kind == "change" and entry.title in _TRANSFERS:
        moves = (each for each in entry.changes if isinstance(each, SheetChange | StashChange | TrackChange))
        if len({each.character for each in moves}) < 2:
            raise Refusal(f"One of the two characters in #{entry.number} has been erased, so it stays as it is.")


def require_it_fits_back(who: Holder, track: Track, gained: int) -> None:
    """Refuse unless the whole of a gain or a loss of Scrip or XP can be taken back."""
    has, name = who.value(track), who.name if isinstance(who, Character) else "the stash"
    if has < gained:
        raise stands_in_the_way(f"it gave {name} {gained} {track.label}, and {has} is left")
    is_a_purse = isinstance(who, Character) and track is Track.SCRIP  # It may have been past the limit before.
    if has - gained > maximum(track, who.sheet) and not is_a_purse:
        raise stands_in_the_way(f"{name} has no room for {-gained} more {track.label}")


def take_back_from(stash: TheStash, change: StashChange) -> None:
    """Undo a change to the stash, whatever has come and gone since. Refuses if what was put in is gone."""
    gained = change.after.scrip - change.before.scrip
    require_it_fits_back(stash, Track.SCRIP, gained)
    stash.add_scrip(-gained)
    stash.hold(gear_taken_back(stash, change.before.sheet, change.after.sheet))


def moved_gear(before: Sheet, after: Sheet) -> bool:
    """Whether the items carried, or the weapon in hand, differ between two sheets."""
    return (before.items, before.held) != (after.items, after.held)


def gear_taken_back(who: Holder, before: Sheet, after: Sheet) -> Sheet:
    """Return the holder's sheet with the change of gear from `before` to `after` undone.

    Each count, or count of uses, goes back by as much as it moved, whatever has come and gone since. Refuses if what
    was gained is gone.
    """
    if who.sheet == after:
        return before
    sheet, had, got = who.sheet, equipment.counts(before), equipment.counts(after)
    names = {item: name for each in (after, before) for name, item in equipment.identities(each).items()}
    opened = {
        equipment.identity(name) for each in (sheet, before, after) for name, item in each.items.items() if item.opened
    }
    for item, name in names.items():
        if item in opened:
            sheet = _uses_taken_back(who, sheet, name, before, after)
        elif gained := got[item] - had[item]:
            has = equipment.count_of(sheet, name)
            if has < gained and isinstance(who, TheStash):
                raise stands_in_the_way(f"it put {gained} {name} in the stash, which now holds {has or 'none'}")
            if has < gained:
                raise stands_in_the_way(f"it gave {who.name} {gained} {name}, and they now carry {has or 'none'}")
            sheet = equipment.with_count(sheet, name, has - gained, like=equipment.carried_items(before).get(name))
    was_in_hand = equipment.held_item(before)
    hand_is_as_left = equipment.identity(who.sheet.weapon) == equipment.identity(after.weapon)
    if (
        before.weapon != after.weapon
        and hand_is_as_left
        and (not was_in_hand or equipment.count_of(sheet, was_in_hand))
    ):
        sheet = equipment.holding(sheet, before.weapon)
    if not who.npc:
        equipment.require_room(sheet, who.sheet, who.name)
    return sheet


def _uses_taken_back(who: Holder, sheet: Sheet, name: str, before: Sheet, after: Sheet) -> Sheet:
    """Return the sheet with the uses of one item moved back by as many as they moved."""
    each = equipment.uses_in_one(name, sheet, before, after)
    has, had, got = (equipment.uses_of(one, name, each) for one in (sheet, before, after))
    if has < got - had:
        gone = f"{who.name} has since used or parted with" if isinstance(who, Character) else "the stash has since lost"
        raise stands_in_the_way(f"{gone} some of that {name}")
    like = equipment.carried_items(before).get(name)
    return sheet if got == had else equipment.with_uses(sheet, name, has - got + had, each, like)


def require_nothing_built_on(book: Book, who: Character, bought: Sheet, restored: Sheet) -> None:
    """Refuse to undo a purchase that a later Talent or specialization needs."""
    sheet = who.sheet
    for skill, name in sheet.specializations.items():
        if skill not in bought.specializations and restored.skill(skill) < RANK_TO_SPECIALIZE <= sheet.skill(skill):
            raise stands_in_the_way(f"{who.name} has since taken {skill} ({name}), which needs it")
    for talent in (each for each in book.talents_of(sheet) if each.name not in bought.talents):
        if unmet_needs(talent, restored, book.talents_of(restored)) != unmet_needs(
            talent, sheet, book.talents_of(sheet)
        ):
            raise stands_in_the_way(f"{who.name} has since taken {talent.name}, which needs it")
