"""The builder's taps. Only Confirm changes anything."""

from dataclasses import replace

from bot.answering import act, look, open_form
from bot.features.characters.cards import builder as cards
from bot.features.characters.cards.characters import created
from bot.features.characters.ids import (
    ConfirmDraft,
    OpenDraftForm,
    PickForDraft,
    ShowDraft,
    StartDraft,
    SubmitDraftMemories,
    SubmitDraftName,
    SurpriseMe,
    draft_from,
)
from bot.kit.ids import OpenBuilder
from bot.kit.parts import Card
from bot.kit.replies import in_place, privately
from bot.wiring.router import Press, handles
from engine import limits
from engine.actions.characters import builder, builder_rules, characters
from engine.content.book import Book
from engine.errors import Refusal
from engine.rules.sheets.memories import Pillar
from engine.table.table import Report, Table
from engine.text.tidy import free_text


def _typed(press: Press) -> cards.Typed:
    """Read the name and Memories that the pressed card holds."""
    name = press.kept(cards.NAME_SLOT)
    if not name:  # This is a late tap, on a card that Confirm has replaced.
        raise Refusal("That has been done already.")
    return cards.Typed(
        name, {pillar: text for pillar, slot in cards.MEMORY_SLOTS.items() if (text := press.kept(slot))}
    )


async def _show(press: Press, typed: cards.Typed, codes: str, by_hand: int | None = None) -> None:
    """Redraw the builder's card, with the Talents that this campaign offers."""

    def draw(book: Book) -> Card:
        return cards.builder_card(typed, draft_from(codes, book), by_hand)

    await look(press.interaction, lambda table: table.book.public, in_place(draw))


@handles(OpenBuilder)
async def ask_for_a_name(press: Press, control: OpenBuilder) -> None:
    await open_form(press.interaction, lambda _: None, lambda _: cards.first_form())


@handles(StartDraft)
async def start(press: Press, control: StartDraft) -> None:
    name = press.filled["name"]
    await look(
        press.interaction, lambda table: characters.free_name(table, name, npc=False), privately(cards.first_card)
    )


@handles(ShowDraft)
async def show(press: Press, control: ShowDraft) -> None:
    await _show(press, _typed(press), control.codes)


@handles(PickForDraft)
async def pick(press: Press, control: PickForDraft) -> None:
    await show(press, ShowDraft(press.choice))


@handles(SurpriseMe)
async def surprise(press: Press, control: SurpriseMe) -> None:
    typed = _typed(press)

    def finish(table: Table) -> tuple[list[str], int, Book]:
        so_far = draft_from(control.codes, table.book.public).names
        return builder.surprise(table, so_far), len(so_far), table.book.public

    def draw(finished: tuple[list[str], int, Book]) -> Card:
        picks, by_hand, book = finished
        return cards.builder_card(typed, builder_rules.replay(picks, book), by_hand)

    await look(press.interaction, finish, in_place(draw))


@handles(OpenDraftForm)
async def open_draft_form(press: Press, control: OpenDraftForm) -> None:
    draw = cards.name_form if control.form == "name" else cards.memories_form
    form = draw(_typed(press), control.codes, control.by_hand)
    await open_form(press.interaction, lambda _: None, lambda _: form)


@handles(SubmitDraftName)
async def rename(press: Press, control: SubmitDraftName) -> None:
    typed, wanted = _typed(press), press.filled["name"]

    def check(table: Table) -> tuple[str, Book]:
        return characters.free_name(table, wanted, npc=False), table.book.public

    def draw(checked: tuple[str, Book]) -> Card:
        name, book = checked
        return cards.builder_card(replace(typed, name=name), draft_from(control.codes, book), control.by_hand)

    await look(press.interaction, check, in_place(draw))


@handles(SubmitDraftMemories)
async def write_memories(press: Press, control: SubmitDraftMemories) -> None:
    memories = {pillar: free_text(press.filled.get(pillar.lower()), "A Memory", limits.NOTE) for pillar in Pillar}
    await _show(press, replace(_typed(press), memories=memories), control.codes, control.by_hand)


@handles(ConfirmDraft)
async def confirm(press: Press, control: ConfirmDraft) -> None:
    typed = _typed(press)

    def build(table: Table) -> Report:
        return builder.build(table, typed.name, draft_from(control.codes, table.book.public).names, typed.memories)

    await act(press.interaction, build, created, once=True)
