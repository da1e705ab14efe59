"""A character's sheet."""

from bot.cards.kit.changes import condition_text
from bot.cards.kit.parts import Card, Rule
from bot.cards.kit.reports import burn_button
from bot.cards.kit.text import dotted, fitted, lines, mention, pips, plain, plural, small, track_gauge, when
from engine.queries.sheets import SheetView
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Attribute, Figure, Sheet
from engine.rules.sheets.tracks import SHEET_TRACKS, Track, maximum, state_of
from engine.text import equipment


def sheet_card(view: SheetView, *, heading: str | None = None, footnote: str | None = None) -> Card:
    character, sheet = view.character, view.character.sheet
    played_by = "NPC" if character.npc else f"Played by {mention(character.owner_id)}"
    attributes = [f"{each} {sheet.attribute(each)}" for each in Attribute]
    figures = dotted(
        f"Pool {sheet.overrides[Figure.POOL]}" if Figure.POOL in sheet.overrides else None,
        f"Defense {equipment.defense_of(sheet)}",
        when(equipment.armor_of(sheet), f"Armor {equipment.armor_of(sheet)}"),
        plain(sheet.weapon),
    )
    return Card(
        [
            lines(heading, f"## {plain(character.name)}", small(played_by)),
            lines(f"**{dotted(*attributes[:3])}**", f"**{dotted(*attributes[3:])}**", _skills(sheet), figures),
            Rule(),
            lines(*(_track(character, track) for track in SHEET_TRACKS), *_burdens(character)),
            Rule(),
            _memories(character),
            footnote,
            [burn_button(character.number)] if character.owed and view.with_memories else None,
        ]
    )


def _skills(sheet: Sheet) -> str:
    def shown(skill: str, rank: int, specialization: str | None) -> str:
        return f"{skill} {rank}" + (f" ({plain(specialization)})" if specialization else "")

    best_first = sorted(sheet.skills.items(), key=lambda item: (-item[1], item[0]))
    listed = [shown(skill, rank, sheet.specializations.get(skill)) for skill, rank in best_first]
    too_long = sum(map(len, listed)) > 1000
    return ", ".join(shown(skill, rank, None) for skill, rank in best_first) if too_long else ", ".join(listed)


def _track(character: Character, track: Track) -> str:
    value, top = character.value(track), maximum(track, character.sheet)
    reading = track_gauge(character, track)
    # A state takes the place of the pips, since a phone has no room for both.
    if state := state_of(track, value, top, character.sheet):
        return f"{reading} · **{state}**"
    return f"{reading} {pips(value, top)}".strip() if track.is_gauge else reading


def _burdens(character: Character) -> list[str | None]:
    return [
        fitted(map(condition_text, character.conditions), 800, ", "),
        f"🔥 **Owes {plural(character.owed, 'Memory', 'Memories')}**" if character.owed else None,
        when(character.reacted, "Reaction used" + when(character.reaction, f": {character.reaction} is ready")),
        "**Hollow**: passed to the GM" if character.hollow else None,
    ]


def _memories(character: Character) -> str:
    def label(pillar: Pillar) -> str:
        memory = character.memory(pillar)
        if memory.burnt:
            return f"~~{pillar}~~ (burnt)"
        return f"{pillar} (Sparked)" if memory.sparked else pillar

    if any(memory.text for memory in character.memories.values()):
        return lines(*(dotted(f"**{label(each)}**", plain(character.memory(each).text)) for each in Pillar))
    return f"Memories: {', '.join(map(label, Pillar))}"
