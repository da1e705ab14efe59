"""The sheet form, the character list, and confirming a deletion."""

from dataclasses import replace

from bot.answering import Exchange, act, look, open_form
from bot.features.characters.cards import characters as cards
from bot.features.characters.cards import sheet_forms
from bot.features.characters.controls.sheet_saving import save_sheet
from bot.features.characters.ids import (
    DeleteCharacter,
    PickCharacter,
    RetrySheet,
    SaveSheet,
    SettleSheet,
    SheetTarget,
    SubmitSheet,
    TurnRoster,
)
from bot.kit.replies import in_place, replacing
from bot.wiring.router import Press, handles
from engine.actions.characters import characters, sheets
from engine.actions.characters.form_edits import Answer
from engine.text.tidy import one_line


@handles(SubmitSheet)
async def submit_form(press: Press, control: SubmitSheet) -> None:
    name = one_line(press.filled.get("name", "")) or control.target.name
    await save_sheet(press.interaction, replace(control.target, name=name), press.filled["sheet"])


@handles(SaveSheet)
async def submit_old_form(press: Press, control: SaveSheet) -> None:
    await save_sheet(press.interaction, control.target, press.filled["sheet"])


@handles(SettleSheet)
async def settle_clash(press: Press, control: SettleSheet) -> None:
    """Save a form's text after its writer has chosen whether the form or the sheet wins where they clash."""
    target, text = SheetTarget("edit", control.character), press.kept(sheet_forms.DRAFT_SLOT)
    await save_sheet(press.interaction, target, text, Answer(control.winner, control.version))


@handles(RetrySheet)
async def reopen_form(press: Press, control: RetrySheet) -> None:
    target = replace(control.target, name=press.kept(sheet_forms.NAME_SLOT) or control.target.name)
    form = sheet_forms.retry_form(target, press.interaction.id, press.kept(sheet_forms.DRAFT_SLOT))
    await open_form(press.interaction, lambda _: None, lambda _: form)


@handles(TurnRoster)
async def turn_roster(press: Press, control: TurnRoster) -> None:
    await look(press.interaction, sheets.roster, in_place(lambda roster: cards.roster_card(roster, control.page)))


@handles(PickCharacter)
async def switch(press: Press, control: PickCharacter) -> None:
    """Make the picked character the active one, and show its sheet."""
    number = int(press.choice)
    async with Exchange(press.interaction) as exchange:
        await exchange.act(lambda table: characters.use(table, number))
        sheet = await exchange.look(lambda table: sheets.sheet(table, number))
        roster = await exchange.look(sheets.roster)
        await exchange.send(replacing(cards.switched(sheet.by_actor, roster.by_actor.active)))


@handles(DeleteCharacter)
async def delete(press: Press, control: DeleteCharacter) -> None:
    await act(press.interaction, lambda table: characters.delete(table, control.character), cards.deleted)
