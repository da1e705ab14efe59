"""The form for a sheet's text, and the cards that hand a refused text back."""

from dataclasses import replace

from bot.features.characters.ids import RetrySheet, SettleSheet, SheetTarget, SubmitSheet
from bot.kit.control import form_serial
from bot.kit.parts import Button, Card, Field, Form, StoredText, Tone, Upload
from bot.kit.text import WARNING, lines, plain, when
from engine.actions.characters.form_edits import Clash

DRAFT_SLOT, NAME_SLOT = 101, 102
FORM_LENGTH = 3400  # leaves room on the card that holds a refused draft
NAME_LENGTH = 300
EXAMPLE = "IRON 3, QUICK 3\nBallistics 2, Brawl 2, Force 2, Ride 2, Lore 2, Focus 1"


def sheet_form(target: SheetTarget, opened_by: int, text: str = "") -> Form:
    """The form for a sheet's text.

    `opened_by` is the id of the interaction that asked for it. If the text is too long for it, the form opens blank and
    asks only for what changes.
    """
    if len(text) > FORM_LENGTH:
        target, text = replace(target, kind="amend"), ""
    hint = "Ranks, and if you like: Calling, Talents, Weapons, Armor, Gear, Scar, Notes. See /help sheets"
    if not target.is_new and not text:
        hint = "Only what changes, such as: Ballistics 2. The rest is kept."
    sheet = Field("sheet", "Sheet", hint, text, EXAMPLE, max_length=FORM_LENGTH, required=True)
    control = SubmitSheet(form_serial(opened_by), target.shortened())
    return Form("New character" if target.is_new else "Edit the sheet", control, [sheet])


def retry_form(target: SheetTarget, opened_by: int, text: str) -> Form:
    """The form behind Fix it. The name may be what was refused, so it gets a box too."""
    form = sheet_form(target, opened_by, text)
    if target.character is not None:
        return form
    name = Field("name", "Name" if target.is_new else "Character", value=target.name, max_length=NAME_LENGTH)
    return replace(form, fields=[*form.fields, name])


def refused_draft(reason: str, target: SheetTarget, text: str) -> Card:
    """Hand a refused sheet back with the reason: with Fix it, or as a file if it is too long for a form."""
    warning, cut_name = WARNING + plain(reason), when(target != target.shortened(), target.name)
    if len(text) + len(cut_name) > FORM_LENGTH or len(cut_name) > NAME_LENGTH:
        advice = "What you typed is too long for a form, so here it is as a file. Correct it and send it again."
        return Card([warning, advice, Upload("sheet.txt", lines(cut_name, text).encode())], Tone.BAD)
    kept_name = StoredText(NAME_SLOT, "The name:", cut_name) if cut_name else None
    retry = Button("Fix it", RetrySheet(target.shortened()), "primary")
    return Card([warning, kept_name, _kept(text), [retry]], Tone.BAD)


def clashing_draft(clash: Clash, target: SheetTarget, text: str) -> Card:
    """Ask what to save when a form's edits clash with changes made to the sheet since it opened."""
    assert target.character is not None
    buttons = [
        Button("Save the rest", SettleSheet(target.character, "sheet", clash.version), "primary"),
        Button("Save all", SettleSheet(target.character, "form", clash.version), "danger"),
        Button("Fix it", RetrySheet(target)),
    ]
    return Card([WARNING + plain(str(clash)), _kept(text), buttons], Tone.BAD)


def _kept(text: str) -> StoredText:
    return StoredText(DRAFT_SLOT, "You typed:", text)
