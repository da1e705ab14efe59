"""The roll panel."""

from dataclasses import replace

from bot.answering import Exchange, Interaction, act
from bot.cards.kit.parts import replacing
from bot.cards.kit.verbs import Verb
from bot.cards.rolls.panel import MODS_SLOT, NOTE_SLOT, Panel, panel_card
from bot.cards.rolls.roll import rolled_from_menu
from bot.controls.router import Press, handles
from engine.actions.rolls import rolling
from engine.mechanics.rolls import declaring
from engine.queries import previews
from engine.rules.odds import odds


async def show_panel(interaction: Interaction, typed: declaring.RollInput) -> None:
    async with Exchange(interaction) as exchange:
        prospect = await exchange.look(lambda table: previews.preview(table, typed))
        chances = await exchange.host.crunch(odds, prospect.declared.declaration) if prospect.declared else None
        await exchange.send(replacing(panel_card(typed, prospect, chances)))


@handles(Verb.PANEL)
async def change(press: Press) -> None:
    panel = Panel.from_args(press.args)
    match press.args[0]:
        case "check" | "check2":
            panel = replace(panel, check=press.choice)
        case "tn":
            panel = replace(panel, tn=int(press.choice))
        case "blaze":
            panel = replace(panel, blaze=press.choice)
    await show_panel(press.interaction, panel.typed(press.kept(MODS_SLOT), press.kept(NOTE_SLOT)))


@handles(Verb.PANEL_ROLL)
async def roll(press: Press) -> None:
    typed = Panel.from_args(press.args).typed(press.kept(MODS_SLOT), press.kept(NOTE_SLOT))
    await act(press.interaction, lambda table: rolling.roll(table, typed), rolled_from_menu, once=True)
