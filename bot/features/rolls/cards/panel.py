"""The private panel that builds a roll by tapping. Its whole state is in its controls' ids and its own text.

It opens with earlier rolls, the check and the TN. Its other side, under More, has the rest.
"""

from dataclasses import replace

from bot.features.rolls.cards.odds import (
    STAKES_EXPLAINED,
    UNDER_MORE,
    WHAT_A_BLAZE_IS,
    odds_lines,
    other_obstacles,
    preview_lines,
    stakes_line,
    unavailable_line,
)
from bot.features.rolls.cards.saved_rolls import last_options, saved_options
from bot.features.rolls.ids import ChangePanel, OpenSavedRolls, Panel, RollPanel
from bot.kit.panels import BACK, MORE, NO_TAP, Tap
from bot.kit.parts import MENU_SIZE, Button, Card, Menu, Option, StoredLine
from bot.kit.phone_screen import on_one_screen
from bot.kit.reports import burn_button
from bot.kit.text import dotted, lines, name_of, unbroken, when
from engine.actions.rolls.declaring import RollInput
from engine.actions.rolls.panels import PanelView
from engine.actions.rolls.previews import Obstacles, RollPreview
from engine.rules.declaration import LADDER, MAX_BLEED
from engine.rules.odds import Odds
from engine.rules.sheets.memories import Pillar
from engine.rules.stakes import Stakes

MODS_SLOT, NOTE_SLOT = 101, 102
NO_BLAZE = NO_MODS = "none"
_UNDER_MORE = (MORE, "mods", "blaze", "bleed", "desperation")


def _state(typed: RollInput, preview: RollPreview) -> Panel:
    stakes, number = typed.stakes, preview.character.number if preview.character else 0
    check = preview.declared.check.name if preview.declared else ""
    return Panel(number, check, preview.tn, stakes.bleed, stakes.desperation, stakes.blaze or NO_BLAZE, typed.secret)


def roll_input(panel: Panel, mods: str, note: str) -> RollInput:
    """Rebuild the roll that the panel holds, from a control's id and the text on its card."""
    return RollInput(
        check=panel.check,
        tn=str(panel.tn),
        mods=mods,
        stakes=Stakes(panel.bleed, panel.desperation, None if panel.blaze == NO_BLAZE else Pillar(panel.blaze)),
        note=note,
        character=panel.character or None,
        secret=panel.secret,
    )


def _modifiers_menu(view: PanelView, panel: Panel, tap: Tap) -> Menu | None:
    options = [Option("No modifiers", NO_MODS)] if view.typed.mods else []
    options += [
        Option(
            each.name + when(each.taken, " ✓"), each.name, "Pick again to take it off" if each.taken else each.figures
        )
        for each in view.modifiers
    ]
    return Menu("Modifiers", ChangePanel("mods", panel), tap.page_of("mods", options)) if options else None


def _recent_menu(view: PanelView, panel: Panel, tap: Tap) -> Menu | None:
    who = view.preview.character
    saved, last = list(saved_options(who)) if who else [], list(last_options(view.recent))
    title = "Saved and last rolls" if saved else "Last rolls"
    return Menu(title, ChangePanel("recent", panel), tap.page_of("recent", [*saved, *last])) if saved or last else None


def _check_menus(preview: RollPreview, panel: Panel) -> list[Menu | None]:
    checks = [Option(label, check.name, chosen=check.name == panel.check) for check, label in preview.checks]
    half = len(checks) if len(checks) <= MENU_SIZE else (len(checks) + 1) // 2
    return [
        Menu("Check", ChangePanel("check", panel), checks[:half]),
        Menu("Other checks", ChangePanel("check2", panel), checks[half:]) if checks[half:] else None,
    ]


def _tn_menu(panel: Panel) -> Menu:
    rungs = {tn: f"{name} ({tn})" for name, tn in LADDER.items()}
    tns = sorted({*range(5, 21), panel.tn})
    options = [Option(rungs.get(tn, f"TN {tn}"), str(tn), chosen=tn == panel.tn) for tn in tns]
    return Menu("TN", ChangePanel("tn", panel), options)


def _blaze_menu(preview: RollPreview, panel: Panel) -> Menu | None:
    who = preview.character
    blazes = [
        Option(
            "No Blaze" if each == NO_BLAZE else f"Blaze: {each}",
            each,
            when(each != NO_BLAZE, WHAT_A_BLAZE_IS),
            chosen=each == panel.blaze,
        )
        for each in (NO_BLAZE, *(who.sparks if who and not who.owed else []))
    ]
    if preview.obstacles.blaze:  # It is listed so that there is a choice to change.
        blazes.append(Option(f"Blaze: {panel.blaze} (unavailable)", panel.blaze, chosen=True))
    return Menu("Blaze", ChangePanel("blaze", panel), blazes) if len(blazes) > 1 else None


def _stake_buttons(obstacles: Obstacles, panel: Panel) -> list[Button]:
    bleeds = [
        Button(
            f"{count} Bleed" + when(count == panel.bleed, " ✓"),
            ChangePanel("bleed", replace(panel, bleed=count)),
            "primary" if count == panel.bleed else "secondary",
            disabled=bool(count and obstacles.bleed),
        )
        for count in range(MAX_BLEED + 1)
    ]
    desperation = Button(
        f"Desperation: {'on' if panel.desperation else 'off'}",
        ChangePanel("desperation", replace(panel, desperation=not panel.desperation)),
        "danger" if panel.desperation else "secondary",
        disabled=bool(obstacles.desperation) and not panel.desperation,  # It can always be turned off.
    )
    return [*bleeds, desperation]


def _summary(preview: RollPreview, odds: Odds | None) -> tuple[str, dict[str, str]]:
    """Write the roll and its odds. With that come those of its lines that a phone can do without, the least first."""
    who = preview.character
    if not (preview.declared and odds):
        return f"Pick a check for {name_of(who)}." if who else "Pick a number of dice.", {}
    pool, terms, by_itself, fine_print = preview_lines(preview.declared, who)
    success, steps, extremes, backlash = odds_lines(odds)
    backlash = dotted(*map(unbroken, backlash.split(" · ")))
    return (
        lines(pool, terms, by_itself, fine_print, success, steps, extremes, backlash),
        dict.fromkeys((extremes, steps, by_itself, fine_print), "") | ({pool: name_of(who)} if who else {}),
    )


def panel_card(view: PanelView, odds: Odds | None, tap: Tap = NO_TAP, *, recalled: bool = False) -> Card:
    """Draw the side of the roll panel that was tapped.

    `recalled` means that its note and modifiers came with a last roll or a saved one.
    """
    typed, preview = view.typed, view.preview
    panel, who = replace(_state(typed, preview), recalled=recalled), preview.character
    in_the_way = preview.obstacles.to(panel.bleed, panel.desperation)
    if view.unaffordable:
        in_the_way.append(view.unaffordable)
    summary, spare = _summary(preview, odds)
    title = "### A secret roll" if panel.secret else "### Roll"
    text = lines(summary, unavailable_line(in_the_way))
    stored = [
        StoredLine(MODS_SLOT, "Modifiers", typed.mods) if typed.mods else None,
        StoredLine(NOTE_SLOT, "Note", typed.note) if typed.note else None,
    ]
    roll = Button("Roll", RollPanel(panel), "success", disabled=not panel.check or bool(in_the_way))
    burn = [burn_button(who.number)] if who and who.owed else []
    if tap.control in _UNDER_MORE:
        saving = [Button("Saved rolls", OpenSavedRolls(who.number))] if who else []
        return Card(
            [
                title,
                _modifiers_menu(view, panel, tap),
                _blaze_menu(preview, panel),
                _stake_buttons(preview.obstacles, panel),
                STAKES_EXPLAINED,
                *stored,
                lines(text, other_obstacles(preview.obstacles, in_the_way)),
                [roll, Button("Back", ChangePanel(BACK, panel)), *saving, *burn],
            ]
        )
    short = [
        title,
        _recent_menu(view, panel, tap),
        *_check_menus(preview, panel),
        _tn_menu(panel),
        *stored,
        lines(stakes_line(typed.stakes), text, UNDER_MORE),
        [roll, Button("More", ChangePanel(MORE, panel)), *burn],
    ]
    return on_one_screen(Card(short), spare | {UNDER_MORE: ""})
