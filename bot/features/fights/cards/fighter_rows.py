"""The fighters on a fight's card: the loop of Ticks, and a row for each."""

from bot.features.fights.cards import street
from bot.kit.text import (
    dotted,
    fitted,
    lines,
    name_of,
    plain,
    plural,
    small,
    state_text,
    unbroken,
    when,
)
from engine.actions.fights.count_view import FightView
from engine.actions.turns.fights import has_fled
from engine.records.character import Character
from engine.rules.catalog import counted
from engine.rules.combat.count import LOOP, on_loop
from engine.rules.combat.fighters import Fighter
from engine.rules.combat.guns import Gun
from engine.rules.effects.conditions import Condition
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import FALLEN, Health
from engine.text import figures
from engine.text.modifier_syntax.names import signed

ROW = 10
EMPTY, NOW, PLAYER, FOE = "⬛", "🟨", "🟦", "🟥"
BRIEF_NAME = 20


def _is_a_standing_part(fight: FightView, character: Character) -> bool:
    fighter = fight.state.fighters.get(character.number)
    return bool(fighter and fighter.part_of) and character.health not in FALLEN


def fled(fight: FightView) -> list[Character]:
    return [each for each in fight.people.values() if has_fled(each) and each.health not in FALLEN]


def how_it_fled(character: Character) -> str:
    return ", ".join(plain(each.name) for each in character.conditions if each.has(Special.OUT_OF_THE_FIGHT))


def positions(fight: FightView) -> list[tuple[int, Character]]:
    """The fighters in order, each with its position.

    Position 0 acts now, and is left out while a hidden fighter has it.
    """
    return list(enumerate(fight.order, start=1 if fight.gm_is_up else 0))


def _square(character: Character, position: int | None) -> str:
    if position == 0:
        return NOW
    return FOE if character.is_a_foe else PLAYER


def loop(fight: FightView) -> str:
    """Draw the loop of Ticks as two rows of squares."""
    squares = [EMPTY] * LOOP
    for position, each in reversed(positions(fight)):
        if not (fighter := fight.state.fighters[each.number]).held_in:
            squares[on_loop(fighter.tick)] = _square(each, position)
    return lines(
        *(small(f"{''.join(squares[start : start + ROW])} {start}–{start + ROW - 1}") for start in range(0, LOOP, ROW))
    )


def row(fight: FightView, character: Character, position: int | None) -> str:
    """A fighter's row, with all that the table knows of how they stand."""
    fighter = fight.state.fighters[character.number]
    trigger = when(told := fight.triggers.get(character.number, ""), f"“{plain(told)}”")
    states = (
        street.whereabouts(fight, character),
        when(fighter.hidden, "hidden"),
        *_absence(fight, character),
        _health(fight, character),
        fitted((unbroken(_with_its_time(fight, each)) for each in character.conditions), 90, " · "),
        *map(unbroken, _changed_figures(character)),
        when(fighter.surprised, "Surprised"),
        when(fighter.exposed, "Exposed"),
        unbroken(f"Aim +{counted('Aim', fighter.aim).value}") if fighter.aim else None,
        when(character.reacted, unbroken("Reaction used")),
        gun_text(fight.guns[character.number]) if character.number in fight.guns else None,
    )
    return dotted(f"{_square(character, position)} {_when_it_acts(fighter)}", name_of(character), trigger, *states)


def _absence(fight: FightView, character: Character) -> list[str]:
    """Mark a player's character who is Away, or has orders."""
    if character.npc:
        return []
    return [when(character.away, "Away"), when(character.number in fight.state.orders, unbroken("has orders"))]


def _when_it_acts(fighter: Fighter) -> str:
    return "Holding" if fighter.held_in else f"Tick {on_loop(fighter.tick)}"


def _with_its_time(fight: FightView, condition: Condition) -> str:
    """Name a condition, with the Ticks that it has left."""
    left = (condition.until_tick or 0) - fight.state.clock
    return plain(condition.name) + when(left > 0, f" ({plural(left, 'Tick')})")


def _changed_figures(character: Character) -> list[str]:
    """Write the Defense and Armor that conditions have changed. An NPC's are secret, so only the change is told."""
    if character.npc:
        return [f"{label} {signed(gain)}" for label, gain in figures.told_changes(character.conditions).items() if gain]
    sheet, standing = character.sheet, figures.of_conditions(character)
    both = {"Defense": figures.defense, "Armor": figures.armor}
    return [f"{label} {now}" for label, of in both.items() if (now := of(sheet, standing)) != of(sheet, ())]


def brief_name(character: Character, most: int = BRIEF_NAME) -> str:
    """Shorten a long name. The end is kept, since a copy's number is there."""
    name = character.name
    return f"{name[: most - 5]}…{name[-4:]}" if len(name) > most else name


def briefly(fight: FightView, character: Character) -> str:
    """A fighter's row with only their Tick and name."""
    name = brief_name(character)
    acts = _when_it_acts(fight.state.fighters[character.number])
    return dotted(acts, plain(name), street.whereabouts(fight, character, briefly=True), *_absence(fight, character))


def _health(fight: FightView, character: Character) -> str | None:
    if character.health is Health.DOWNED and not character.npc:
        return f"Downed, {'bleeding' if character.number in fight.bleeding else 'stable'}"
    return state_text(character)


def gun_text(gun: Gun) -> str:
    """Write a gun with its rounds: `Peacemaker 4/6, jammed`."""
    return unbroken(plain(gun.name) + when(gun.capacity, f" {gun.left}/{gun.capacity}")) + when(gun.jammed, ", jammed")


def of_those_with_no_turns(fight: FightView) -> list[str]:
    """A row each for the parts of foes, the Downed, the dead and the fled. One with nobody in it is empty."""
    rows = []
    parts = [dotted(name_of(each), each.health) for each in fight.people.values() if _is_a_standing_part(fight, each)]
    rows.append(when(parts, f"{FOE} No turns: {fitted(parts, 200, ', ')}"))
    for health in FALLEN:
        out = [each for each in fight.people.values() if each.health is health and each not in fight.order]
        out = [each for each in out if each.size is None]  # A Horde that is gone may only have broken up.
        rows.append(when(out, f"{health}: {fitted(map(name_of, out), 300, ', ')}"))
    gone = [f"{name_of(each)} ({how_it_fled(each)})" for each in fled(fight)]
    rows.append(when(gone, f"Out of the fight: {fitted(gone, 300, ', ')}"))
    return rows
