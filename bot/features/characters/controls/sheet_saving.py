"""Saving a typed sheet, from a command, a form or a button. Whatever is refused comes back to its writer."""

from contextlib import suppress

from bot.answering import Exchange, Interaction, open_form
from bot.answering.faults import reason_for, with_its_way_out
from bot.features.characters.cards import characters as cards
from bot.features.characters.cards import sheet_forms
from bot.features.characters.ids import SheetTarget
from bot.kit.parts import Form
from bot.kit.replies import replacing
from engine.actions.characters import characters
from engine.actions.characters.form_edits import Answer, Clash
from engine.errors import Question, Refusal, Unavailable
from engine.table.access import Named
from engine.table.table import Report, Table
from engine.text.sheet_draft import SheetDraft
from engine.text.sheets import parse_sheet
from engine.text.tidy import one_line

_TOO_LONG_TO_ASK = 'To say where private text ends, put it in "quotes" on a line of its own.'


async def open_edit_form(interaction: Interaction, named: Named) -> None:
    """Open the edit form with the sheet's text in it, or blank if the database is slow."""

    def form(found: characters.Editable | None) -> Form:
        if found:
            return sheet_forms.sheet_form(SheetTarget("edit", found.number), interaction.id, found.text)
        target = (
            SheetTarget("amend", named) if isinstance(named, int) else SheetTarget("amend", None, one_line(named or ""))
        )
        return sheet_forms.sheet_form(target, interaction.id)

    await open_form(interaction, lambda table: characters.editable(table, named), form)


async def save_sheet(interaction: Interaction, target: SheetTarget, text: str, answer: Answer | None = None) -> None:
    """Create or edit a character from typed text. If that is refused, the text is handed back."""
    # An edit with no number is a form that opened blank, so what it leaves out was not deleted.
    was_filled_in = target.kind == "edit" and target.character is not None

    def save(table: Table, read: str | SheetDraft) -> Report:
        if target.is_new:
            return characters.create(table, target.name, read, npc=target.kind == "npc")
        return characters.edit(table, target.character or target.name, read, from_form=was_filled_in, answer=answer)

    present = cards.created if target.is_new else cards.edited
    async with Exchange(interaction) as exchange:
        try:
            # A filled-in form is read against the sheet as it stands, so only the transaction can read it.
            read = text if was_filled_in else await exchange.crunch(parse_sheet, text, exchange.actor.answers)
            reply = present(await exchange.act(lambda table: save(table, read)))
        except Clash as clash:
            reply = replacing(sheet_forms.clashing_draft(clash, target, text))
        except Question as question:
            if exchange.can_ask(question):
                raise
            reason = f"{_TOO_LONG_TO_ASK}\n{question}"
            reply = replacing(sheet_forms.refused_draft(reason, await _pinned(exchange, target), text))
        except Refusal as refusal:
            card = sheet_forms.refused_draft(str(refusal), await _pinned(exchange, target), text)
            reply = replacing(with_its_way_out(card, refusal))
        except Unavailable as error:
            reply = replacing(sheet_forms.refused_draft(reason_for(error), target, text))
        await exchange.send(reply)


async def _pinned(exchange: Exchange, target: SheetTarget) -> SheetTarget:
    """Name the target by its number, so that Fix it reaches the same character even if another is active by then."""
    if not target.is_new and target.character is None:
        with suppress(Refusal, Unavailable):
            found = await exchange.look(lambda table: characters.editable(table, target.name))
            return SheetTarget("amend", found.by_actor.number)
    return target
