"""The attack panel."""

from dataclasses import replace

from bot.answering import Exchange, Interaction, act
from bot.features.attacks.cards.attack_panel import (
    KINDS,
    MODS_SLOT,
    NONE,
    NOT_KINDS,
    SHOT,
    STYLE_CONTROLS,
    TARGETS_SLOT,
    WEAPON_SLOT,
    attack_panel_card,
    draft_of,
)
from bot.features.attacks.cards.attacks import attacked_from_menu
from bot.features.attacks.ids import Aim, ChangeAim, RollAim, TurnAim
from bot.kit.panels import NO_TAP, Tap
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
    interaction: Interaction, query: Action[AttackPanelView], tap: Tap | None = None, page: int | None = None
) -> None:
    """Run a query for the attack panel, work out its odds, and show it in private. After a `tap` on it, in place."""
    async with Exchange(interaction) as exchange:
        view = (await exchange.look(query)).by_actor
        await send_attack_panel(exchange, view, tap or NO_TAP, page, in_place=tap is not None)


async def send_attack_panel(
    exchange: Exchange, view: AttackPanelView, tap: Tap = NO_TAP, page: int | None = None, *, in_place: bool = False
) -> None:
    """Work out a panel's odds, and show it in private."""
    likely = await exchange.crunch(forecast, view.planned) if view.planned else None
    card = attack_panel_card(view, likely, tap, page)
    await exchange.send(replacing(card) if in_place else private(card))


def _draft(press: Press, aim: Aim) -> Draft:
    return draft_of(aim, press.kept(MODS_SLOT), press.kept(WEAPON_SLOT), press.kept(TARGETS_SLOT))


def _after(press: Press, control: str, draft: Draft) -> Draft:
    """The draft once a tap on the named menu or button has been applied."""
    match control.rstrip("0123456789"):
        case "target" | "picked":
            first, *also = sorted(map(int, press.choices), key=lambda each: each != draft.target)
            return replace(draft, target=first, also=tuple(also))
        case "arm":
            return replace(draft, weapon=press.choice)
        case "range":
            return replace(draft, band=None if press.choice == NONE else Band(press.choice))
        case "talent" if press.choice.startswith(SHOT):
            picked = press.choice.removeprefix(SHOT)
            return replace(draft, shot="" if picked == draft.shot else picked)
        case "mods" if press.choice in (KINDS, NOT_KINDS):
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
    before, tap = _draft(press, control.aim), Tap(control.control, *press.choices[:1])
    draft = before if tap.turns_a_page else _after(press, control.control, before)
    refit = (draft.weapon, draft.shot) != (before.weapon, before.shot)
    await show_attack_panel(press.interaction, lambda table: attack_panel.changed(table, draft, refit=refit), tap)


@handles(TurnAim)
async def turn(press: Press, control: TurnAim) -> None:
    draft = _draft(press, control.aim)
    await show_attack_panel(press.interaction, lambda table: attack_panel.changed(table, draft), NO_TAP, control.page)


@handles(RollAim)
async def roll(press: Press, control: RollAim) -> None:
    draft = _draft(press, control.aim)
    await act(press.interaction, lambda table: attack_panel.attack(table, draft), attacked_from_menu, once=True)
