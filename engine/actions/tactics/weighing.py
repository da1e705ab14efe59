"""Weigh each of a fighter's ways to act against the fight as it stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.actions.attacks import guns, positions
from engine.actions.effects import dispelling, talent_costs
from engine.actions.effects.ground import speeds
from engine.actions.effects.situations import Situation
from engine.actions.tactics import closing, knowledge, repertoires
from engine.actions.tactics.choices import Choice, Deed, Plain, Strike, Use
from engine.actions.tactics.closing import Approach
from engine.actions.tactics.prospects import Prospect
from engine.actions.tactics.repertoires import Way
from engine.actions.tactics.worth import ACTIONS_AHEAD, AN_ACTION
from engine.actions.turns import street
from engine.actions.turns.fights import MOST_FIGHTERS, ActiveFight
from engine.actions.turns.room import places_taken
from engine.records.character import Character
from engine.rules.combat.count import CHARGE, CLEAR_A_JAM, DRAW, MANUAL_RELOAD, TEMPOS
from engine.rules.combat.distances import ARMS_LENGTH, ENDS_OF_BANDS, band_at
from engine.rules.combat.guns import Gun
from engine.rules.combat.ranges import Band, bands_of
from engine.rules.effects import tags
from engine.rules.effects.areas import metres_of
from engine.rules.effects.moments import Special
from engine.rules.effects.rule import Rule
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import FALLEN, Health, Track, maximum
from engine.values import cached_property

HAMPERED = 0.7  # the share of a shot's worth that is left when it is Engaged, or fired into melee
RESTLESS = 0.8  # the share of a turn's worth that counts if it takes a move, so that nobody moves for a trifle
_STRAIN_TO_SPARE = 2  # A failed channeling, or the Talent itself, may add more.
_LUCK = 0.01
_ROOM_FOR_HELP = 10
_CHARGE_TEMPO = TEMPOS[CHARGE]


class Weighed(NamedTuple):
    """A choice, with what it is worth for each Tick that it takes."""

    score: float
    choice: Choice


class Outlook:
    """A fight as the fighter who is up sees it. The hidden are no part of it."""

    def __init__(self, fight: ActiveFight, character: Character) -> None:
        self.fight, self.table, self.me = fight, fight.table, character
        self.is_on_a_line = fight.state.distance is not None
        self.own = repertoires.of(fight.table, character)
        in_sight = knowledge.worth_a_thought(fight)
        self.friends = [
            each for each in in_sight if each.is_a_foe == character.is_a_foe and each.health is not Health.DEAD
        ]
        self.enemies = [each for each in in_sight if each.is_a_foe != character.is_a_foe and each.health not in FALLEN]
        if self.enemies:
            self.enemies = knowledge.in_order_of_choice(fight, character, self.enemies)
        self.hopes_for_luck = False  # A plain attack that could do no harm then counts for a little.
        self._strangers: dict[int, bool] = {}
        self._in_melee: dict[object, bool] = {}

    @cached_property
    def speed(self) -> int:
        is_rooted = any(each.has(Special.CANNOT_MOVE) or each.held_by for each in self.me.conditions)
        return 0 if is_rooted or not self.is_on_a_line else speeds.of(self.table, self.me)

    @cached_property
    def _is_engaged(self) -> bool:
        return bool(street.engaging(self.fight, self.me))

    @cached_property
    def _wants_help(self) -> bool:
        """Whether a side is no larger than the other, counting those on their way, and the fight has room for more."""
        fighters = self.fight.state.fighters
        ours = sum(each.health not in FALLEN for each in self.friends) + sum(
            each.on_its_way for each in fighters.values()
        )
        return ours <= len(self.enemies) and (
            places_taken(self.fight, self.fight.people.values()) + _ROOM_FOR_HELP <= MOST_FIGHTERS
        )

    def approach(self, target: Character, wanted: int, *, may_charge: bool = False) -> Approach | None:
        """Find the quickest way to within so many metres of someone."""
        gap = street.apart(self.fight, self.me, target) if self.is_on_a_line else 0
        if gap <= wanted:
            return Approach(gap)
        may_shift = not (self.fight.fighter(self.me).shifted or speeds.free_move(self.me))
        return closing.approach(target, gap, wanted, self.speed, may_shift=may_shift, may_charge=may_charge)

    def weigh(self, way: Way) -> Weighed | None:
        """Find the best use of one way to act. Returns None if it cannot be used, or would do no good."""
        if way.talent and not self._can_afford(way):
            return None
        gun = guns.gun(self.fight, self.me, way.weapon) if way.weapon and way.counts_rounds else None
        if gun and (gun.jammed or gun.is_empty) and (way.must_be_drawn or way.talent):
            return None
        best = None
        for target in self.enemies if way.aim == "foes" else self.friends if way.aim == "friends" else [self.me]:
            found, is_at_hand = self._against(way, target, gun)
            if found and (best is None or found.score > best.score):
                best = found
            if found and is_at_hand and way.aim == "foes":  # The order of choice stands, among those in reach.
                return found
        return best

    def _can_afford(self, way: Way) -> bool:
        """Whether a Talent can be paid for without being Depleted or coming to a Break."""
        me, talent = self.me, way.talent
        assert talent
        if me.mettle < talent.mettle or talent_costs.uses_left(me, talent) == 0:
            return False
        if talent.is_channeled and (me.owed or dispelling.why_silenced(self.table, me, talent)):
            return False
        spare = {Track.STRAIN: _STRAIN_TO_SPARE, Track.EROSION: 1}
        return all(
            me.value(track) + cost + spare[track] <= maximum(track, me.sheet)
            for track, cost in way.costs.items()
            if track in spare
        )

    def _prospect(self, way: Way, target: Character, band: Band | None) -> Prospect | None:
        blind = False
        if target.npc and not self.me.npc:
            if target.number not in self._strangers:
                self._strangers[target.number] = knowledge.is_a_stranger(self.fight, target, self.friends)
            blind = self._strangers[target.number]
        return repertoires.prospect(self.table, way, self.own, repertoires.of(self.table, target), band, blind=blind)

    def _against(self, way: Way, target: Character, gun: Gun | None) -> tuple[Weighed | None, bool]:
        """Weigh a way to act on one target from each place worth trying. Says too if it can be done in this turn."""
        best, is_at_hand = None, False
        for found, route in self._routes(way, target):
            if gun and gun.left is not None and 0 < gun.left < found.rounds:
                continue
            targets, gained = self._caught(way, found, target, route)
            gained = gained * self._share_left(way, target, route) - way.price
            if self.hopes_for_luck and way.weapon and not way.talent:
                gained = max(gained, _LUCK * (way.weapon.rating + 1))
            score = gained / _ticks_for_each(way, found, route, gun) * (RESTLESS if route.move else 1)
            if gained > 0 and (best is None or score > best.score):
                best, is_at_hand = Weighed(score, _choice(way, targets, route, gun)), not route.ticks
        return best, is_at_hand

    def _routes(self, way: Way, target: Character) -> Iterator[tuple[Prospect, Approach]]:
        """Yield the prospect from where the fighter stands and from each nearer range band, with the way there."""
        if not self.is_on_a_line or target is self.me:
            if found := self._prospect(way, target, None):
                yield found, Approach(0)
            return
        gap, weapon = street.apart(self.fight, self.me, target), way.weapon
        is_melee = weapon is not None and weapon.skill is not Skill.BALLISTICS
        here = (None, band_at(gap))
        for band in reversed(way.bands):
            is_here = band in here
            # Nobody walks into arm's length to shoot, nor breaks off a fight that they are in.
            is_worth_a_move = band is None or (gap > ENDS_OF_BANDS[band] and (is_melee or band is not Band.POINT_BLANK))
            if (is_here or is_worth_a_move) and (found := self._prospect(way, target, band)):
                wanted = min(found.reach, ENDS_OF_BANDS[band]) if band else found.reach
                if gap > wanted and (
                    self._is_engaged or (band and wanted < ENDS_OF_BANDS[band] and band_at(wanted) != band)
                ):
                    continue
                may_charge = is_melee and weapon is not None and band in bands_of(weapon) and not way.talent
                route = self.approach(target, wanted, may_charge=may_charge)
                if route and route.gap <= max(wanted, 0):
                    yield found, route

    def _share_left(self, way: Way, target: Character, route: Approach) -> float:
        """Return how much of a shot's worth is left by those who stand beside its maker and its target."""
        if not (self.is_on_a_line and way.weapon and way.weapon.skill is Skill.BALLISTICS):
            return 1
        key = target.number, way.weapon.kind
        if key not in self._in_melee:
            self._in_melee[key] = bool(positions.in_the_way(self.table, self.me, target, way.weapon))
        return HAMPERED ** (self._in_melee[key] + (self._is_engaged or route.gap <= ARMS_LENGTH))

    def _caught(self, way: Way, found: Prospect, target: Character, route: Approach) -> tuple[list[Character], float]:
        """List whom to name for an action that is aimed at this target, with what it would all be worth."""
        gained = self._worth(way, found, target, with_its_own=True)
        if way.aim == "self" or (found.targets == 1 and not found.area) or gained <= 0:
            return [] if way.aim == "self" else [target], gained
        targets, band = [target], band_at(route.gap) if self.is_on_a_line and way.weapon else None
        for other in self._others_in_reach(way, found, target, route):
            theirs = self._prospect(way, other, band) or found
            more = self._worth(way, theirs, other, with_its_own=False)
            if len(targets) < found.targets and (more > 0 or (found.area and self.is_on_a_line)):
                targets.append(other)
                gained += more
        if found.area and self.is_on_a_line:  # The real action works out whom it catches.
            return [target] if found.area.is_aimed or way.weapon else [], gained
        return targets, gained

    def _others_in_reach(self, way: Way, found: Prospect, target: Character, route: Approach) -> list[Character]:
        """List who else an action could take in. On a line, an area has no regard for sides unless it says so."""
        side = self.enemies if way.aim == "foes" else self.friends
        area, me = found.area, self.me
        if area:
            everyone = [*self.enemies, *self.friends] if self.is_on_a_line else side
            side = [
                each for each in everyone if area.takes(is_the_user=each is me, is_an_ally=each.is_a_foe == me.is_a_foe)
            ]
        others = [each for each in side if each is not target]
        if not self.is_on_a_line:  # Nobody is taken to stand shoulder to shoulder.
            return others if area is None or metres_of(area.within) > ARMS_LENGTH else []
        places = {number: each.place for number, each in self.fight.state.fighters.items()}
        mark = places[target.number]
        here = mark + (route.gap if places[me.number] > mark else -route.gap)
        if area:
            return [each for each in others if area.covers(places[each.number], user=here, target=mark)]
        reach = min(found.reach, ENDS_OF_BANDS[band_at(route.gap)]) if way.weapon else found.reach
        return [each for each in others if abs(places[each.number] - here) <= reach]

    def _worth(self, way: Way, found: Prospect, target: Character, *, with_its_own: bool) -> float:
        """Add up what an action would do to a target as they stand, and with `with_its_own` to its user."""
        me, total = self.me, 0.0
        if (
            way.talent
            and way.talent.rank
            and any(way.talent.rank <= each.standing("ward") for each in target.conditions)
        ):
            return 0
        for kind, worth, name, is_on_the_user, rule in found.gains:
            who = me if is_on_the_user else target
            if is_on_the_user and not with_its_own:
                continue
            if rule and not self._could_act(rule, target):
                continue
            if kind == "heals":
                worth = _healing(who, worth)
            elif kind == "brings":
                worth *= self._wants_help
            elif kind != "always" and ((who.condition(name) is None) != (kind == "gives") or who.health in FALLEN):
                continue
            total += worth if who.is_a_foe == me.is_a_foe else -worth
        return total

    def _could_act(self, rule: Rule, target: Character) -> bool:
        """Whether a rule's tags could hold now, as far as this side knows."""
        situation = Situation(self.table, self.me, other=target, blind=not self.me.npc)
        return (
            rule.holds(situation.judge) is not False
            and tags.hold(rule.those, situation.of_the_other().judge) is not False
        )


def _healing(patient: Character, amount: float) -> float:
    """Weigh some healing. It is not worth a turn before the patient is Wounded, and is worth most if it raises them."""
    if patient.health is None:
        return 0
    is_raised = patient.vitality <= 0 < patient.vitality + amount
    return min(amount, patient.sheet.vitality - patient.vitality) + 2 * AN_ACTION * is_raised


def _ticks_for_each(way: Way, found: Prospect, route: Approach, gun: Gun | None) -> float:
    """Work out an action's time. What readies it, such as a Draw, is spread over the few that it would serve."""
    readying: float = route.ticks + TEMPOS[DRAW] * way.must_be_drawn
    if route.move and route.move.action == CHARGE:
        readying += max(_CHARGE_TEMPO - found.tempo, 0)
    serves = ACTIONS_AHEAD if way.weapon else 1
    if gun and (gun.jammed or gun.is_empty):
        readying += TEMPOS[CLEAR_A_JAM] if gun.jammed else gun.reload_tempo(TEMPOS[MANUAL_RELOAD])
        serves = min(serves, gun.capacity or serves)
    if gun and gun.capacity and found.rounds > 1:
        readying += serves * gun.reload_tempo(TEMPOS[MANUAL_RELOAD]) * (found.rounds - 1) / gun.capacity
    return max(found.tempo, 1) + readying / serves


def _choice(way: Way, targets: Sequence[Character], route: Approach, gun: Gun | None) -> Choice:
    """Return the first step toward using a way to act: a move, seeing to the gun, or the action itself."""
    if route.ticks and route.move:
        return Choice(route.move)
    if gun and (gun.jammed or gun.is_empty):
        return Choice(Plain(CLEAR_A_JAM if gun.jammed else MANUAL_RELOAD))
    deed: Deed
    if way.weapon:
        deed = Strike(targets, way.weapon, way.talent)
    else:
        assert way.talent
        deed = Use(way.talent, targets, way.option)
    return Choice(deed, route.move)
