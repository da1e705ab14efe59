"""What each side knows, and so whom it goes for. Foes know what the GM does, and the party only what it saw."""

from collections import Counter
from collections.abc import Sequence

from engine.actions.turns.fights import ActiveFight, has_fled
from engine.records.character import Character
from engine.records.purposes import Attack
from engine.rules.sheets.tracks import FALLEN
from engine.store.log import history
from engine.store.mapping import ENTRIES

ROLLS_REMEMBERED = 200


def worth_a_thought(fight: ActiveFight) -> list[Character]:
    """List the fighters in sight who have not fled. Of a foe's parts only a shield counts, in its place."""
    fighters = fight.state.fighters
    in_sight = {number: each for number, each in fight.in_sight.items() if not (each.conditions and has_fled(each))}
    if not (parts := [number for number in in_sight if fighters[number].part_of]):
        return list(in_sight.values())
    whole = (each for each in parts if fighters[each].shields and in_sight[each].health not in FALLEN)
    shields = {each for each in whole if not fight.is_gone_with_its_owner(in_sight[each])}
    passed_over = {*parts, *(fighters[each].part_of for each in shields)} - shields
    return [each for number, each in in_sight.items() if number not in passed_over]


def is_a_stranger(fight: ActiveFight, foe: Character, party: Sequence[Character]) -> bool:
    """Whether the party has yet to see a hit on this foe, and so knows nothing of its armour and defences."""
    if foe.vitality < foe.sheet.vitality:
        return False
    attacks = (fight.table.rows.get(ENTRIES, fight.fighter(each).last_attack or None) for each in party)
    return not any(
        each and each.kind == "roll" and each.roll.success and foe.number in each.roll.others for each in attacks
    )


def in_order_of_choice(fight: ActiveFight, character: Character, enemies: Sequence[Character]) -> list[Character]:
    """Sort a fighter's standing enemies, the one that they would most like to attack first.

    The party takes the Wounded, and then whoever it has hurt most. A foe keeps to whoever it holds, or else draws
    lots. Those come from the Tick and the initiative rolls, so choosing throws no dice and an undo changes no mind.
    """
    if not character.is_a_foe:
        return sorted(enemies, key=_weakest_first)
    fighters = fight.state.fighters
    luck = hash(
        (fighters[character.number].tick, character.number, *(fighters[each.number].margin for each in enemies))
    )
    first = (luck >> 8) % len(enemies)
    held = [number for each in character.conditions for number in each.held_by]
    drawn = [*enemies[first:], *enemies[:first]]
    return sorted(drawn, key=lambda each: each.number not in held) if held else drawn


def weakest_by_sight(fight: ActiveFight) -> list[Character]:
    """List the standing foes in sight: the Wounded first, and then by the damage that the table saw attacks deal.

    It never reads their Vitality, which a GM may have changed in secret.
    """
    seen: Counter[int] = Counter()
    for entry in history.latest_rolls_on(fight.table.rows, fight.board.number, ROLLS_REMEMBERED):
        if entry.audience == "all" and isinstance(entry.roll.purpose, Attack):
            for strike in entry.roll.strikes:
                seen[strike.attack.victim] += strike.damage
    foes = (each for each in worth_a_thought(fight) if each.is_a_foe and each.health not in FALLEN)
    return sorted(foes, key=lambda each: (each.health is None, -seen[each.number], each.name))


def _weakest_first(foe: Character) -> tuple[bool, int, int]:
    return foe.health is None, foe.vitality - foe.sheet.vitality, foe.number
