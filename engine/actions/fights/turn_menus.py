"""What a fighter could draw, treat or Intimidate this turn, and whom a medic could treat between fights."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.actions.attacks import guns
from engine.actions.effects.ground import reaching
from engine.actions.fights import rousing, treating
from engine.actions.scenes import scenes
from engine.actions.turns import turns
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.combat.count import INTIMIDATE
from engine.rules.combat.distances import ARMS_LENGTH
from engine.rules.sheets.tracks import Health
from engine.store import roster
from engine.table.permissions import OWNER, query
from engine.table.table import Table
from engine.text.gear import equipment


@dataclass(frozen=True)
class Rack:
    """The weapons that a fighter could draw on this Tick."""

    owner: Character
    tick: int
    names: list[str]


@query(OWNER)
def rack(table: Table, number: int, tick: int) -> Rack:
    """List the weapons that a fighter could draw this turn, with Unarmed if they hold one to put away."""
    owner = turns.acting(table, number, tick)
    has_a_spare = guns.has_a_spare(turns.check_turn(table, owner), owner)
    held = equipment.held_item(owner.sheet)
    names = [each for each in equipment.weapons(owner.sheet) if each != held or has_a_spare]
    if not (names or held):
        raise Refusal(f"{owner.name} carries no weapon. Add one with /gear add.")
    return Rack(owner, tick, [*names, UNARMED.name] if held else names)


class Need(NamedTuple):
    patient: Character
    care: str
    tn: int


@dataclass(frozen=True)
class Ward:
    """The treatments that a medic could give."""

    medic: Character
    tick: int | None  # None: outside a fight
    needs: list[Need]


@query(OWNER)
def ward(table: Table, number: int, tick: int | None) -> Ward:
    """List what a medic could treat now, on their own side first. An unhurt foe is left out.

    Outside a fight, the patients are this channel's cast and the players' characters.
    """
    medic = turns.acting(table, number, tick)
    if fight := turns.check_turn(table, medic):
        tick, fighters = fight.fighter(medic).tick, fight.known.values()
        around = [each for each in fighters if each.is_a_foe == medic.is_a_foe or each.health or each.conditions]
    else:
        at_hand = *(scenes.cast_in(table, table.actor.channel_id) or ()), *roster.party(table.rows)
        around = treating.outside_a_fight(table, {each.number: each for each in at_hand}.values())
    patients = sorted(around, key=lambda each: (each.is_a_foe != medic.is_a_foe, each.health is not Health.DOWNED))
    needs = [
        Need(each, care, treating.tn_shown(table, medic, each, care))
        for each in patients
        for care in treating.needs(table, each, medic)
    ]
    if not needs:
        raise Refusal(f"Nobody {'in this fight' if fight else 'here'} needs treatment.")
    near = [each for each in needs if reaching.is_in_reach(table, medic, each.patient, ARMS_LENGTH)]
    if table.is_gm:  # who can overrule the distance
        return Ward(medic, tick, [*near, *(each for each in needs if each not in near)])
    if not near:
        reason = reaching.why_too_far(table, medic, "treatment", ARMS_LENGTH, needs[0].patient)
        raise Refusal(f"Nobody in reach needs treatment. {reason} Move closer.")
    return Ward(medic, tick, near)


@dataclass(frozen=True)
class Marks:
    """Those whom a fighter could Intimidate on this Tick."""

    actor: Character
    tick: int
    targets: list[Character]


@query(OWNER)
def marks(table: Table, number: int, tick: int) -> Marks:
    """List whom a fighter could Intimidate this turn."""
    actor = turns.acting(table, number, tick)
    fight = turns.check_turn(table, actor, INTIMIDATE)
    assert fight
    if not (targets := rousing.to_intimidate(fight, actor)):
        raise Refusal(f"There is no NPC in sight to {INTIMIDATE}.")
    return Marks(actor, tick, targets)
