"""Opening a note's form, and saving what is typed. Whatever is refused comes back to its writer."""

import discord

from bot.answering import Exchange, Interaction, open_form
from bot.answering.faults import reason_for
from bot.features.journal import ids
from bot.features.journal.cards import forms
from bot.features.journal.cards.notes import note_card
from bot.kit.parts import Form
from bot.kit.replies import in_place
from bot.wiring.downloads import download
from bot.wiring.router import Press, handles
from engine.actions.journal import pictures, reading, writing
from engine.actions.journal.reading import ToEdit
from engine.actions.journal.writing import Draft, Opened
from engine.errors import Question, Refusal, Unavailable
from engine.files.pictures import WHAT, read_picture
from engine.files.portraits import require_small_picture

_TOO_LONG_TO_ASK = "Your text is too long for me to hold while I ask what to do. Open the note, and edit it afresh."


@handles(ids.WriteNote)
async def start(press: Press, control: ids.WriteNote) -> None:
    await _open(press, Opened(), Draft(control.title))


@handles(ids.RetryNote)
async def retry(press: Press, control: ids.RetryNote) -> None:
    await _open(press, control.opened, forms.kept_draft(press.kept(forms.DRAFT_SLOT)))


async def _open(press: Press, opened: Opened, draft: Draft) -> None:
    """Open a form with a draft in it. It is for a new note if the one that it was for has been deleted."""

    def form(found: ToEdit | None) -> Form:
        is_gone = found is not None and found.note is None
        return forms.note_form(Opened() if is_gone else opened, draft, is_gm=bool(found and found.is_gm))

    await open_form(press.interaction, lambda table: reading.to_edit(table, opened.note), form)


@handles(ids.EditNote)
async def edit(press: Press, control: ids.EditNote) -> None:
    def form(found: ToEdit | None) -> Form:
        if found is None:  # The database is slow. A blank form can only add, so it loses nothing.
            return forms.note_form(Opened(control.note), Draft(), is_gm=False)
        if (note := found.note) is None:
            raise Refusal("That note has been deleted. /journal lists the rest.")
        if control.adding:
            return forms.note_form(Opened(control.note, note.is_private), Draft(), is_gm=found.is_gm)
        opened = Opened.showing(control.note, note)
        return forms.note_form(opened, Draft(note.title, note.text, opened.clock), is_gm=found.is_gm)

    await open_form(press.interaction, lambda table: reading.to_edit(table, control.note), form)


@handles(ids.SubmitNote)
async def submit(press: Press, control: ids.SubmitNote) -> None:
    filled = press.filled
    await save(press.interaction, control.opened, Draft(filled.get("title", ""), filled["text"], filled.get("clock")))


async def save(interaction: Interaction, opened: Opened, draft: Draft, file: discord.Attachment | None = None) -> None:
    """Save a draft from a form or the command, and answer in private."""
    here = f"https://discord.com/channels/{interaction.guild_id}/{interaction.channel_id}"
    async with Exchange(interaction) as exchange:
        try:
            picture = await _read(exchange, file) if file else None
            saved = await exchange.act(
                lambda table: (
                    writing.save(table, opened, draft) if opened.note else writing.write(table, draft, picture)
                )
            )
            reply = in_place(note_card)(saved)
        except Question as question:
            if exchange.can_ask(question):
                raise
            reply = forms.refused_draft(f"{question}\n{_TOO_LONG_TO_ASK}", opened, draft, here, as_a_file=True)
        except (Refusal, Unavailable) as error:
            if file and not draft.text:  # A form could not take the picture, and there is nothing else to keep.
                raise
            reply = forms.refused_draft(reason_for(error), opened, draft, here)
        await exchange.send(reply)


async def _read(exchange: Exchange, file: discord.Attachment) -> str:
    await exchange.look(pictures.may_add)
    require_small_picture(file.size, WHAT)
    return await exchange.crunch(read_picture, await download(exchange.interaction, file.url))
