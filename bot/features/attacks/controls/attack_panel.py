"""The attack panel."""

from dataclasses import replace

from bot.answering import Exchange, Interaction, act
from bot.features.attacks.cards.attack_panel import (
    BACK,
    KINDS,
    MODS_SLOT,
    NONE,
    SHOT,
    STYLE_CONTROLS,
    TARGETS_SLOT,
    WEAPON_SLOT,
    attack_panel_card,
    draft_of,
)
from bot.features.attacks.cards.attacks import attacked_from_menu
from bot.features.attacks.ids import Aim, ChangeAim, RollAim, TurnAim
from bot.kit.replies import private, replacing
from bot.wiring.router import Press, handles
from engine.actions.attacks.panel import attack_panel
from engine.actions.attacks.panel.attack_panel import AttackPanelView
from engine.actions.attacks.panel.drafts import Draft
from engine.actions.attacks.panel.forecasts import forecast
from engine.game import Action
from engine.rules.combat.ranges import Band
from engine.rules.sheets.memories import Pillar
from engine.text.modifier_lists import toggled, without

_STYLES = {control: name for name, control in STYLE_CONTROLS.items()}


async def show_attack_panel(
    interaction: Interaction,
    query: Action[AttackPanelView],
    page: int | None = None,
    *,
    in_place: bool = False,
    kinds: bool = False,
) -> None:
    """Run a query for the attack panel, work out its odds, and show it in private."""
    async with Exchange(interaction) as exchange:
        await send_attack_panel(exchange, (await exchange.look(query)).by_actor, page, in_place=in_place, kinds=kinds)


async def send_attack_panel(
    exchange: Exchange, view: AttackPanelView, page: int | None = None, *, in_place: bool = False, kinds: bool = False
) -> None:
    """Work out a panel's odds, and show it in private."""
    likely = await exchange.crunch(forecast, view.planned) if view.planned else None
    card = attack_panel_card(view, likely, page, kinds=kinds)
    await exchange.send(replacing(card) if in_place else private(card))


def _draft(press: Press, aim: Aim) -> Draft:
    return draft_of(aim, press.kept(MODS_SLOT), press.kept(WEAPON_SLOT), press.kept(TARGETS_SLOT))


def _after(press: Press, control: str, draft: Draft) -> Draft:
    """The draft once a tap on the named menu or button has been applied."""
    match control.rstrip("0123456789"):
        case "target":
            first, *also = sorted(map(int, press.choices), key=lambda each: each != draft.target)
            return replace(draft, target=first, also=tuple(also))
        case "arm":
            return replace(draft, weapon=press.choice)
        case "range":
            return replace(draft, band=None if press.choice == NONE else Band(press.choice))
        case "talent" if press.choice.startswith(SHOT):
            picked = press.choice.removeprefix(SHOT)
            return replace(draft, shot="" if picked == draft.shot else picked)
        case "mods" if press.choice in (KINDS, BACK):
            return draft
        case "talent" | "mods":
            return replace(draft, mods="" if press.choice == NONE else toggled(draft.mods, press.choice))
        case "blaze":
            blaze = None if press.choice == NONE else Pillar(press.choice)
            return replace(draft, stakes=replace(draft.stakes, blaze=blaze))
        case style if style in _STYLES:
            name = _STYLES[style]
            return replace(draft, mods=toggled(without(draft.mods, STYLE_CONTROLS.keys() - {name}), name))
    return draft


@handles(ChangeAim)
async def change(press: Press, control: ChangeAim) -> None:
    before = _draft(press, control.aim)
    draft = _after(press, control.control, before)
    refit = (draft.weapon, draft.shot) != (before.weapon, before.shot)
    kinds = control.control == "mods" and press.choice == KINDS
    await show_attack_panel(
        press.interaction, lambda table: attack_panel.changed(table, draft, refit=refit), in_place=True, kinds=kinds
    )


@handles(TurnAim)
async def turn(press: Press, control: TurnAim) -> None:
    draft = _draft(press, control.aim)
    await show_attack_panel(
        press.interaction, lambda table: attack_panel.changed(table, draft), control.page, in_place=True
    )


@handles(RollAim)
async def roll(press: Press, control: RollAim) -> None:
    draft = _draft(press, control.aim)
    await act(press.interaction, lambda table: attack_panel.attack(table, draft), attacked_from_menu, once=True)
