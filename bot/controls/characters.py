"""The sheet form, the character list, and confirming a deletion."""

from bot.answering import Exchange, act, look, open_form, say
from bot.answering.faults import reason_for
from bot.cards.kit.parts import Card, replacing
from bot.cards.kit.verbs import Verb
from bot.cards.sheets import characters as cards
from bot.controls.router import Press, handles
from engine.actions.sheets import characters
from engine.errors import Refusal, Unavailable
from engine.queries import sheets


@handles(Verb.SHEET_FORM)
async def save_sheet(press: Press) -> None:
    kind, name, text = press.args[0], ":".join(press.args[2:]), press.filled["sheet"]
    async with Exchange(press.interaction) as exchange:
        try:
            if kind == "edit":
                named = press.number(1) or name
                reply = cards.edited(await exchange.act(lambda t: characters.edit(t, named, text, from_form=True)))
            else:
                reply = cards.created(await exchange.act(lambda t: characters.create(t, name, text, npc=kind == "npc")))
        except (Refusal, Unavailable) as error:
            reply = cards.refused_draft(reason_for(error), press.args, text)
        await exchange.send(reply)


@handles(Verb.SHEET_RETRY)
async def reopen_form(press: Press) -> None:
    await open_form(
        press.interaction, lambda _: None, lambda _: cards.sheet_form(press.args, press.kept(cards.DRAFT_SLOT))
    )


@handles(Verb.ROSTER)
async def turn_roster(press: Press) -> None:
    await look(press.interaction, sheets.roster, lambda roster: replacing(cards.roster_card(roster, press.number(0))))


@handles(Verb.DELETE)
async def delete(press: Press) -> None:
    await act(press.interaction, lambda table: characters.delete(table, press.number(0)), cards.deleted)


@handles(Verb.CANCEL)
async def cancel(press: Press) -> None:
    await say(press.interaction, replacing(Card(["Cancelled. Nothing changed."])))
