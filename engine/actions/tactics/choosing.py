"""Choose what a fighter does with a turn. Choosing changes nothing and throws no dice."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from engine.actions.attacks import attack_actions, positions
from engine.actions.fights import morale, strides, treating
from engine.actions.tactics import prospects, worth
from engine.actions.tactics.choices import CheckMorale, Choice, Move, Plain, Strike, Treat
from engine.actions.tactics.weighing import Outlook, Weighed
from engine.actions.turns import fights, street
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.records.purposes import FIRST_AID
from engine.rules.checks import skill_check
from engine.rules.combat.count import BREAK_FREE, RUSH, STABILIZE, TEMPOS, WAIT
from engine.rules.combat.distances import ARMS_LENGTH, LONGEST
from engine.rules.combat.moves import Way
from engine.rules.effects.moments import Special
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import FALLEN, Health

STAND_UP, RECOVER = "Stand Up", "Recover"
LAST_TURNS = 3  # A friend is Stabilized once they have no more than so many to live.
USUAL_GRIP = 12
_WAITING = Choice(Plain(WAIT))


def choose(fight: ActiveFight, character: Character) -> Choice:
    """Pick what does a fighter's side the most good for each Tick that it takes."""
    if character.health in FALLEN:
        return _WAITING
    if character.is_a_foe and (owed := morale.due(fight)):
        return Choice(CheckMorale(owed))
    outlook = Outlook(fight, character)
    if character.conditions and (forced := _forced(outlook)):
        return forced
    best = _best(
        (*map(outlook.weigh, outlook.own.ways), *_recoveries(outlook), *_escapes(outlook), *_treatments(outlook))
    )
    return best.choice if best else _for_want_of_better(outlook)


def next_up(fight: ActiveFight) -> tuple[Character, Choice]:
    """Return who acts next when the tactics play both sides, and how: a free attack, or else the turn that has come."""
    up = fight.up
    assert up
    return free_attack(fight) or (up, choose(fight, up))


def free_attack(fight: ActiveFight, *, npc: bool | None = None) -> tuple[Character, Choice] | None:
    """Return a fighter who has an opening and can pay to take it, with that attack. `npc` picks NPCs or players."""
    talent = positions.free_attack(fight.table.book) if fight.state.openings else None
    if talent is None:
        return None
    openings, people = street.openings(fight), fight.people
    for attacker in sorted((people[each] for each in openings), key=lambda each: each.npc):
        target = openings[attacker.number]
        if npc in (None, attacker.npc) and attacker.mettle >= talent.mettle:
            return attacker, Choice(Strike([people[target]], attack_actions.weapon_for_an_opening(attacker), talent))
    return None


def _forced(outlook: Outlook) -> Choice | None:
    """Return the turn that a fighter's conditions leave no doubt about, if they do."""
    me = outlook.me
    if any(each.has(Special.HELPLESS) or each.has(Special.ONLY_WAITS) for each in me.conditions):
        return _WAITING
    if fear := next((each for each in me.conditions if each.has(Special.FLEES)), None):
        known = outlook.fight.in_sight
        threat = known.get(fear.by or 0) or next(iter(strides.nearest(outlook.fight, me)), None)
        has_room = abs(outlook.fight.fighter(me).place) < LONGEST
        return (
            Choice(Move(RUSH, threat, Way.AWAY))
            if threat and threat is not me and outlook.speed and has_room
            else _WAITING
        )
    is_rooted = me.has(Special.CANNOT_MOVE)
    if not is_rooted and any(STAND_UP in each.ended_by and each.hinders for each in me.conditions):
        return Choice(Plain(STAND_UP))
    return None


def _recoveries(outlook: Outlook) -> Iterator[Weighed]:
    if ended := [each.name for each in outlook.me.conditions if RECOVER in each.ended_by]:
        weights = worth.of_the_books_conditions(outlook.table.book)
        if (relief := -sum(weights.get(name, 0) for name in ended)) > 0:
            yield Weighed(relief / TEMPOS[RECOVER], Choice(Plain(RECOVER)))


def _escapes(outlook: Outlook) -> Iterator[Weighed]:
    """Weigh breaking out of an enemy's hold, which is taken to do harm each turn. One who grapples keeps hold."""
    me, table = outlook.me, outlook.table
    if any(each.held_by for each in me.conditions) and not outlook.own.grapples:
        chance = prospects.chance_of(table, me, skill_check(Skill.BRAWL), USUAL_GRIP)
        yield Weighed(chance * worth.AN_ACTION * worth.ACTIONS_AHEAD / TEMPOS[BREAK_FREE], Choice(Plain(BREAK_FREE)))


def _treatments(outlook: Outlook) -> Iterator[Weighed]:
    """Weigh the Medicine that would raise a friend or keep one from dying soon. Foes leave their fallen lying."""
    fight, table, me = outlook.fight, outlook.table, outlook.me
    for patient in () if me.is_a_foe else outlook.friends:
        if patient.health is None or not fights.bleeds_out(patient, fight.fighter(patient)):
            continue
        care = STABILIZE if patient.vitality - patient.sheet.dead_at <= LAST_TURNS else None
        if patient.health is Health.DOWNED and not patient.vitality and FIRST_AID not in patient.uses:
            care = FIRST_AID
        if care and (route := outlook.approach(patient, ARMS_LENGTH)):
            chance = prospects.chance_of(
                table, me, skill_check(Skill.MEDICINE), treating.tn_of(table.book, patient, care)
            )
            choice = Choice(route.move) if route.ticks and route.move else Choice(Treat(patient, care), route.move)
            yield Weighed(chance * worth.AN_ACTION * worth.ACTIONS_AHEAD / (TEMPOS[STABILIZE] + route.ticks), choice)


def _for_want_of_better(outlook: Outlook) -> Choice:
    """Return a turn for a fighter who can do nobody any harm. They attack all the same, in hope of a Critical."""
    outlook.hopes_for_luck = True
    if best := _best(map(outlook.weigh, outlook.own.ways)):
        return best.choice._replace(stuck="has no way to do anyone harm")
    return Choice(Plain(RECOVER))  # A Wait would start a turn on every Tick, with all that a turn brings.


def _best(weighed: Iterable[Weighed | None]) -> Weighed | None:
    return max(filter(None, weighed), key=attrgetter("score"), default=None)
