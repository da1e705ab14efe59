"""What a roll was for: the lines that an attack, a Talent or an initiative roll adds to its card."""

from collections.abc import Iterable, Iterator

from bot.features.rolls.cards import morale
from bot.kit.changes import condition_text
from bot.kit.happenings import on_whom
from bot.kit.sums import sum_of_a_hit
from bot.kit.text import dotted, fitted, lines, name_of, plain, plural, small, when
from engine.records.changes import Change, ConditionChange
from engine.records.character import People
from engine.records.morale import Intimidation, MoraleCheck, Rallying
from engine.records.purposes import Attack, Initiative, Stabilizing, Treating
from engine.records.roll import Roll
from engine.records.talents import Channeling
from engine.rules.combat import hordes
from engine.rules.combat.count import DRAW, TEMPOS, on_loop
from engine.rules.combat.damage import Damage
from engine.rules.combat.grapples import GRAPPLING
from engine.rules.effects.conditions import Condition
from engine.rules.effects.firing import figures, has_special, on_the_roll
from engine.rules.effects.moments import Special
from engine.text.modifier_syntax.names import signed

MOST_WORKED_OUT = 8  # targets, beyond which each gets a short line


def aim_line(roll: Roll, people: People) -> str | None:
    """Say what a roll was aimed at, and with what. It is None for a plain check."""
    match roll.purpose:
        case Attack() as attack:
            is_a_charge = has_special(roll.fired, Special.CHARGES)
            band = ", on a Charge" if is_a_charge else when(attack.band, f", {str(attack.band).lower()} range")
            qualities = when(attack.weapon.qualities, f" ({', '.join(attack.weapon.qualities)})")
            aimed_at = f"{len(roll.strikes)} targets" if roll.further else name_of(people.get(attack.target))
            # What a target takes off is told beside that target's damage.
            own = (each for each in on_the_roll(roll.fired) if not each.whose and each.how != "answer")
            return lines(
                f"{plain(attack.weapon.name)}{qualities} at {aimed_at}{band}",
                when(attack.rounds > 1, f"Fires {attack.rounds} rounds"),
                _talents_in(roll, people),
                when(attack.drawn, f"{DRAW}s it first, for {TEMPOS[DRAW]} more Ticks"),
                _channels(attack.shot.cast) if attack.shot else None,
                ", ".join(f"{plain(name)} {signed(more)} damage" for name, more in figures(own, "damage")),
            )
        case Channeling(target=target) as cast:
            return _channels(cast) + when(target, f", on {_targets(roll, people)}")
        case MoraleCheck() | Intimidation() | Rallying() as purpose:
            return morale.aim_line(purpose, people)
        case None if roll.targets:
            return f"On {_targets(roll, people)}"
        case Stabilizing(target):
            return f"Tends to {name_of(people.get(target))}"
        case Treating(care=care):
            return f"Tends to {' and '.join(name_of(people.get(each or 0)) for each in roll.others)} · {plain(care)}"
    return None


def _targets(roll: Roll, people: People) -> str:
    """Name a use's targets, and those of them that its Steps did not reach."""
    reached = roll.occasion.targets if roll.success else roll.others
    rest = [each for each in roll.others if each not in (*reached, *roll.reflected)]
    turned = when(roll.reflected, f" · turned back from {on_whom(roll.reflected, people)}")
    return on_whom(reached, people) + turned + when(rest, f" · too few Steps for {on_whom(rest, people)}")


def _talents_in(roll: Roll, people: People) -> str:
    """Name what shaped an attack but shows in none of its figures, and whom its use catches besides the target."""
    shown = {each.name for each in roll.declaration.modifiers} | {
        name for name, _ in figures(on_the_roll(roll.fired), "damage")
    }
    unasked = (each for each in on_the_roll(roll.fired) if each.how != "used")
    shaping = (
        each.source for each in unasked if each.rule.shapes_an_attack and each.rule.do.given().keys() != {"range"}
    )
    weapon = roll.attack.weapon
    charging = (each.source for each in roll.fired if Special.CHARGES in each.rule.do.special)
    shown |= {weapon.name, *weapon.qualities, *charging}  # The line above has them.
    names = [plain(name) for name in dict.fromkeys((*roll.boosts, *shaping)) if name not in shown]
    caught = f"Also catches {on_whom(roll.targets.named[1:], people)}" if roll.targets else None
    return lines(when(names, f"With {fitted(names, 200, ', ')}"), caught)


def _channels(cast: Channeling) -> str:
    return (
        f"Channels at Rank {cast.rank}"
        + when(cast.resonant, ", resonant")
        + when(cast.free, ", free")
        + when(cast.answers, f", in answer to #{cast.answers}")
    )


def result_lines(roll: Roll, people: People) -> str | None:
    """Say what a roll achieved: damage, a jam, a starting Tick or a stable patient."""
    match roll.purpose:
        case Attack() if roll.further:
            jam = when(roll.jams, f"{plain(roll.attack.weapon.name)} **jams**")
            return lines(fitted(_against_each(roll, people), 1800), _stray(roll, people), jam)
        case Attack() as attack if roll.success and attack.weapon != GRAPPLING:
            return lines(_hit(roll, attack, people), _jam(roll, attack))
        case Attack() as attack:
            return lines(_slips_free(roll, people), _stray(roll, people), _jam(roll, attack)) or None
        case Initiative():
            return place_on_count(roll)
        case Stabilizing(target) if roll.success:
            return lines(f"{name_of(people.get(target))} is stable", _more_healing(roll, target))
        case Treating(target):
            return _more_healing(roll, target)
    return morale.result_lines(roll, people)


def _stray(roll: Roll, people: People) -> str:
    """Say where a shot into melee went."""
    if not (roll.stray and roll.may_stray):
        return ""
    die, astray = f"Stray die [{roll.stray.face}]", roll.stray_hit
    return (
        lines(f"{die}: **it hits an ally**", _hit(astray, astray.attack, people))
        if astray
        else small(f"{die}: no ally is hit")
    )


def _more_healing(roll: Roll, patient: int) -> str:
    return ", ".join(f"{plain(source)} heals {more} more" for source, more in roll.more_healing(patient))


def _jam(roll: Roll, attack: Attack) -> str:
    """Say whether the gun jammed, and what any jam die showed."""
    die = when(attack.jam_face, f"Jam die [{attack.jam_face}]")
    if not roll.jams:
        return small(f"{die}: no jam") if die else ""
    uncounted = when(not attack.gritty, "the GM keeps track of that here")
    return dotted(f"{plain(attack.weapon.name)} **jams**", die, uncounted)


def place_on_count(roll: Roll) -> str:
    """Say which Tick an initiative roll starts its fighter on."""
    tick = on_loop(roll.first_tick)
    alert = [
        f"Not Surprised: {plain(each.source)}"
        for each in roll.fired
        if not roll.success and has_special([each], Special.NOT_SURPRISED)
    ]
    return dotted(f"Starts on **Tick {tick}**", when(roll.leaves_surprised, "Surprised"), *alert[:1])


def _against_each(roll: Roll, people: People) -> Iterator[str]:
    """Write how a roll fared against each of its targets, with the modifiers that not all of them share."""
    strikes = roll.strikes
    shared = set.intersection(*(set(each.declaration.terms.modifiers) for each in strikes))
    for strike in strikes:
        terms, attack = strike.declaration.terms, strike.attack
        own = (f"{plain(each.name)} {signed(each.value)}" for each in terms.modifiers if each not in shared)
        gun = when(len({each.attack.weapon for each in strikes}) > 1, f"{plain(attack.weapon.name)}: ")
        against = f"{gun}{strike.outcome.final_sum} vs TN {terms.tn}" + when(
            told := fitted(own, 90, ", "), f" ({told})"
        )
        if len(strikes) > MOST_WORKED_OUT:
            dealt = plural(strike.kills, "kill") if attack.horde else f"{strike.damage} damage"
            result = dealt if strike.success else "missed"
            yield dotted(
                f"{name_of(people.get(attack.victim))}: {result}",
                f"TN {terms.tn}",
                None if attack.hardened else strike.grievous_wound,
            )
        elif strike.hit:
            yield _hit(strike, attack, people, against)
        else:
            yield lines(f"Misses {name_of(people.get(attack.target))}", small(against))


def _hit(roll: Roll, attack: Attack, people: People, against: str = "") -> str:
    """Write a hit's damage, how it adds up, and any Grievous Wound."""
    hit, taken = roll.hit, ", on whom it is turned back" if attack.target in roll.reflected else ", who Intercepts"
    assert hit
    if attack.horde:
        kills = f"💥 **{plural(roll.kills, 'kill')}** in {name_of(people.get(attack.victim))}"
        return lines(kills + when(attack.interceptor, taken), small(dotted(against, _kills_worked_out(hit, attack))))
    return lines(
        f"💥 **{roll.damage} {'Strain' if roll.subdues else 'damage'}** to {name_of(people.get(attack.victim))}"
        + when(attack.interceptor, taken + when(against, f" for {name_of(people.get(attack.target))}")),
        small(dotted(against, sum_of_a_hit(hit, attack))),
        when(roll.grievous_wound, _wound(roll, attack)),
        when(roll.is_grievous and attack.wound_face and not roll.grievous_wound, "Immune to its Grievous Wound"),
        _slips_free(roll, people),
    )


def _slips_free(roll: Roll, people: People) -> str:
    return when(roll.would_hold and not roll.holds, f"{name_of(people.get(roll.attack.victim))} cannot be Grappled")


def _kills_worked_out(hit: Damage, attack: Attack) -> str:
    """Write how a hit's kills add up: `1 + 1 Step + 1 for WR 4, doubled by Scatter`."""
    if not hit.total:
        return "It does them no harm" + when(hit.is_void, f": {sum_of_a_hit(hit, attack)}")
    doubling = hordes.doubling(hit, attack.weapon)
    return (
        "1 for the hit"
        + when(hit.steps, f" + {plural(hit.steps, 'Step')}")
        + when(hit.rating >= hordes.HEAVY_RATING, f" + 1 for WR {hit.rating}")
        + when(doubling, f", doubled by {doubling}")
        + when(hit.more_hits, f", and {plural(hit.more_hits, 'more hit')}")
        + when(hordes.kills(hit, attack.weapon) > attack.horde, f", of only {attack.horde}")
    )


def _wound(roll: Roll, attack: Attack) -> str:
    if attack.hardened:
        return "Hardened armour stops a Grievous Wound"
    wound = next(filter(None, (_wound_given(each) for each in roll.standing if each.character == attack.victim)), None)
    return f"Grievous Wound: {condition_text(wound) if wound else f'**{roll.grievous_wound}**'}"


def _wound_given(change: Change) -> Condition | None:
    return change.after if isinstance(change, ConditionChange) and change.cause.startswith("wound:") else None


def less_what_is_told(changes: Iterable[Change]) -> list[Change]:
    """These changes, without those that `result_lines` tells: a Grievous Wound, and what a morale check leaves."""
    return [each for each in changes if not (_wound_given(each) or each.cause.startswith("morale:"))]
