"""Playing from the sheet."""

from functools import partial

from bot.answering import act, look, open_form
from bot.answering.exchange import Exchange
from bot.features.characters.cards import sheet_parts
from bot.features.characters.cards.sheet import STANCES, sheet_card
from bot.features.characters.controls.sheet_saving import open_edit_form
from bot.features.characters.ids import (
    BackToSheet,
    Ember,
    OpenCare,
    OpenParty,
    OpenSpeechForm,
    PickMemory,
    PickSheetPart,
    PickTrack,
    PrintSheet,
    StepTrack,
    SubmitMemory,
    SubmitTrack,
    TurnRoster,
)
from bot.kit.ids import OpenBuilder
from bot.kit.parts import Form
from bot.kit.replies import in_place, replacing
from bot.kit.reports import report_card
from bot.wiring.router import HANDLERS, Press, handles
from engine.actions.attacks import attack_actions
from engine.actions.characters import memories, sheets
from engine.actions.effects import track_actions
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import Stance
from engine.rules.sheets.tracks import Track


@handles(PickSheetPart)
async def open_part(press: Press, control: PickSheetPart) -> None:
    own = partial(sheets.own, number=control.character)
    match press.choice:
        case "tracks":
            await look(press.interaction, own, in_place(sheet_parts.tracks_card))
        case "memories":
            await look(press.interaction, own, in_place(sheet_parts.memories_card))
        case "say":
            await HANDLERS[OpenSpeechForm](press, OpenSpeechForm(control.character))
        case "print":
            await HANDLERS[PrintSheet](press, PrintSheet(control.character))
        case "treat":
            await HANDLERS[OpenCare](press, OpenCare(control.character))
        case "party":
            await HANDLERS[OpenParty](press, OpenParty())
        case "switch":
            await HANDLERS[TurnRoster](press, TurnRoster(0))
        case "build":
            await HANDLERS[OpenBuilder](press, OpenBuilder())
        case "edit":
            await open_edit_form(press.interaction, control.character)
        case picked if picked in STANCES:
            await _set_stance(press, control.character, picked)
        case _:
            await back(press, BackToSheet(control.character))


async def _set_stance(press: Press, character: int, stance: Stance) -> None:
    """Set a standing answer, tell the table, and draw the sheet afresh."""
    async with Exchange(press.interaction) as exchange:
        changed = await exchange.act(lambda table: attack_actions.set_stance(table, stance, character))
        sheet = await exchange.look(lambda table: sheets.sheet(table, character))
        notices = [report_card(changed.by_table)] if changed.is_public else []
        await exchange.send(replacing(sheet_card(sheet.by_actor), *notices))


@handles(BackToSheet)
async def back(press: Press, control: BackToSheet) -> None:
    await look(press.interaction, lambda table: sheets.sheet(table, control.character), in_place(sheet_card))


@handles(StepTrack)
async def step_track(press: Press, control: StepTrack) -> None:
    await _adjust(press, control.character, control.track, f"{control.by:+}")


@handles(PickTrack)
async def pick_track(press: Press, control: PickTrack) -> None:
    form = sheet_parts.track_form(control.character, Track(press.choice))
    await open_form(press.interaction, lambda table: sheets.own(table, control.character), lambda _: form)


@handles(SubmitTrack)
async def submit_track(press: Press, control: SubmitTrack) -> None:
    await _adjust(press, control.character, control.track, press.filled["change"], press.filled.get("reason"))


async def _adjust(press: Press, character: int, track: Track, change: str, reason: str | None = None) -> None:
    await act(
        press.interaction,
        lambda table: track_actions.adjust(table, track, change, character, reason),
        sheet_parts.track_changed,
    )


@handles(PickMemory)
async def pick_memory(press: Press, control: PickMemory) -> None:
    pillar = Pillar(press.choice)

    def form(found: Character | None) -> Form:
        return sheet_parts.memory_form(control.character, pillar, found.memory(pillar).text if found else "")

    await open_form(press.interaction, lambda table: sheets.own(table, control.character), form)


@handles(SubmitMemory)
async def submit_memory(press: Press, control: SubmitMemory) -> None:
    await act(
        press.interaction,
        lambda table: memories.write(table, control.pillar, press.filled["text"], control.character),
        sheet_parts.memories_changed,
    )


@handles(Ember)
async def ember(press: Press, control: Ember) -> None:
    await act(
        press.interaction,
        lambda table: memories.ember(table, Pillar(press.choice), control.character),
        sheet_parts.memories_changed,
    )
