"""The modifiers and Talents that fit an attack."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine import limits
from engine.actions.attacks import psionic_shots
from engine.actions.effects import boosts, rule_sources, supplies, talent_costs
from engine.actions.effects.situations import Situation
from engine.actions.rolls import several_targets
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.catalog import CATALOG, priced
from engine.rules.checks import skill_check
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon, attack_tempo
from engine.rules.editions import Edition
from engine.rules.effects.targets import most_named
from engine.rules.sheets.claims import KINDS_OF_DAMAGE
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Talent
from engine.rules.sheets.tracks import Track
from engine.table.table import Table
from engine.text.modifier_lists import FREE, has, without
from engine.text.modifier_syntax.names import effect

QUICK_SHOT, CALLED_SHOT = STYLES = ("Quick Shot", "Called Shot")
_WITH_A_GUN = ("Braced", "Light Cover", "Hard Cover", "Engaged", "Firing into Melee", "Moving Mount")
_UP_CLOSE = ("Flanking", "Higher Ground", "Difficult Terrain")
_CHANNELING = ("Bonded Focus", "No Focus", "Thin Place")
_ANY_ATTACK = ("Unaware", "Off-hand", "Dim Light", "Darkness", "Large", "Small")


@dataclass(frozen=True)
class Offer:
    """A modifier or a Talent on the attack panel, and whether it is picked."""

    name: str
    figures: str
    taken: bool
    why_not: str | None = None
    is_a_shot: bool = False
    is_gear: bool = False


@dataclass(frozen=True)
class Offers:
    """Lists what the panel offers for one attacker, weapon and shot. `mods` is what is picked now."""

    table: Table
    attacker: Character
    weapon: Weapon
    shot: str
    mods: str
    target: Character | None = None
    band: Band | None = None

    @property
    def skill(self) -> Skill:
        """The skill that the attack rolls."""
        return Skill.CHANNEL if self.shot else self.weapon.skill

    def styles(self) -> list[Offer]:
        """Offer a Called Shot, and a Quick Shot where it saves time."""
        saves = is_a_gun(self.weapon) and attack_tempo(self.weapon, [CATALOG[QUICK_SHOT]]) < self.weapon.tempo
        names = [each for each in STYLES if saves or each == CALLED_SHOT or has(self.mods, each)]
        return [Offer(each, effect(CATALOG[each]), has(self.mods, each)) for each in names]

    def modifiers(self, edition: Edition, *, in_the_count: bool) -> list[Offer]:
        """Offer the modifiers that fit this attack.

        Aim is left out in a fight, where it is an action and adds itself.
        """
        aim = ["Aim"] if is_a_gun(self.weapon) and not in_the_count else []
        found = {name: effect(priced(CATALOG[name], edition)) for name in (*aim, *self._situations())}
        if specialization := self.attacker.sheet.specializations.get(self.skill):
            found = {"Specialization": f"{effect(CATALOG['Specialization'])}, for {specialization}"} | found
        return [
            Offer(name, figures, has(self.mods, name)) for name, figures in (found | dict.fromkeys(FREE, "")).items()
        ]

    def kinds(self) -> list[Offer]:
        """Offer each kind of damage that an attack can be said to be. They are the same whoever its target is."""
        return [Offer(name, "", has(self.mods, name)) for name in KINDS_OF_DAMAGE]

    def talents(self) -> list[Offer]:
        """Offer the attacker's psionic shots, and their boosts that fit this attack."""
        fired = psionic_shots.owned(self.table, self.attacker).values() if is_a_gun(self.weapon) else ()
        # One that was picked for another target stays on offer, so that it can be dropped.
        picked = (name for name in boosts.owned(self.table, self.attacker) if has(self.mods, name))
        names = dict.fromkeys(
            (*boosts.offered(self._situation), *(name for name in picked if name not in KINDS_OF_DAMAGE))
        )
        return [*map(self._shot, fired), *map(self._boost, names)]

    def most_targets(self) -> int:
        """Return how many targets the attack takes, with this weapon and the Talents that are picked."""
        picked = (each for name, each in boosts.owned(self.table, self.attacker).items() if has(self.mods, name))
        fired = [rule for each in picked for rule in boosts.rules_of(self._situation, each)]
        count = several_targets.targets_of([*fired, *rule_sources.on_a_roll(self._situation)])
        return min(max(most_named(self.table.book.talent(self.shot).targets), count), limits.TARGETS)

    def less_misfits(self) -> str:
        """Return the picked modifiers, less those that belong to another kind of attack."""
        owned = boosts.owned(self.table, self.attacker)
        fitting = {*self._situations(), *(name for name, each in owned.items() if boosts.fits(self._situation, each))}
        picked_for_a_kind = (*_WITH_A_GUN, *_UP_CLOSE, *_CHANNELING, *owned)
        if QUICK_SHOT in (each.name for each in replace(self, mods="").styles()):
            fitting.add(QUICK_SHOT)
        if self.skill in self.attacker.sheet.specializations:
            fitting.add("Specialization")
        return without(self.mods, {*picked_for_a_kind, QUICK_SHOT, "Specialization"} - fitting)

    def _situations(self) -> tuple[str, ...]:
        """List the situational modifiers that go with this weapon and shot."""
        by_weapon = _WITH_A_GUN if is_a_gun(self.weapon) else _UP_CLOSE
        return (*(_CHANNELING if self.shot else ()), *by_weapon, *_ANY_ATTACK)

    @property
    def _situation(self) -> Situation:
        check, blind = skill_check(self.skill), not self.table.is_gm
        return Situation(self.table, self.attacker, check, self.weapon, self.band, self.target, blind=blind)

    def _boost(self, name: str) -> Offer:
        """Offer a Talent's boost, with its price and any reason that it cannot be paid."""
        talent = self.table.book.talent(name)
        figures = boosts.gain(self._situation, talent) + supplies.what_is_left(self.table, self.attacker, name)
        if talent_costs.is_paid_ahead(self.attacker, talent):
            figures += ", already paid for"
        elif talent.mettle:
            figures += f", for {talent.mettle} Mettle"
        why_not = why_refused(lambda: talent_costs.require_boosts(self.table, self.attacker, [name]))
        return Offer(
            talent.name, figures, has(self.mods, talent.name), why_not, is_gear=bool(self.table.book.gear(name))
        )

    def _shot(self, talent: Talent) -> Offer:
        """Offer a psionic shot, with its price or the reason that it cannot be channeled."""
        taken = talent.name == self.shot
        try:
            channeling = psionic_shots.channeling_of(self.table, self.attacker, talent, None)
        except Refusal as refusal:
            return Offer(talent.name, "", taken, str(refusal), is_a_shot=True)
        track, amount = talent_costs.rank_cost(self.table, self.attacker, talent.rank, resonant=channeling.resonant)
        price = "a Memory" if track is Track.OWED else f"{amount} {track.label}"
        return Offer(talent.name, f"A Rank {talent.rank} shot, for {price}", taken, is_a_shot=True)


def why_refused(check: Callable[[], object]) -> str | None:
    """Call a function, and return the text of its refusal, or None if it does not refuse."""
    try:
        check()
    except Refusal as refusal:
        return str(refusal)
    return None
