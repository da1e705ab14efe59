"""The sheet form, the character list, and confirming a deletion."""

from bot.answering import Exchange, act, look, open_form, say
from bot.answering.faults import reason_for
from bot.cards.kit.parts import Card
from bot.cards.kit.replies import in_place, replacing
from bot.cards.sheets import characters as cards
from bot.controls.router import Press, handles
from bot.ids.campaign import Cancel
from bot.ids.sheets import DeleteCharacter, RetrySheet, SaveSheet, TurnRoster
from engine.actions.sheets import characters
from engine.errors import Refusal, Unavailable
from engine.queries import sheets
from engine.table.table import Report, Table


@handles(SaveSheet)
async def save_sheet(press: Press, control: SaveSheet) -> None:
    target, text = control.target, press.filled["sheet"]
    present = cards.edited if target.kind == "edit" else cards.created

    def save(table: Table) -> Report:
        if target.kind == "edit":
            return characters.edit(table, target.character or target.name, text, from_form=True)
        return characters.create(table, target.name, text, npc=target.kind == "npc")

    async with Exchange(press.interaction) as exchange:
        try:
            reply = present(await exchange.act(save))
        except (Refusal, Unavailable) as error:
            reply = cards.refused_draft(reason_for(error), target, text)
        await exchange.send(reply)


@handles(RetrySheet)
async def reopen_form(press: Press, control: RetrySheet) -> None:
    form = cards.sheet_form(control.target, press.kept(cards.DRAFT_SLOT))
    await open_form(press.interaction, lambda _: None, lambda _: form)


@handles(TurnRoster)
async def turn_roster(press: Press, control: TurnRoster) -> None:
    await look(press.interaction, sheets.roster, in_place(lambda roster: cards.roster_card(roster, control.page)))


@handles(DeleteCharacter)
async def delete(press: Press, control: DeleteCharacter) -> None:
    await act(press.interaction, lambda table: characters.delete(table, control.character), cards.deleted)


@handles(Cancel)
async def cancel(press: Press, control: Cancel) -> None:
    await say(press.interaction, replacing(Card(["Cancelled. Nothing changed."])))
