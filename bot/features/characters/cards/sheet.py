"""A character's sheet, which its player also plays from."""

from collections.abc import Iterable, Iterator

from bot.features.characters.cards.abilities import ability_lines
from bot.features.characters.cards.shaking_off import shake_off_button
from bot.features.characters.ids import (
    CatchUp,
    OpenAdvance,
    OpenGear,
    OpenOrders,
    OpenPanel,
    OpenTalents,
    OpenTargets,
    PickSheetPart,
)
from bot.kit.changes import condition_text
from bot.kit.ids import OpenJournal
from bot.kit.inbox import inbox_lines
from bot.kit.parts import Block, Button, Card, Menu, Option, Rule
from bot.kit.reports import burn_button
from bot.kit.text import (
    dotted,
    fitted,
    lines,
    mention,
    pips,
    plain,
    plural,
    portrait_of,
    small,
    track_gauge,
    unbroken,
    when,
)
from engine.actions.attacks.mettle import can_shake_off
from engine.actions.characters.sheets import SheetView
from engine.records.character import Character
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.mettle import SPEND_COST, Stance
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute
from engine.rules.sheets.tracks import SHEET_TRACKS, Health, Track, maximum, state_of
from engine.text import figures
from engine.text.gear import equipment

LIST_LENGTH = 300  # the rest is behind the list's button
ROOM = 3600  # characters, of which an NPC's abilities take what the rest leaves
PARTS = (
    Option("Tracks", "tracks", "Mettle, Strain, Vitality, XP, Scrip and the rest"),
    Option("Memories", "memories", "Read, write or Spark one"),
    Option("Speak", "say", "Say something in character, as /say does"),
    Option("Edit the sheet", "edit"),
    Option("Print", "print", "The sheet on one page, with its Memories"),
    Option("Refresh", "sheet", "Show the sheet as it is now"),
)
STANCES: dict[Stance, str] = {
    "ask me": "The attack waits for your answer",
    "take it": "No Reaction, and no wait",
    "react when Wounded": f"Once Wounded, the best Reaction, for {SPEND_COST} Mettle",
    "always react": f"The best Reaction, for {SPEND_COST} Mettle",
}


def sheet_card(view: SheetView, *, heading: str | None = None, footnote: str | None = None) -> Card:
    """Draw a character's sheet, with the controls that its reader may use."""
    character, sheet = view.character, view.character.sheet
    played_by = "NPC" if character.npc else f"Played by {mention(character.owner_id)}"
    beginnings = dotted(*map(plain, (sheet.calling, sheet.origin, sheet.tragedy)))
    private = lines(
        memory_lines(character) if _has_memories(character) else None,
        when(character.notes, f"**Notes** · {plain(character.notes)}"),
    )
    book = view.book if character.npc else None
    foe = book.foes.get(sheet.foe) if book else None
    what = dotted(played_by, *map(plain, filter(None, (foe.tier, *foe.tags) if foe else ())))
    head = lines(heading, f"## {plain(character.name)}", beginnings, small(what))
    body = lines(*_attributes(character), _skills(sheet), _figures(character), *_belongings(sheet, by_name=not book))
    state = lines(track_lines(character), *_burdens(character))
    room = ROOM - sum(map(len, (head, body, state, private, footnote or "")))
    return Card(
        [
            lines(inbox_lines(view.inbox, room=room), head),
            body,
            ability_lines(book.talents_of(sheet), room) if book else None,
            Rule(),
            state,
            Rule() if private else None,
            private,
            footnote,
            *_controls(view),
        ],
        portrait=portrait_of(character),
    )


def _controls(view: SheetView) -> list[Block | None]:
    character, number = view.character, view.character.number
    gear = Button("Gear", OpenGear(number))
    if not view.with_memories:
        return [[gear] if view.is_private and character.sheet.gear else None]
    buttons = [
        Button("Roll", OpenPanel(number), "primary"),
        Button("Attack", OpenTargets(number, None), "primary"),
        *(
            [Button("Abilities" if character.npc else "Talents", OpenTalents(number))]
            if character.sheet.talents
            else []
        ),
        gear,
        *([] if character.npc else [Button("Advance", OpenAdvance(number))]),
    ]
    catch_up = [Button("Catch up", CatchUp(number))] if view.inbox else []
    return [
        [burn_button(number)] if character.owed else None,
        [shake_off_button(number)] if can_shake_off(character) else None,
        buttons,
        None if character.npc else [*catch_up, Button("Orders", OpenOrders(number)), Button("Journal", OpenJournal())],
        Menu("Tracks, Memories and more", PickSheetPart(number), [*_occasions(view), *PARTS, *_stances(character)]),
    ]


def _occasions(view: SheetView) -> Iterator[Option]:
    """The menu's options that do not apply to every sheet at every time."""
    character = view.character
    if view.inbox and (character.hollow or character.health is Health.DEAD):
        yield Option("Build a new character", "build")
    if view.can_treat:
        yield Option("Treat someone", "treat", "Stabilize, give first aid, or treat a wound")
    if view.can_switch:
        yield Option("Switch character", "switch", "Play another of your own")
    if not character.npc:
        yield Option("The party", "party", "Everyone's tracks, and the Tension Pool")


def _stances(character: Character) -> list[Option]:
    """The menu's options for a standing answer to attacks. An NPC has none, since it is never asked for a Reaction."""
    return [
        Option(f"When attacked: {stance}" + when(stance == character.stance, " ✓"), stance, meaning)
        for stance, meaning in STANCES.items()
        if not character.npc
    ]


def _is_stat_block(sheet: Sheet) -> bool:
    return Figure.POOL in sheet.overrides


def _has_memories(character: Character) -> bool:
    return not character.npc or any(each != Memory() for each in character.memories.values())


def _changed(label: str, now: int, usual: int) -> str:
    """Write a figure, with its usual value if a condition has changed it."""
    return f"{label} {now}" if now == usual else unbroken(f"{label} {now} (usually {usual})")


def _attributes(character: Character) -> list[str]:
    sheet, in_play = character.sheet, figures.sheet_in_play(character)
    had = [each for each in Attribute if in_play.attribute(each) > 1 or not _is_stat_block(sheet)]
    shown = [_changed(each, in_play.attribute(each), sheet.attribute(each)) for each in had]
    return [f"**{dotted(*row)}**" for row in (shown[:3], shown[3:]) if row]


def _skills(sheet: Sheet) -> str:
    def shown(skill: str, rank: int, specialization: str | None) -> str:
        return unbroken(f"{skill} {rank}") + (f" ({plain(specialization)})" if specialization else "")

    best_first = sorted(sheet.skills.items(), key=lambda item: (-item[1], item[0]))
    listed = [shown(skill, rank, sheet.specializations.get(skill)) for skill, rank in best_first]
    too_long = sum(map(len, listed)) > 1000
    return ", ".join(shown(skill, rank, None) for skill, rank in best_first) if too_long else ", ".join(listed)


def _figures(character: Character) -> str:
    sheet, standing = character.sheet, figures.of_conditions(character)
    armor = figures.armor(sheet, standing), equipment.armor_of(sheet)
    return dotted(
        f"Pool {sheet.overrides[Figure.POOL]}" if _is_stat_block(sheet) else None,
        _changed("Defense", figures.defense(sheet, standing), equipment.defense_of(sheet)),
        when(any(armor), _changed("Armor", *armor)),
        _changed("Speed", figures.speed(sheet, standing), sheet.speed),
        plain(sheet.weapon),
    )


def _belongings(sheet: Sheet, *, by_name: bool) -> list[str | None]:
    """List a sheet's gear, and its Talents if they are shown only `by_name`."""
    held = equipment.held_item(sheet)
    stowed = {name: count - (name == held) for name, count in equipment.carried(sheet).items()}
    gear = (name + when(count > 1, f" ×{count}") for name, count in stowed.items() if count)
    return [_listed("Talents", sheet.talents if by_name else ()), _listed("Gear", gear)]


def _listed(label: str, names: Iterable[str]) -> str | None:
    listed = fitted((unbroken(plain(each)) for each in names), LIST_LENGTH, ", ")
    return f"**{label}** · {listed}" if listed else None


def track_lines(character: Character, *, whole: bool = False) -> str:
    """Write a character's tracks. Unless `whole`, an NPC shows only its Vitality and those that are not 0."""
    tracks = [
        each for each in SHEET_TRACKS if whole or not character.npc or character.value(each) or each is Track.VITALITY
    ]
    counts = dotted(*(_track(character, each) for each in tracks if not each.is_gauge))
    return lines(*(_track(character, each) for each in tracks if each.is_gauge), counts)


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
        f"Resonance: {plain(character.resonance)}" if character.resonance else None,
        f"🔥 **Owes {plural(character.owed, 'Memory', 'Memories')}**" if character.owed else None,
        when(character.reacted, "Reaction used" + when(character.reaction, f": {character.reaction} is ready")),
        when(character.stance != "ask me" and not character.npc, f"When attacked: {character.stance}"),
        when(character.away and not character.npc, "💤 **Away**: nothing waits for them"),
        "**Hollow**: passed to the GM" if character.hollow else None,
    ]


def memory_lines(character: Character) -> str:
    """List the five Pillars, each with its state and any text that the reader may see."""

    def label(pillar: Pillar) -> str:
        memory = character.memory(pillar)
        if memory.burnt:
            return f"~~{pillar}~~ (burnt)"
        return f"{pillar} (Sparked)" if memory.sparked else pillar

    if any(memory.text for memory in character.memories.values()):
        return lines(*(dotted(f"**{label(each)}**", plain(character.memory(each).text)) for each in Pillar))
    return f"Memories: {', '.join(map(label, Pillar))}"
