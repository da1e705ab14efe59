"""The builder's taps. Only Confirm changes anything."""

from dataclasses import replace

from bot.answering import act, look, open_form, say
from bot.features.characters.cards import builder as cards
from bot.features.characters.cards.characters import created
from bot.features.characters.ids import (
    ConfirmDraft,
    OpenDraftForm,
    PickForDraft,
    ShowDraft,
    SubmitDraftMemories,
    SubmitDraftName,
    SurpriseMe,
    draft_from,
)
from bot.kit.parts import Card
from bot.kit.replies import in_place, replacing
from bot.wiring.router import Press, handles
from engine import limits
from engine.actions.characters import builder, builder_rules, characters
from engine.errors import Refusal
from engine.rules.sheets.memories import Pillar
from engine.text.tidy import free_text


def _typed(press: Press) -> cards.Typed:
    """Read the name and Memories that the pressed card holds."""
    name = press.kept(cards.NAME_SLOT)
    if not name:  # This is a late tap, on a card that Confirm has replaced.
        raise Refusal("That has been done already.")
    return cards.Typed(
        name, {pillar: text for pillar, slot in cards.MEMORY_SLOTS.items() if (text := press.kept(slot))}
    )


@handles(ShowDraft)
async def show(press: Press, control: ShowDraft) -> None:
    await say(press.interaction, replacing(cards.builder_card(_typed(press), draft_from(control.codes))))


@handles(PickForDraft)
async def pick(press: Press, control: PickForDraft) -> None:
    await show(press, ShowDraft(press.choice))


@handles(SurpriseMe)
async def surprise(press: Press, control: SurpriseMe) -> None:
    typed, so_far = _typed(press), draft_from(control.codes).names

    def draw(picks: list[str]) -> Card:
        return cards.builder_card(typed, builder_rules.replay(picks), len(so_far))

    await look(press.interaction, lambda table: builder.surprise(table, so_far), in_place(draw))


@handles(OpenDraftForm)
async def open_draft_form(press: Press, control: OpenDraftForm) -> None:
    draw = cards.name_form if control.form == "name" else cards.memories_form
    form = draw(_typed(press), control.codes, control.by_hand)
    await open_form(press.interaction, lambda _: None, lambda _: form)


@handles(SubmitDraftName)
async def rename(press: Press, control: SubmitDraftName) -> None:
    typed, draft = _typed(press), draft_from(control.codes)
    wanted = press.filled["name"]

    def draw(name: str) -> Card:
        return cards.builder_card(replace(typed, name=name), draft, control.by_hand)

    await look(press.interaction, lambda table: characters.free_name(table, wanted, npc=False), in_place(draw))


@handles(SubmitDraftMemories)
async def write_memories(press: Press, control: SubmitDraftMemories) -> None:
    memories = {pillar: free_text(press.filled.get(pillar.lower()), "A Memory", limits.NOTE) for pillar in Pillar}
    card = cards.builder_card(replace(_typed(press), memories=memories), draft_from(control.codes), control.by_hand)
    await say(press.interaction, replacing(card))


@handles(ConfirmDraft)
async def confirm(press: Press, control: ConfirmDraft) -> None:
    typed, picks = _typed(press), draft_from(control.codes).names
    await act(
        press.interaction, lambda table: builder.build(table, typed.name, picks, typed.memories), created, once=True
    )
