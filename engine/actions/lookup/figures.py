"""The figures that the glossary's facts are filled in with, from the constants that play."""

from collections.abc import Iterable, Mapping
from functools import cache

from engine.actions.fights.treating import FIRST_AID_TN
from engine.content.beginnings import CALLINGS, ORIGINS, TRAGEDIES
from engine.errors import listed
from engine.rules import catalog, checks, declaration, resolve, tension
from engine.rules.combat import channeling, count, hordes, morale, moves, weapons
from engine.rules.combat.ranges import Band
from engine.rules.consequences import Price
from engine.rules.dice import SIDES
from engine.rules.editions import BENEFIT_NAMES, Edition
from engine.rules.group_rolls.extended import CRITICAL_PROGRESS
from engine.rules.modifiers import ASSIST_CAP
from engine.rules.sheets import advancement, mettle, penalties, sheet
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.tracks import EROSION_STAGES, Track, Weariness, maximum
from engine.text.modifier_syntax.names import effect, signed

Figures = Mapping[str, object]


@cache
def figures_for(edition: Edition) -> Figures:
    """Every figure, by the name that a fact calls it."""
    return {
        **_of_rolls(),
        **_of_an_edition(edition),
        **_of_sheets(),
        **_of_time(),
        **_of_fights(),
        **_of_foes(),
        **_of_the_veil(),
    }


def cost_of(cost: channeling.Cost) -> str:
    """Write what channeling costs: `2 Strain`."""
    track, amount = cost
    return f"{amount} {'Memory' if track is Track.OWED else track.label}" if amount else "nothing"


def _all(names: Iterable[object]) -> str:
    return listed(map(str, names), "and")


def _check(check: checks.Check) -> str:
    return f"{check.attribute} + {check.skill}"


def _by_rank(prices: Mapping[int, int]) -> str:
    return ", ".join(f"{price} for rank {rank}" for rank, price in prices.items())


def _of_rolls() -> Figures:
    tiers = [f"{number}: a {tier.title()}" for number, tier in enumerate(resolve.BACKLASH_BY_COUNT) if tier]
    return {
        "sides": SIDES,
        "kept": declaration.KEPT_DICE,
        "ladder": ", ".join(f"{name} {tn}" for name, tn in declaration.LADDER.items()),
        "default_tn": declaration.DEFAULT_TN,
        "least_tn": declaration.MIN_TN,
        "most_bleed": declaration.MAX_BLEED,
        "roll_cap": declaration.ROLL_CAP,
        "assist_cap": ASSIST_CAP,
        "step": resolve.MARGIN_PER_STEP,
        "most_steps": resolve.MAX_STEPS,
        "near_miss": signed(resolve.NEAR_MISS_MARGIN),
        "severe": signed(resolve.SEVERE_MARGIN),
        "breach": resolve.BREACH_MARGIN,
        "backlash": ". ".join([*tiers[:-1], tiers[-1].replace(":", " or more:")]),
        "prices": _all(Price),
        "critical_progress": CRITICAL_PROGRESS,
        "spend": mettle.SPEND_COST,
        "desperation": mettle.DESPERATION_COST,
        "surge": mettle.SURGE_METTLE,
        "steeled": listed(mettle.STEELED_SKILLS),
        "fear": _check(checks.FEAR),
    }


def _of_an_edition(edition: Edition) -> Figures:
    critical = f"two kept dice that show a natural {SIDES}"
    critical += ", on a success" if edition.critical_needs_success else ""
    critical += f", or a Margin of {edition.critical_margin} or more" if edition.critical_margin else ""
    return {
        "pool_cap": edition.pool_penalty_cap,
        "critical": critical,
        "benefits": listed(BENEFIT_NAMES[each] for each in edition.benefits),
        "vital_strike": "ignores Armor"
        if edition.vital_strike_ignores_armor
        else f"deals {weapons.VITAL_STRIKE_DAMAGE} more damage",
        "fumble_joint": "together with" if edition.fumble_needs_both else "or else",
        "low_faces": listed(map(str, range(1, edition.low_face + 1))),
        "tie_winner": "defender" if edition.defender_wins_ties else "side that started it",
        "contest_fumble": " A Fumble loses to any other roll." if edition.fumble_loses_contests else "",
        "ember": edition.ember_mettle,
        "blaze": f"add {edition.blaze_dice} dice" if edition.blaze_dice else f"keep {edition.blaze_keeps} dice",
        "surge_if_tired": "unless" if edition.fatigue_blocks_surge else "even if",
    }


def _of_sheets() -> Figures:
    (fatigued,) = penalties.track_penalties(checks.INITIATIVE, None, Weariness.FATIGUED, 0)
    erosion = sorted(penalties.EROSION_FROM.items())
    return {
        "attributes": _all(Attribute),
        "most_attribute": sheet.MAX_ATTRIBUTE,
        "most_skill": sheet.MAX_SKILL,
        "strain_cap": sheet.BASE_STRAIN_CAP,
        "erosion_cap": sheet.BASE_EROSION_CAP,
        "vitality": sheet.BASE_VITALITY,
        "defense": sheet.BASE_DEFENSE,
        "speed": sheet.BASE_SPEED,
        "scramble": moves.SCRAMBLE_GAINS,
        "crawl": moves.CRAWL_METRES,
        "death": sheet.BASE_DEATH,
        "most_legend": maximum(Track.LEGEND, sheet.Sheet()),
        "pillars": _all(Pillar),
        "physical": _all(penalties.PHYSICAL),
        "fatigued": effect(fatigued),
        "depleted": effect(catalog.CATALOG["Depleted"]),
        "wounded": effect(catalog.CATALOG["Wounded"]),
        "erosion_stages": _all(f"{name} from {start}" for start, name in sorted(EROSION_STAGES.items())),
        "erosion_penalties": "\n".join(f"From {at}: −{dice} dice on {_all(on)}." for at, (dice, on) in erosion),
        "callings": _all(CALLINGS),
        "origins": "\n".join(f"{name}: {listed(o.attributes)}, and {listed(o.skills)}." for name, o in ORIGINS.items()),
        "tragedies": ", ".join(f"{name} ({each.attribute})" for name, each in TRAGEDIES.items()),
    }


def _of_time() -> Figures:
    """The figures of rests, Downtime and what XP and Scrip buy."""
    return {
        "camp_mettle": mettle.CAMP_METTLE,
        "rest_strain": mettle.SHORT_REST_STRAIN,
        "rest_tension": mettle.SHORT_REST_TENSION,
        "rest_limit": mettle.SHORT_REST_TENSION_LIMIT,
        "wage": advancement.WAGE_DIE,
        **{doing.lower(): eased for doing, eased in advancement.EROSION_EASED.items()},
        "attribute_prices": _by_rank(advancement.ATTRIBUTE_PRICES),
        "skill_prices": _by_rank(advancement.SKILL_PRICES),
        "talent_price": advancement.TALENT_PRICES[0],
        "specialization_price": advancement.SPECIALIZATION_PRICE,
        "rank_to_specialize": advancement.RANK_TO_SPECIALIZE,
        "mettle_price": advancement.METTLE_PRICE,
        "erosion_price": advancement.EROSION_PRICE,
        **{f"{grade.lower()}_price": times for grade, times in weapons.GRADE_PRICES.items()},
    }


def _of_foes() -> Figures:
    """The figures of Hordes and of morale."""
    return {
        "horde_sizes": f"{hordes.SIZES[0]} to {hordes.SIZES[-1]}",
        "horde_breaks": hordes.BREAKS_AT,
        "horde_melee": hordes.MELEE_TEMPO,
        "horde_shooting": hordes.SHOOTING_TEMPO,
        "horde_heavy": hordes.HEAVY_RATING,
        "plights": ", ".join(f"{name.lower()} {tn}" for tn, name in morale.PLIGHTS.items()),
        "failings": _all(f"{result} from Margin {signed(-by)}" for by, result in sorted(morale.FAILED_BY.items())),
        "intimidate_tn": morale.INTIMIDATE_BASE_TN,
        "intimidated": morale.INTIMIDATED.value,
        "rally_tn": morale.RALLY_TN,
    }


def _of_fights() -> Figures:
    starts = (f"Tick {tick} with a Margin of {least}" for least, tick in count.START_BY_MARGIN.items())
    return {
        "loop": count.LOOP,
        "tension_every": count.TENSION_EVERY,
        "initiative": _check(checks.INITIATIVE),
        "initiative_tn": count.INITIATIVE_TN,
        "starting_ticks": f"You start on {', '.join(starts)}, and Tick {count.SLOWEST_START} with any other success",
        "surprised_tick": count.SURPRISED_TICK,
        "surprised": effect(catalog.CATALOG["Surprised"]),
        "exposing": count.EXPOSING_TEMPO,
        "exposed": effect(catalog.CATALOG["Exposed"]),
        "aim": ", then ".join(map(signed, catalog.AIM_BONUSES)),
        "called_shot": weapons.CALLED_SHOT_TEMPO,
        "fastest_shot": weapons.FASTEST_QUICK_SHOT,
        "bands": _all(Band),
        "grievous": weapons.GRIEVOUS_DAMAGE,
        "wounds": listed(dict.fromkeys(weapons.GRIEVOUS_WOUNDS)),
        "while_downed": listed(count.WHILE_DOWNED),
        "downed_tempo": count.DOWNED_TEMPO,
        "bleeding_out": count.BLEEDING_OUT_LOSS,
        "stabilize_tn": count.STABILIZE_TN,
        "first_aid_tn": FIRST_AID_TN,
        "first_aid": count.FIRST_AID_HEALS,
    }


def _of_the_veil() -> Figures:
    ranks = channeling.RANKS.items()
    return {
        "channel": _check(checks.skill_check(Skill.CHANNEL)),
        "failure_strain": channeling.FAILURE_STRAIN,
        "ranks": "\n".join(f"Rank {n}: {cost_of(r.cost)}, TN {r.tn}, {r.tension} Tension." for n, r in ranks),
        "resonant_costs": ", ".join(f"{cost_of(rank.resonant_cost)} at Rank {number}" for number, rank in ranks),
        "tension_size": tension.POOL_SIZE,
        "tension_sides": tension.POOL_SIDES,
        "quiet_relief": tension.QUIET_RELIEF,
        "ruptures": ", ".join(tension.RUPTURES),
        "town_ruptures": ", ".join(tension.TOWN_RUPTURES),
    }
