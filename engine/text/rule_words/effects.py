"""Say what rules do."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from engine import limits
from engine.errors import listed
from engine.rules.checks import Check
from engine.rules.combat.count import LOOP, on_loop
from engine.rules.combat.guns import SLOW_RELOAD_TEMPO
from engine.rules.effects.amounts import Amount
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.effects.fields import EVENTS
from engine.rules.effects.firing import Fired
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Does, Rule
from engine.text.rule_words import placings
from engine.text.rule_words.amounts import measured, of_amount
from engine.text.rule_words.areas import of_area, of_span
from engine.text.rule_words.occasions import WHEN, occasion_of

UNTIL = {
    Until.ROLL: "for one roll",
    Until.ACTION: "through their next action",
    Until.TURN: "until their next turn",
    Until.UNDISTURBED: "until its source acts or is hurt",
    Until.STANDING: "while its source stands",
    Until.MINUTES: "for some minutes",
    Until.FIGHT: "for the fight",
    Until.SCENE: "for the scene",
    Until.REST: "until a rest",
    Until.CAMP: "until camp",
    Until.SESSION: "for the session",
}


_SIGNED = {
    "dice": "{} dice",
    "roll": "{} to the roll",
    "tn": "TN {}",
    "rating": "WR {}",
    "tempo": "Tempo {}",
    "armor": "{} Armor",
    "defense": "{} Defense",
    "speed": "Speed {}",
    "damage": "{} damage",
    "strain": "{} Strain",
    "erosion": "{} Erosion",
    "mettle": "{} Mettle",
    "tension": "{} Tension",
}


_UNSIGNED = {
    "pierce": "ignores {} Armor",
    "heal": "heals {}",
    "targets": "up to {} targets",
    "base_tempo": "Tempo {}",
    "rounds": "fires {} rounds",
    "least_rounds": "needs {} rounds",
    "hits": "more hits: {}",
    "against": "TN {} whatever the target's Defense",
    "least_margin": "a hit counts as Margin {} or more",
    "sunder": "armour loses {} AR for good, or else a shield breaks",
    "margin": "succeeds with Margin {}",
    "vitality": "Vitality rises to {}",
    "reactions": "{} more Reaction between turns",
    "ward": "untouched by psionic effects up to Rank {}",
    "silence": "cannot channel up to Rank {}",
    "grip": "whoever they hold breaks free with IRON at TN {}",
    "head_start": "the first {} allies to join start on Tick 0",
    "most_speed": "Speed at most {}",
    "free_move": "may move {} m at once and in no time",
    "least_armor": "Armor at least {}",
    "least_defense": "Defense at least {}",
}


_MOVES = {
    "damage": ("takes {} damage", "heals {}"),
    "heal": ("heals {}", "takes {} damage"),
    "strain": ("takes {} Strain", "clears {} Strain"),
    "erosion": ("takes {} Erosion", "clears {} Erosion"),
    "mettle": ("gains {} Mettle", "loses {} Mettle"),
    "tension": ("adds {} Tension", "eases Tension by {}"),
}


_REROLLS = {"all": "rerolls all the dice", "some": "rerolls any of the dice", "highest": "rerolls the highest die"}


_SPECIALS = {
    Special.NOT_SURPRISED: "is not Surprised by a failure",
    Special.TREATS_TWO: "gives first aid to two at once in the Count",
    Special.TREATS_AGAIN: "can give a patient first aid more than once a scene",
    Special.ONLY_WAITS: "can only Wait, or react with a Talent",
    Special.ONLY_ATTACKS: "can only attack or Wait",
    Special.VANISHES: "which nothing holds back, and which leaves no opening",
    Special.INVULNERABLE: "takes no damage and gains no condition",
    Special.FREE_ACTION: "may act at once and in no time, up to their weapon's Tempo",
    Special.REFLECTS: "turns it on its maker by beating their roll, with 1 Step for an ally and 2 for Rank 5",
    Special.STOPS_TIME: "may act at once and in no time",
    Special.CHARGES: "ends a Charge",
    Special.FREE_ATTACK: "made at once and in no time",
    Special.DRAWS: "draws in no time",
    Special.GUARDED: "does not leave them Exposed",
    Special.NO_REACTIONS: "allows no Reaction",
    Special.SPREADS: "into melee, any miss hits an ally on a d6 of 1 to 4",
    Special.TWO_GUNS: "a gun for each target, at the slower one's Tempo",
    Special.SUBDUES: "damage comes as Strain, and can knock out but not kill",
    Special.SWAPS: "they swap places",
    Special.ONE_AT_A_TIME: "which leaves whoever had it before",
    Special.DISARMS: "drops what is in hand",
    Special.DISRUPTS: "ends the psionic effects that they keep up, for 1 Strain",
    Special.ERODES: "Strain past the cap becomes Erosion",
    Special.OPPOSED: "by beating the roll that made it",
    Special.SPARES_FRIENDS: "sparing those of the user's own side",
    Special.DRAINS: "of which the user heals half, or all if it kills",
    Special.HELPLESS: "can only Wait or channel, and cannot react",
    Special.FLEES: "must flee, which is left to the GM",
    Special.OUT_OF_THE_FIGHT: "is out of the fight",
    Special.WITH_THE_PARTY: "fights on the party's side",
    Special.DOUBLES_KILLS: "kills twice as many",
    Special.JAMS: "jams the gun",
    Special.JAM_DIE: "a jam on a d8 of 1 or 2",
    Special.NO_JAM_IS_CALLED: "the GM cannot call a Jam for a Fumble",
    Special.NO_FUMBLE_JAMS: "no Fumble jams the gun",
    Special.SLOW_RELOAD: f"reloading takes Tempo {SLOW_RELOAD_TEMPO}",
    Special.STOPS_A_WOUND: "stops the first Grievous Wound of each scene",
    Special.TAKES_A_HAND: "gives no Defense beside a weapon that takes both hands",
    Special.TAKES_BOTH_HANDS: "takes both hands, so a shield gives no Defense",
    Special.THROWS_FARTHER: "throws explosives one range band farther",
    Special.BLASTS_WIDER: "their explosives' blasts are one range band wider",
    Special.HALVES_THE_HIT: "half damage",
    Special.GRAPPLES: "leaves both Grappled",
    Special.SECOND_SHOT: "may fire a second shot at once, with no Aim, for the weapon's Tempo + 1 more",
    Special.ON_THE_WEAPON: "which acts only with the weapon then in hand",
    Special.EASES_CHANNELING: "Talents of Rank 1 and 2 cost 1 less Strain",
    Special.CHANNELS_FREELY: "channeling costs no Strain, Erosion or Memory",
    Special.REMINDS: "the card says what is left to the GM",
}
# These end in an aside, which a comma must close if more words follow.
_ASIDES = tuple(
    _SPECIALS[each]
    for each in (
        Special.REFLECTS,
        Special.ONE_AT_A_TIME,
        Special.DISRUPTS,
        Special.DRAINS,
        Special.SECOND_SHOT,
        Special.ON_THE_WEAPON,
    )
)


def _with_occasion(deeds: str, occasion: str) -> str:
    return f"{deeds}{',' * deeds.endswith(_ASIDES)} {occasion}" if occasion else deeds


def of_a_track(field: str, amount: int) -> str:
    """Say what someone gains or loses on a track: `takes 3 damage`, `clears 1 Strain`."""
    more, less = _MOVES[field]
    return (more if amount > 0 else less).format(abs(amount))


def of_checks(checks: Iterable[Check]) -> str:
    """Name the checks that a roll to resist may use, in full: `ECHO + Resilience`, `IRON or GRIT`."""
    return listed(" + ".join(filter(None, (each.attribute, each.skill))) for each in checks)


def deeds_of(rule: Rule, owner: str = "") -> Iterator[str]:
    """Yield each thing that a rule does, with any roll that resists it."""
    if rule.resist is None:
        deeds = list(_plain_deeds(rule, owner))
        if rule.counts_as and rule.on is Moment.ROLL:
            yield from (*deeds, f"counts as {listed(rule.counts_as, 'and')}")
        elif deeds:
            yield from (*deeds[:-1], deeds[-1] + as_a_threat(rule))
        return
    follows = "; ".join(f"{outcome}: {deeds}" for outcome, deeds in outcomes_of(rule, owner))
    yield of_resisting(rule) + (f" [{follows}]" if follows else "")


def as_a_threat(rule: Rule) -> str:
    """Write what a rule counts as, to follow what it does: ` (fear)`."""
    return f" ({listed(rule.counts_as, 'and')})" if rule.counts_as else ""


def of_resisting(rule: Rule) -> str:
    """Write the roll that resists a rule."""
    resist = rule.resist
    assert resist
    tn = f"TN {of_amount(resist.tn)}" if resist.tn else "the user's Final Sum"
    pool = measured(", at {} dice", resist.dice, signed=True) if resist.dice else ""
    return f"resisted with {of_checks(resist.checks)} against {tn}{pool}{as_a_threat(rule)}"


def outcomes_of(rule: Rule, owner: str = "") -> Iterator[tuple[str, str]]:
    """Yield each outcome of a roll to resist that something follows from, with what follows."""
    assert rule.resist
    for outcome, does in (("failure", rule.do), ("success", rule.resist.success)):
        if deeds := ", ".join(_plain_deeds(rule.but(do=does), owner)):
            yield outcome + (f" by {rule.fails_by} or more" if rule.fails_by and does is rule.do else ""), deeds


def _plain_deeds(rule: Rule, owner: str = "") -> Iterator[str]:
    """Yield each thing that a rule does. `owner` is the condition that holds it, whose words are the briefest."""
    do = rule.do
    for field, amount in do.amounts.items():
        if field == "margin" and amount.total() < 0:
            yield measured("fails with Margin {}", amount)
        elif field in _UNSIGNED:
            text = measured(_UNSIGNED[field] + " more" * (field == "heal" and rule.on not in EVENTS), amount)
            text = text.replace(f"fires {limits.FIGURE} ", "fires all its ").replace("fires 0 rounds", "uses no round")
            text = text.replace(f"ignores {limits.FIGURE} ", "ignores all ")
            yield text.replace("ignores", "loses") if rule.on is Moment.HARMED else text
        elif field == "rating" and rule.on in EVENTS:
            yield measured("{} damage less Armor", amount)
        elif field == "ranks":
            yield measured(f"{{}} {do.attribute}", amount, signed=True)
        elif field in _MOVES and {"margin", "last hit"} & set(amount.of) and rule.on in EVENTS and not amount.minus:
            yield measured(_SIGNED[field].removeprefix("{} ") + " equal to {}", amount)
        elif field in _SIGNED:
            phrase = "{}" if field == "roll" and owner else _SIGNED[field]
            text = measured(phrase, amount, signed=field != "damage" or rule.on not in EVENTS)
            text = text.replace(f"−{limits.FIGURE} damage", "no damage")
            text = text.replace("−half of", "clears half of") if field in ("strain", "erosion") else text
            text = (
                text.replace("+that much", "that much").replace("+half of", "half of").replace("+their ", "adds their ")
            )
            yield f"{do.label} ({text})" if owner and do.label and not do.label.startswith(owner) else text
    if do.range is not None:
        yield f"reaches {of_span(do.range)}"
    if rule.area and rule.on is Moment.ROLL:
        yield f"catches {of_area(rule.area)}"
    if do.reroll:
        yield _REROLLS[do.reroll]
    yield from placings.deeds_of(do)
    if do.dispel:
        yield _dispels(do, do.dispel)
    if do.speed_times != 1:
        yield f"Speed ×{do.speed_times:g}"
    if do.prices_times != 1:
        yield f"prices ×{do.prices_times:g}"
    if do.attribute and not do.ranks:
        yield f"may use {do.attribute}"
    if do.rating_times != 1:
        yield f"WR ×{do.rating_times:g}"
    if do.damage_times != 1:
        yield f"takes ×{do.damage_times:g} damage" if do.damage_times else "takes no harm"
    if do.miss:
        yield f"a hit misses on a d8 of {do.miss} or less"
    is_immune = (
        "cannot be"
        if all(each.endswith(("ed", "Prone")) and not each.islower() for each in do.immune)
        else "is immune to"
    )
    ignores = "takes nothing extra for" if rule.on is Moment.HARMED else "ignores"
    for verb, names in ((ignores, do.ignore), (is_immune, do.immune), ("ends", () if do.dispel else do.remove)):
        if names:
            ranks = f" up to Rank {do.up_to_rank}" if names is do.immune and do.up_to_rank < 5 else ""
            yield f"{verb} {listed(names, 'or' if names is do.immune else 'and')}{ranks}"
    if do.instead:
        yield f"is {do.instead} instead"
    if do.item:
        yield f"makes one {do.item}"
    if do.condition:
        yield ("gives " if do.remove else "") + _condition_given(do)
    yield from (_SPECIALS.get(each, each) for each in do.special)


def _dispels(do: Does, count: Amount) -> str:
    kinds = listed([*do.remove, "psionic effects" + (f" up to Rank {do.up_to_rank}" if do.up_to_rank < 5 else "")])
    return f"ends all {kinds}" if count.total() >= limits.ALL_CONDITIONS else f"ends {kinds} ({of_amount(count)})"


def _condition_given(do: Does) -> str:
    if not do.rules and do.ticks and do.ticks.step:  # Its own brackets would otherwise be inside another pair.
        return f"{do.condition} {', '.join(how_long(do))}"
    about = "; ".join(filter(None, (*of_rules(do.rules, do.condition), *how_long(do))))
    return do.condition + (f" ({about})" if about else "")


def how_long(do: Does) -> list[str]:
    """Write each limit on how long the condition that a rule gives will last."""
    lasts = measured("for {} Ticks", do.ticks) if do.ticks else UNTIL.get(do.until or Until.REMOVED, "")
    lasts = (f"for {do.actions} actions" if do.actions > 1 else lasts) + (", and it stacks" if do.stacks else "")
    return list(filter(None, (_for_rolls(do.rolls), lasts)))


def _for_rolls(count: int) -> str:
    return f"for {count} {'roll' if count == 1 else 'rolls'}" if count else ""


def of_rules(rules: Iterable[Rule], owner: str = "") -> list[str]:
    """Say what some rules do and when, with a phrase for each occasion. `owner` is the condition that holds them."""
    return [phrase_of(same, option, occasion, owner) for option, occasion, same in by_occasion(rules)]


def by_occasion(rules: Iterable[Rule]) -> Iterator[tuple[str, str, list[Rule]]]:
    """Yield each run of rules that share an option and an occasion, after the words for those two."""
    for (option, occasion), same in groupby(rules, lambda rule: (_option(rule), occasion_of(rule))):
        yield option, occasion, list(same)


def phrase_of(rules: Sequence[Rule], option: str, occasion: str, owner: str = "") -> str:
    """Say what some rules do on one occasion. Those that do nothing only name an option, or say when it works."""
    deeds = ", ".join(deed for rule in rules for deed in deeds_of(rule, owner))
    if deeds:
        return (option and f"{option}: ") + _with_occasion(deeds, occasion)
    return f"{option}: no figures" if option else f"works {'only ' if rules[0].tests else ''}{occasion}".strip()


def _option(rule: Rule) -> str:
    """Name a rule's option, unless what it gives has that very name."""
    return "" if rule.option in (rule.do.condition, rule.do.item) else rule.option


def of_fired(fired: Iterable[Fired]) -> str:
    """Say what these rules do, given that they act: `+2 to the roll, +1 damage`. A figure of 0 is left out."""
    told = (_with_occasion(deed, WHEN.get(each.rule.on, "")) for each in fired for deed in deeds_of(each.rule))
    return ", ".join(each for each in told if not each.startswith("+0 "))


def of_stakes(at_stake: Sequence[Fired]) -> list[str]:
    """Say what follows from a requested roll, with a line for a failure and one for a success."""
    told = {
        on: ", ".join(
            deed + (f" if by {each.rule.fails_by} or more" if each.rule.fails_by else "")
            for each in at_stake
            if each.rule.on is on
            for deed in deeds_of(each.rule)
        )
        for on in (Moment.FAILURE, Moment.SUCCESS)
    }
    return [f"{WHEN[on].capitalize()}: {deeds}" for on, deeds in told.items() if deeds]


def of_condition(condition: Condition) -> str:
    """Say what a condition does, and when it ends."""
    if condition.until_tick is not None:
        loops = (condition.ticks - 1) // LOOP
        later = f", {loops} {'loop' if loops == 1 else 'loops'} on" if loops > 0 else ""
        lasts = f"for {condition.ticks} Ticks, until Tick {on_loop(condition.until_tick)}{later}"
    elif condition.turns:
        lasts = f"for {condition.turns} {'turn' if condition.turns == 1 else 'turns'}"
    else:
        lasts = f"for {condition.ticks} Ticks" if condition.ticks else UNTIL.get(condition.ends, "")
        lasts = f"for {condition.actions} actions" if condition.actions > 1 else lasts
    return "; ".join(filter(None, (*of_rules(condition.rules, condition.name), _for_rolls(condition.rolls), lasts)))
