"""How an attack's damage came about, and what else it did."""

from collections.abc import Iterable, Iterator

from bot.features.why.cards.wording import is_veiled, names, start, term, terms, times, total, who
from bot.kit.sums import ALL_ARMOR
from bot.kit.text import plain, plural, small, when
from engine.actions.why.explaining import Explained
from engine.records.roll import Roll
from engine.rules.combat import hordes, strays
from engine.rules.combat.damage import Damage
from engine.rules.combat.guns import JAMS_UP_TO
from engine.rules.combat.weapons import GRIEVOUS_DAMAGE
from engine.rules.dice import SIDES
from engine.rules.editions import Benefit
from engine.rules.effects.firing import Fired, figures
from engine.rules.effects.moments import Special

Lines = Iterator[str]


def of_an_attack(view: Explained) -> Lines:
    """Yield what the attack did to the chosen target, to an ally in the way, and to the gun."""
    strike = view.strike
    attack = strike.attack
    if attack.interceptor:
        how = "It is turned back on" if attack.target in strike.reflected else "It is Intercepted by"
        yield f"{how} {who(view, attack.victim)}, whose own Armor counts."
    if strike.hit:
        yield from _hit(view, strike, strike.hit)
    elif not strike.success:
        yield f"It misses {who(view, attack.target)}."
    yield when(strike.suppresses, "In a gritty fight, a near miss with a gun leaves its target Suppressed.")
    if strike.would_hold:
        yield "It takes hold: both are Grappled." if strike.holds else f"{who(view, attack.victim)} can't be Grappled."
    yield from _stray(view)
    yield from _jam(view.roll)


def _hit(view: Explained, strike: Roll, hit: Damage) -> Lines:
    attack = strike.attack
    for each in (each for each in hit.met if each.rule.do.miss and attack.miss_face):
        outcome = "it misses after all" if (attack.miss_face or 0) <= each.rule.do.miss else "it connects"
        yield f"{plain(each.source)} foils a hit on a d{SIDES} of {each.rule.do.miss} or less."
        yield f"That die shows {attack.miss_face}, so {outcome}."
    if attack.horde and hit.total:
        yield from _kills(view, strike, hit)
        return
    yield from _damage(view, strike, hit)
    if attack.horde:
        yield "A hit that could not hurt one of a Horde kills none."
    elif strike.subdues:
        yield f"{_having(strike.fired, Special.SUBDUES)} deals it as Strain, and leaves no wound."
    elif strike.is_grievous and attack.wound_face:
        yield from _wound(view, strike)


def _having(fired: Iterable[Fired], *specials: Special) -> str:
    return names(each.source for each in fired if not each.left_out and set(specials) & set(each.rule.do.special))


def _damage(view: Explained, strike: Roll, hit: Damage) -> Lines:
    attack, rules = strike.attack, (*hit.rules, *hit.met)
    yield start(attack.weapon.rating, f"{plain(attack.weapon.name)}, the weapon")
    if hit.rating != attack.weapon.rating:
        raisers = (each.source for each in rules if each.rule.do.rating or each.rule.do.rating_times != 1)
        yield term(hit.rating - attack.weapon.rating, f"to its rating, from {names(raisers)}")
    yield when(hit.steps, term(hit.steps, f"for {plural(hit.steps, 'Step')}"))
    yield terms((more, plain(source)) for source, more in hit.extras)
    yield when(hit.armor, term(-hit.armor, "for the Armor that counts"))
    if (so_far := hit.rating + hit.steps + sum(more for _, more in hit.extras) - hit.armor) < 0:
        yield term(-so_far, "as damage is never below 0")
    if hit.factor:
        yield times(hit.factor.times, plain(hit.factor.source) + when(hit.factor.times % 1, ", rounded down"))
    if hit.more_hits:
        others = f"for {plural(hit.more_hits, 'more round')} that hit, at {hit.each_other} each"
        yield term(hit.total - hit.first, others)
    dealt = f"{hit.total} {'Strain' if strike.subdues else 'damage'}"
    yield f"{total(dealt)} to {who(view, attack.victim)}"
    yield from map(small, _past_armor(view, strike, hit))
    yield from (small(f"{plain(each.source)} cancels a weakness.") for each in hit.met if each.rule.do.ignore)


def _past_armor(view: Explained, strike: Roll, hit: Damage) -> Lines:
    """Yield what ignored Armor. For an NPC's, the words must not depend on how much there was, or if there was any."""
    attack = strike.attack
    is_unknown = is_veiled(view, attack.victim)
    if attack.horde or not (is_unknown or attack.armor):
        return
    if strike.benefit is Benefit.VITAL_STRIKE and strike.declaration.terms.edition.vital_strike_ignores_armor:
        yield "Vital Strike ignores all Armor."
    elif not (is_unknown and is_veiled(view, view.entry.character)):
        rules = hit.rules if is_unknown else (*hit.rules, *hit.met)
        for source, most in figures(rules, "pierce", strike.steps, strike.margin):
            yield f"{plain(source)} ignores {'all' if most >= ALL_ARMOR else f'up to {most}'} Armor."


def _kills(view: Explained, strike: Roll, hit: Damage) -> Lines:
    attack = strike.attack
    yield "A Horde takes no damage. It loses members."
    yield start(1, "for the hit")
    yield when(hit.steps, term(hit.steps, f"for {plural(hit.steps, 'Step')}"))
    yield when(hit.rating >= hordes.HEAVY_RATING, term(1, f"for a weapon rating of {hordes.HEAVY_RATING} or more"))
    if doubling := hordes.doubling(hit, attack.weapon):
        yield times(2, plain(doubling))
    yield when(hit.more_hits, times(1 + hit.more_hits, "for the rounds that hit"))
    if spare := hordes.kills(hit, attack.weapon) - strike.kills:
        yield term(-spare, f"as it had only {attack.horde}")
    yield f"{total(plural(strike.kills, 'kill'))} in {who(view, attack.victim)}"


def _wound(view: Explained, strike: Roll) -> Lines:
    attack = strike.attack
    yield f"A hit of {GRIEVOUS_DAMAGE} or more throws a d{SIDES} for a Grievous Wound."
    if strike.grievous_wound is None:
        yield f"{who(view, attack.victim)} is immune to the one that it gave."
    elif attack.hardened:
        yield "Hardened armour stops it, once a scene."
    else:
        yield f"It shows {attack.wound_face}: **{strike.grievous_wound}**."


def _stray(view: Explained) -> Lines:
    roll = view.roll
    if not (roll.stray and roll.may_stray):
        return
    risk, astray = roll.stray_risk, roll.stray_hit
    miss = "A miss" if risk.on_any_miss else "A near miss"
    yield f"{miss} into melee hits an ally on a d{strays.STRAY_DIE} of {risk.faces} or less."
    yield f"It shows {roll.stray.face}, and {'an' if astray else 'no'} ally is hit."
    if astray and astray.hit:
        yield from _hit(view, astray, astray.hit)


def _jam(roll: Roll) -> Lines:
    attack = roll.attack
    if attack.jam_face and (source := _having(roll.fired, Special.JAM_DIE)):
        yield f"{source} jams the gun on a d{SIDES} of {JAMS_UP_TO} or less. It shows {attack.jam_face}."
    if roll.jams and attack.jam_called:
        yield "The GM ruled that the Fumble **jams** the gun."
    elif roll.jams:
        is_by_the_die = 0 < (attack.jam_face or 0) <= JAMS_UP_TO
        yield "The gun **jams**." if is_by_the_die else "A gun as unsound as this one **jams** on a Fumble."
    elif roll.outcome.fumble and attack.gritty and (source := _having(roll.fired, Special.NO_FUMBLE_JAMS)):
        yield f"{source} keeps the Fumble from jamming the gun."
