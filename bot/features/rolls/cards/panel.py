"""The private panel that builds a roll by tapping. Its whole state is in its controls' ids and its own text."""

from dataclasses import replace

from bot.features.rolls.cards.odds import odds_lines, other_obstacles, preview_lines, unavailable_line
from bot.features.rolls.ids import ChangePanel, Panel, RollPanel
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Menu, Option, StoredText
from bot.kit.reports import burn_button
from bot.kit.text import dotted, lines, name_of, when
from engine.actions.rolls.declaring import RollInput
from engine.actions.rolls.panels import PanelView
from engine.actions.rolls.previews import RollPreview
from engine.rules.declaration import LADDER, MAX_BLEED
from engine.rules.odds import Odds
from engine.rules.sheets.memories import Pillar
from engine.rules.stakes import Stakes

MODS_SLOT, NOTE_SLOT = 101, 102
NO_BLAZE = NO_MODS = "none"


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


def _modifiers_menu(view: PanelView, panel: Panel) -> Menu | None:
    options = [Option("No modifiers", NO_MODS)] if view.typed.mods else []
    options += [
        Option(
            each.name + when(each.taken, " ✓"), each.name, "Pick again to take it off" if each.taken else each.figures
        )
        for each in view.modifiers
    ]
    return Menu("Modifiers", ChangePanel("mods", panel), options) if options else None


def _recent_menu(view: PanelView, panel: Panel) -> Menu | None:
    options = [
        Option(
            f"#{number} {each.check}, TN {each.tn}",
            str(number),
            dotted(when(each.secret, "Secret"), each.mods, each.note),
        )
        for number, each in view.recent.items()
    ]
    return Menu("Last rolls", ChangePanel("recent", panel), options) if options else None


def panel_card(view: PanelView, odds: Odds | None, *, recalled: bool = False) -> Card:
    """Draw the roll panel. `recalled` means that its note and modifiers came with one of the Last rolls."""
    typed, preview = view.typed, view.preview
    panel, who = replace(_state(typed, preview), recalled=recalled), preview.character
    obstacles = preview.obstacles
    in_the_way = obstacles.to(panel.bleed, panel.desperation)
    if view.unaffordable:
        in_the_way.append(view.unaffordable)
    if preview.declared and odds:
        summary = lines(preview_lines(preview.declared, who), odds_lines(odds))
    else:
        summary = f"Pick a check for {name_of(who)}." if who else "Pick a number of dice."
    checks = [Option(label, check.name, chosen=check.name == panel.check) for check, label in preview.checks]
    half = len(checks) if len(checks) <= MENU_SIZE else (len(checks) + 1) // 2
    rungs = {tn: f"{name} ({tn})" for name, tn in LADDER.items()}
    tns = [
        Option(rungs.get(tn, f"TN {tn}"), str(tn), chosen=tn == panel.tn) for tn in sorted({*range(5, 21), panel.tn})
    ]
    sparks = [NO_BLAZE, *(who.sparks if who and not who.owed else [])]
    blazes = [
        Option("No Blaze" if each == NO_BLAZE else f"Blaze: {each}", each, chosen=each == panel.blaze)
        for each in sparks
    ]
    if obstacles.blaze:  # It is listed so that there is a choice to change.
        blazes.append(Option(f"Blaze: {panel.blaze} (unavailable)", panel.blaze, chosen=True))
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
    roll = Button("Roll", RollPanel(panel), "success", disabled=not panel.check or bool(in_the_way))
    blocks: list[Block | None] = [
        lines(
            "### A secret roll" if panel.secret else "### Roll",
            unavailable_line(in_the_way),
            summary,
            other_obstacles(obstacles, in_the_way),
        ),
        StoredText(MODS_SLOT, "Modifiers", typed.mods) if typed.mods else None,
        StoredText(NOTE_SLOT, "Note", typed.note) if typed.note else None,
        _recent_menu(view, panel),
        Menu("Check", ChangePanel("check", panel), checks[:half]),
        Menu("More checks", ChangePanel("check2", panel), checks[half:]) if checks[half:] else None,
        Menu("TN", ChangePanel("tn", panel), tns),
        _modifiers_menu(view, panel),
        Menu("Blaze", ChangePanel("blaze", panel), blazes) if len(blazes) > 1 else None,
        bleeds,
        [desperation, roll],
        [burn_button(who.number)] if who and who.owed else None,
    ]
    return Card(blocks)
