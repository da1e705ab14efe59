"""The roll panel."""

from dataclasses import replace

from bot.answering import Exchange, Interaction, act
from bot.features.characters.ids import OpenPanel
from bot.features.rolls.cards.panel import MODS_SLOT, NO_MODS, NOTE_SLOT, panel_card, roll_input
from bot.features.rolls.cards.roll import rolled_from_menu
from bot.features.rolls.cards.saved_rolls import SAVED
from bot.features.rolls.ids import ChangePanel, RollPanel
from bot.kit.panels import NO_TAP, Tap
from bot.kit.replies import private, replacing
from bot.wiring.router import Press, handles
from engine.actions.rolls import panels, roll_actions
from engine.actions.rolls.declaring import RollInput
from engine.rules.odds import odds
from engine.text.modifier_lists import toggled


async def show_panel(
    interaction: Interaction,
    typed: RollInput,
    recalled: int | str | None = None,
    tap: Tap = NO_TAP,
    *,
    in_place: bool = True,
    was_recalled: bool = False,
) -> None:
    """Show the roll panel with its odds. `recalled` is the last roll's entry or saved roll's key to start from."""
    async with Exchange(interaction) as exchange:
        view = (await exchange.look(lambda table: panels.panel(table, typed, recalled))).by_actor
        preview = view.preview
        chances = await exchange.crunch(odds, preview.declared.declaration) if preview.declared else None
        card = panel_card(view, chances, tap, recalled=was_recalled or recalled is not None)
        await exchange.send(replacing(card) if in_place else private(card))


@handles(ChangePanel)
async def change(press: Press, control: ChangePanel) -> None:
    panel = control.panel
    recalled: int | str | None = None
    mods, note = press.kept(MODS_SLOT), press.kept(NOTE_SLOT)
    tap = Tap(control.control, *press.choices)
    match control.control:
        case _ if tap.turns_a_page:
            pass
        case "check" | "check2" if press.choice != panel.check:
            typed = panels.with_another_check(roll_input(panel, mods, note), press.choice, recalled=panel.recalled)
            await show_panel(press.interaction, typed)
            return
        case "tn":
            panel = replace(panel, tn=int(press.choice))
        case "blaze":
            panel = replace(panel, blaze=press.choice)
        case "mods":
            mods = "" if press.choice == NO_MODS else toggled(mods, press.choice)
        case "recent":
            recalled = press.choice.removeprefix(SAVED) if press.choice.startswith(SAVED) else int(press.choice)
    await show_panel(press.interaction, roll_input(panel, mods, note), recalled, tap, was_recalled=panel.recalled)


@handles(RollPanel)
async def roll(press: Press, control: RollPanel) -> None:
    typed = roll_input(control.panel, press.kept(MODS_SLOT), press.kept(NOTE_SLOT))
    await act(press.interaction, lambda table: roll_actions.roll(table, typed), rolled_from_menu, once=True)


@handles(OpenPanel)
async def open_panel(press: Press, control: OpenPanel) -> None:
    await show_panel(press.interaction, RollInput(character=control.character), in_place=False)
