"""Name one of a character's last rolls, or remove one that was named."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from engine import limits
from engine.actions.rolls import last_rolls, repeating, saved_lines
from engine.actions.rolls.declaring import RollInput
from engine.errors import Refusal, quoted
from engine.records.character import Character
from engine.records.entry import ROLL_SAVED, SAVED_ROLL_REMOVED, Audience, Entry
from engine.records.roll import Roll
from engine.records.saved_rolls import SavedRoll
from engine.rules.catalog import CATALOG, priced
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action, query
from engine.table.table import Table, sheet_audience
from engine.text.modifier_syntax.names import written
from engine.text.rolls.line_checks import KEYWORDS, read_opening
from engine.text.rolls.roll_line import parse_line
from engine.text.tidy import free_text, key, plain_signs


@dataclass(frozen=True)
class SavedRollsView:
    """A character's saved rolls, and the last rolls that could join them."""

    character: Character
    last: dict[int, RollInput]  # by entry, newest first
    untypable: list[str]  # the names that the sheet has since given another meaning
    done: str = ""
    audience: Audience = "roller"


@query(OWNER)
def listed(table: Table, named: Named) -> SavedRollsView:
    """List a character's saved rolls."""
    return _view(table, access.require_playable(table, named))


@action(OWNER)
def save(table: Table, named: Named, number: int, name: str) -> SavedRollsView:
    """Save one of a character's last rolls under a name. It asks before it replaces another."""
    character = access.require_playable(table, named)
    entry = next((each for each in last_rolls.entries(table, character) if each.number == number), None)
    if entry is None:
        raise Refusal(f"#{number} is not among {character.name}'s last rolls. Roll it again, and save that.")
    if not _may_be_saved(table, character, entry):
        raise Refusal(f"#{number} may be a secret from {character.name}'s player, who would see it if it were saved.")
    name, roll = _free_name(table, character, name), entry.roll
    saved = SavedRoll(
        name=name,
        check=roll.check.name,
        tn=roll.declaration.tn,
        mods=_mods_of(table, roll),
        note=entry.note,
        secret=entry.audience != "all",
    )
    saved_lines.require_sound(table, character, saved)
    old = character.saved_rolls.get(key(name))
    if old == saved:
        raise Refusal(f"That roll is saved as {quoted(name)} already.")
    if old:
        table.confirm(f"{quoted(old.name)} is {old.check}, TN {old.tn}. Replace it with #{number}?")
    elif len(character.saved_rolls) >= limits.SAVED_ROLLS:
        raise Refusal(f"A character can have {limits.SAVED_ROLLS} saved rolls. Remove one, or use its name again.")
    table.ledger.set_saved_roll(character, key(name), saved)
    table.log(ROLL_SAVED, character, audience=sheet_audience(character))
    return _view(table, character, f"Saved. It is in the panel, and /roll takes {quoted(name)} as its check.")


@action(OWNER)
def remove(table: Table, named: Named, name: str) -> SavedRollsView:
    """Remove a saved roll, which is given by its key, once that is confirmed."""
    character = access.require_playable(table, named)
    saved = require_saved(character, name)
    table.confirm(f"Remove the saved roll {quoted(saved.name)}?")
    table.ledger.set_saved_roll(character, name, None)
    table.log(SAVED_ROLL_REMOVED, character, audience=sheet_audience(character))
    return _view(table, character, f"{quoted(saved.name)} is removed.")


def require_saved(character: Character, name: str) -> SavedRoll:
    """Return the saved roll with this key, or refuse if it has gone since a menu offered it."""
    if name not in character.saved_rolls:
        raise Refusal(f"{character.name} no longer has that saved roll.")
    return character.saved_rolls[name]


def _view(table: Table, character: Character, done: str = "") -> SavedRollsView:
    open_to_saving = [each for each in last_rolls.entries(table, character) if _may_be_saved(table, character, each)]
    saved = character.saved_rolls.values()
    untypable = [each.name for each in saved if saved_lines.is_hidden_by_the_sheet(table, character, each)]
    return SavedRollsView(character, last_rolls.different(open_to_saving, partial(_mods_of, table)), untypable, done)


def _may_be_saved(table: Table, character: Character, entry: Entry) -> bool:
    """Whether the character's player, who reads its saved rolls, is sure to know of a roll that the actor can see."""
    if character.npc or character.owner_id == table.actor.user_id:
        return True
    in_the_open = entry.place == table.actor.channel_id and table.sight.here.is_open
    return entry.audience == "all" and (in_the_open or entry.actor_id == character.owner_id)


def _mods_of(table: Table, roll: Roll) -> str:
    """Write all that was typed among a roll's modifiers. One at its usual value goes by name, to follow the edition."""
    mods = repeating.all_mods(table, roll)
    texts = [
        each.name if each.name in CATALOG and each == priced(CATALOG[each.name], table.edition) else written(each)
        for each in mods.modifiers
    ]
    return ", ".join([*texts, *(["unskilled"] if mods.unskilled else [])])


def _free_name(table: Table, character: Character, typed: str) -> str:
    """Return a tidied name, or refuse one that means something in a roll's line already."""
    name = free_text(typed, "A saved roll's name", limits.SAVED_ROLL_NAME)
    text = plain_signs(name)
    if not saved_lines.NAME.fullmatch(text) or not any(each.isalpha() for each in text):
        raise Refusal("A saved roll's name is words, such as Sneak. Digits and # + , ; ( would be read as modifiers.")
    if meaning := _meaning_of(table, character, text):
        raise Refusal(f"In a roll, {quoted(name)} already means {meaning}. Pick another name.")
    return name


def _meaning_of(table: Table, character: Character, name: str) -> str | None:
    """Say what a name would be read as, at the start of a line or after a check."""
    with suppress(Refusal):
        return f"a check of {read_opening(name, character.sheet, table.book).check.name}"
    with suppress(Refusal):
        parse_line(f"1 die, {name}", table.edition, None, table.book)
        return "a modifier, a difficulty or a stake"
    if key(name) in KEYWORDS:
        return "one of the line's own words"
    if key(name) not in character.saved_rolls and (found := saved_lines.named_in(character, name)):
        with suppress(Refusal):
            parse_line(f"1 die, {found[1]}", table.edition, None, table.book)
            return f"{quoted(found[0].name)} with {quoted(found[1])}"
    return None
