"""The builder's private card and its forms. Picks live in its controls' ids, and typed words in its stored text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.features.characters.cards import builder_choices
from bot.features.characters.ids import (
    ConfirmDraft,
    OpenDraftForm,
    PickForDraft,
    ShowDraft,
    StartDraft,
    SubmitDraftMemories,
    SubmitDraftName,
    SurpriseMe,
    codes_of,
)
from bot.kit.parts import Block, Button, Card, Field, Form, Menu, Option, Rule, StoredText
from bot.kit.text import dotted, lines, plain, plural, small, when
from engine import limits
from engine.actions.characters import builder_rules
from engine.actions.characters.builder_rules import Draft, Step
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute
from engine.text.gear import equipment

NAME_SLOT = 110
MEMORY_SLOTS = {Pillar.SCAR: 111, Pillar.ROOT: 112, Pillar.DRIVE: 113, Pillar.ANCHOR: 114, Pillar.SECRET: 115}

_STAGES: dict[str, tuple[Step | None, ...]] = {
    "Origin": (Step.ORIGIN, Step.ORIGIN_ATTRIBUTE, Step.ORIGIN_SKILL),
    "Tragedy": (Step.TRAGEDY,),
    "Calling": (Step.CALLING, Step.PRIME_ATTRIBUTE, Step.CAREER_SKILL),
    "Freebies": (Step.FREE_ATTRIBUTE, Step.FREE_SKILL),
    "Talents and kit": (*builder_rules.TALENT_STEPS, Step.KIT),
    "Memories": (None,),
}


@dataclass(frozen=True)
class Typed:
    """What the player has typed in the builder, as opposed to picked."""

    name: str
    memories: Mapping[Pillar, str] = field(default_factory=dict)


def first_form() -> Form:
    """Ask for the name that a draft starts with."""
    name = Field("name", "Name", "You can change it later.", max_length=limits.NAME, required=True)
    return Form("Build a character", StartDraft(), [name])


def first_card(name: str) -> Card:
    """The builder's card before any pick."""
    return builder_card(Typed(name), Draft())


def builder_card(typed: Typed, draft: Draft, by_hand: int | None = None) -> Card:
    """Show the character so far, and the next question.

    `by_hand` is how many picks the player made before Surprise me made the rest.
    """
    by_hand = len(draft.picks) if by_hand is None else by_hand
    next_move = _asking(draft) if draft.step else _finishing(draft, by_hand)
    memories = (StoredText(MEMORY_SLOTS[pillar], pillar, text) for pillar, text in typed.memories.items() if text)
    return Card([StoredText(NAME_SLOT, "New character", typed.name), _so_far(draft), *memories, Rule(), *next_move])


def _heading(draft: Draft) -> str:
    place, stage = next((place, name) for place, name in enumerate(_STAGES, 1) if draft.step in _STAGES[name])
    return f"### {place} of {len(_STAGES)}: {stage}"


def _asking(draft: Draft) -> list[Block]:
    """The blocks that ask for the next pick."""
    back = [Button("Back", ShowDraft(codes_of(draft.names[:-1])))] if draft.picks else []
    return [
        lines(_heading(draft), builder_choices.question(draft)),
        *builder_choices.choices(draft),
        small(_points_left(draft)),
        [*back, Button("Surprise me", SurpriseMe(codes_of(draft.names)))],
    ]


def _points_left(draft: Draft) -> str:
    left = dotted(
        when(draft.attribute_points_left, plural(draft.attribute_points_left, "attribute point")),
        when(draft.skill_points_left, plural(draft.skill_points_left, "skill point")),
    )
    return when(left, f"Left: {left}")


def _finishing(draft: Draft, by_hand: int) -> list[Block]:
    """The blocks for a draft with every pick made: Memories, going back, and Confirm.

    `by_hand` is how many of its picks the player made. Any later ones came from Surprise me.
    """
    codes, surprised = codes_of(draft.names), by_hand < len(draft.picks)
    before_last_tap = codes_of(draft.names[:by_hand] if surprised else draft.names[:-1])
    again = [Button("Surprise me", SurpriseMe(before_last_tap))] if surprised else []
    return [
        lines(_heading(draft), "Only you and the GMs can read them. Write them now, or later from your sheet."),
        [
            Button("Write Memories", OpenDraftForm("texts", codes, by_hand)),
            Button("Rename", OpenDraftForm("name", codes, by_hand)),
        ],
        Menu("Go back to…", PickForDraft(0), _earlier_stages(draft)),
        [Button("Back", ShowDraft(before_last_tap)), *again, Button("Confirm", ConfirmDraft(codes), "success")],
    ]


def _earlier_stages(draft: Draft) -> list[Option]:
    found = []
    for stage, steps in _STAGES.items():
        if places := [place for place, pick in enumerate(draft.picks) if pick.step in steps]:
            # A value cannot be empty. A dash is no pick's code, so it leads to the start.
            found.append(Option(stage, codes_of(draft.names[: places[0]]) or "-", "Pick again from here on"))
    return found


def _so_far(draft: Draft) -> str:
    sheet = draft.sheet
    if not draft.picks:
        return "Every attribute starts at 1, and every skill at 0."
    attributes = [f"{each} {sheet.attribute(each)}" for each in Attribute]
    best_first = sorted(sheet.skills.items(), key=lambda item: (-item[1], item[0]))
    return lines(
        dotted(sheet.origin, sheet.tragedy, sheet.calling),
        f"**{dotted(*attributes[:3])}**",
        f"**{dotted(*attributes[3:])}**",
        ", ".join(f"{skill} {rank}" for skill, rank in best_first),
        when(sheet.talents, "**Talents:** " + ", ".join(_talent(draft, name) for name in sheet.talents)),
        when(
            sheet.gear, "**Kit:** " + ", ".join(name + when(name == sheet.weapon, " (in hand)") for name in sheet.gear)
        ),
        None if draft.step else _figures(sheet),
    )


def _talent(draft: Draft, name: str) -> str:
    unmet = builder_rules.unmet_needs(draft, name)
    return plain(name) + when(unmet, f" (not met: {', '.join(map(str, unmet))})")


def _figures(sheet: Sheet) -> str:
    armor = equipment.armor_of(sheet)
    return lines(
        dotted(f"Vitality {sheet.vitality}", f"Defense {equipment.defense_of(sheet)}", when(armor, f"Armor {armor}")),
        dotted(f"Mettle {sheet.mettle}", f"Strain cap {sheet.strain_cap}"),
        dotted(
            f"Erosion {builder_rules.starting_erosion(sheet)}/{sheet.erosion_cap}",
            f"Scrip {builder_rules.STARTING_SCRIP}",
        ),
    )


def name_form(typed: Typed, codes: str, by_hand: int) -> Form:
    name = Field("name", "Name", value=typed.name, max_length=limits.NAME, required=True)
    return Form("Rename", SubmitDraftName(0, codes, by_hand), [name])


def memories_form(typed: Typed, codes: str, by_hand: int) -> Form:
    hints = {
        Pillar.SCAR: "What your Tragedy left behind",
        Pillar.ROOT: "Where you come from",
        Pillar.DRIVE: "What keeps you going",
        Pillar.ANCHOR: "Who or what you hold on to",
        Pillar.SECRET: "What nobody may know",
    }
    fields = [
        Field(pillar.lower(), pillar, hint, typed.memories.get(pillar, ""), max_length=limits.NOTE)
        for pillar, hint in hints.items()
    ]
    return Form("Memories", SubmitDraftMemories(0, codes, by_hand), fields)
