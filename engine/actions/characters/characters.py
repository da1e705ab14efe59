"""Create, edit, choose, hand over and delete characters."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.actions.characters import admission, form_edits, sheet_changes, sheet_entries
from engine.errors import Refusal, listed, quoted
from engine.records.board import Fight
from engine.records.character import Character
from engine.records.entry import SHEET_EDITED
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.starters import starter_remark
from engine.store import roster
from engine.store.mapping import BOARDS
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import ANYONE, OWNER, action, query
from engine.table.table import Report, Table, sheet_audience
from engine.text.sheet_draft import SheetDraft
from engine.text.sheets import parse_sheet, require_only_a_name


@query(ANYONE)
def free_name(table: Table, name: str, *, npc: bool) -> str:
    """Return a new character's name, tidied, or refuse it.

    This is asked before the form opens, so that nobody types a sheet for a name that is taken.
    """
    require_only_a_name(name)
    return admission.check_new(table, name, npc=npc)


@action(ANYONE)
def create(table: Table, name: str, text: str | SheetDraft, *, npc: bool = False) -> Report:
    """Create a character from a sheet's text, or from a draft that was parsed outside the transaction."""
    require_only_a_name(name)
    admission.check_new(table, name, npc=npc)
    draft = parse_sheet(text, table.actor.answers) if isinstance(text, str) else text
    character = admission.admit(table, name, draft.laid_over(Sheet()), npc=npc)
    sheet_entries.write_beside_the_sheet(table, character, draft)
    remarks = [*reading_remarks(draft, whole=True), *sheet_entries.remarks_on(draft, character)]
    if not npc and (points := starter_remark(character.sheet)):
        remarks.append(points)
    if draft.name and draft.name != character.name:
        remarks.append(f"The sheet says {quoted(draft.name)}, but I used the name you gave the command.")
    return table.report(table.log("New character", character, audience=sheet_audience(character)), remarks)


@action(OWNER)
def edit(
    table: Table,
    named: Named,
    text: str | SheetDraft,
    *,
    from_form: bool = False,
    answer: form_edits.Answer | None = None,
) -> Report:
    """Change a character's sheet.

    Text changes only what it names. With `from_form`, only what was changed in the edit form is applied, and `answer`
    settles any `Clash`.
    """
    character = access.require_editable(table, named)
    if not isinstance(text, str):
        draft = text
    elif from_form:
        draft = form_edits.changes_in(table, character, text, answer)
    else:
        draft = parse_sheet(text, table.actor.answers)
    if draft.name and draft.name != character.name:
        name = admission.checked_name(table, draft.name, npc=character.npc, apart_from=character)
        table.ledger.set_field(character, "name", name)
    before = character.sheet
    sheet_changes.refit(table, character, draft.laid_over(before))
    sheet_entries.write_beside_the_sheet(table, character, draft)
    if not table.ledger.changes and from_form:
        raise Refusal(f"That text has nothing new for {character.name}'s sheet, so nothing changed.")
    if not table.ledger.changes:
        raise Refusal(f"That is what {character.name}'s sheet already says, so nothing changed.")
    entry = table.log(SHEET_EDITED, character, audience=sheet_audience(character))
    remarks = [*reading_remarks(draft, whole=False), *sheet_entries.remarks_on(draft, character)]
    if not from_form:
        remarks += sheet_entries.loss_remarks(draft, before, character.sheet)
    return table.report(entry, remarks)


def reading_remarks(draft: SheetDraft, *, whole: bool) -> Iterator[str]:
    """Tell a sheet's writer what was skipped, and for a `whole` sheet which attributes were left out."""
    if whole and draft.missing_attributes and not draft.is_a_stat_block:
        yield f"Left out, so set to 1: {listed(draft.missing_attributes, 'and')}."
    if draft.ignored:
        yield f"Skipped as a heading: {listed(map(quoted, draft.ignored), 'and')}."


class Editable(NamedTuple):
    number: int
    text: str


@query(OWNER)
def editable(table: Table, named: Named) -> Editable:
    """Return a character's number, and the text that its edit form starts with."""
    character = access.require_editable(table, named)
    return Editable(character.number, form_edits.form_text(character))


@action(OWNER)
def use(table: Table, named: Named) -> Character:
    """Make a character the actor's active one."""
    character = access.require_editable(table, named)
    roster.seat(table.rows, table.actor.user_id, character.number)
    return character


@query(OWNER)
def deletable(table: Table, named: Named) -> Character:
    """Return the character that the actor is about to delete, or refuse if they may not."""
    return access.require_editable(table, named)


@action(OWNER)
def delete(table: Table, number: int) -> Report:
    """Mark a character as deleted. Undo brings it back."""
    character = access.require_editable(table, number)
    table.ledger.set_field(character, "deleted", True)
    return table.report(table.log("Character deleted", character, audience=sheet_audience(character)))


@action(OWNER)
def give(table: Table, named: Named, user_id: int, *, is_bot: bool = False) -> Report:
    """Hand a character over to another person. An NPC that is given away becomes a player's character."""
    character = access.require_editable(table, named)
    if is_bot:
        raise Refusal("A bot can't play a character. Pick a person.")
    if character.owner_id == user_id:
        raise Refusal(f"{character.name} is already theirs.")
    if character.size is not None:
        raise Refusal(f"{character.name} is a Horde, which only a GM plays. /npc add makes one of its kind to give.")
    if _is_a_part(table, character):
        raise Refusal(f"{character.name} is part of another fighter, and takes no turns. Pick a whole character.")
    admission.require_room(table, user_id, apart_from=character)
    if character.npc:
        admission.checked_name(table, character.name, npc=False, apart_from=character)
    for_another = table.is_gm and character.owner_id not in (None, table.actor.user_id)
    table.ledger.set_field(character, "npc", False)
    table.ledger.set_field(character, "owner_id", user_id)
    table.ledger.set_field(character, "away", False)  # It was the last player who was Away.
    entry = table.log("Handed over", character)
    entry.for_another = for_another
    return table.report(entry)


def _is_a_part(table: Table, character: Character) -> bool:
    """Whether an NPC is another's part, such as a sac, in a running fight or in the one that it was made for."""
    boards = (*table.rows.open_boards("fight"), table.rows.get(BOARDS, character.copied_for))
    fighters = (each.state.fighters.get(character.number) for each in boards if each and isinstance(each.state, Fight))
    return any(each and each.part_of for each in fighters)
