"""The private panel that builds a roll by tapping. Its whole state is in its controls' ids and its own text."""

from dataclasses import astuple, dataclass, replace
from typing import Self

from bot.cards.kit.parts import Block, Button, Card, Menu, Option, StoredText
from bot.cards.kit.text import lines, name_of
from bot.cards.kit.verbs import Command, Verb, do
from bot.cards.rolls.odds import odds_lines, prospect_lines
from engine.mechanics.rolls.declaring import RollInput, Stakes
from engine.queries.previews import RollPreview
from engine.rules.declaration import LADDER, MAX_BLEED
from engine.rules.odds import Odds
from engine.rules.sheets.memories import Pillar

MODS_SLOT, NOTE_SLOT = 101, 102
MENU_SIZE = 25
NO_BLAZE = "none"


@dataclass(frozen=True)
class Panel:
    character: int
    check: str
    tn: int
    bleed: int
    desperation: bool
    blaze: str
    secret: bool

    @classmethod
    def of(cls, typed: RollInput, prospect: RollPreview) -> Self:
        stakes, number = typed.stakes, prospect.character.number if prospect.character else 0
        check = prospect.declared.check.name if prospect.declared else ""
        return cls(number, check, prospect.tn, stakes.bleed, stakes.desperation, stakes.blaze or NO_BLAZE, typed.secret)

    @classmethod
    def from_args(cls, args: tuple[str, ...]) -> Self:
        character, check, tn, bleed, desperation, blaze, secret = args[-7:]
        return cls(int(character), check, int(tn), int(bleed), desperation == "1", blaze, secret == "1")

    def typed(self, mods: str, note: str) -> RollInput:
        stakes = Stakes(self.bleed, self.desperation, None if self.blaze == NO_BLAZE else Pillar(self.blaze))
        return RollInput(
            check=self.check,
            tn=str(self.tn),
            mods=mods,
            stakes=stakes,
            note=note,
            character=self.character or None,
            secret=self.secret,
        )

    def shown(self, control: str) -> Command:
        """A menu named check, tn or blaze sets that field; any other control just shows this state."""
        return do(Verb.PANEL, control, *astuple(self))


def panel_card(typed: RollInput, prospect: RollPreview, odds: Odds | None) -> Card:
    panel, who = Panel.of(typed, prospect), prospect.character
    if prospect.declared and odds:
        summary = lines(prospect_lines(prospect.declared, who), odds_lines(odds))
    else:
        summary = f"Pick a check for {name_of(who)}." if who else "Pick a number of dice."
    checks = [Option(label, check.name, chosen=check.name == panel.check) for check, label in prospect.checks]
    half = len(checks) if len(checks) <= MENU_SIZE else (len(checks) + 1) // 2
    rungs = {tn: f"{name} ({tn})" for name, tn in LADDER.items()}
    tns = [
        Option(rungs.get(tn, f"TN {tn}"), str(tn), chosen=tn == panel.tn) for tn in sorted({*range(5, 21), panel.tn})
    ]
    sparks = [NO_BLAZE, *(who.sparks if who else [])]
    blazes = [
        Option("No Blaze" if each == NO_BLAZE else f"Blaze: {each}", each, chosen=each == panel.blaze)
        for each in sparks
    ]
    bleeds = [
        Button(
            f"{count} Bleed" + " ✓" * (count == panel.bleed),
            replace(panel, bleed=count).shown("bleed"),
            "primary" if count == panel.bleed else "secondary",
        )
        for count in range(MAX_BLEED + 1)
    ]
    desperation = Button(
        f"Desperation: {'on' if panel.desperation else 'off'}",
        replace(panel, desperation=not panel.desperation).shown("desperation"),
        "danger" if panel.desperation else "secondary",
    )
    blocks: list[Block | None] = [
        lines("### A secret roll" if panel.secret else "### Roll", summary),
        StoredText(MODS_SLOT, "Modifiers", typed.mods) if typed.mods else None,
        StoredText(NOTE_SLOT, "Note", typed.note) if typed.note else None,
        Menu("Check", panel.shown("check"), checks[:half]),
        Menu("More checks", panel.shown("check2"), checks[half:]) if checks[half:] else None,
        Menu("TN", panel.shown("tn"), tns),
        Menu("Blaze", panel.shown("blaze"), blazes) if len(blazes) > 1 else None,
        bleeds,
        [desperation, Button("Roll", do(Verb.PANEL_ROLL, *astuple(panel)), "success", disabled=not panel.check)],
    ]
    return Card(blocks)
