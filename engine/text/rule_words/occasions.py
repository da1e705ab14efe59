"""Say when a rule acts, and on which rolls."""

from collections.abc import Iterable, Sequence

from engine.errors import listed
from engine.rules.effects import tags
from engine.rules.effects.moments import ANSWERS, CRISES, Moment
from engine.rules.effects.rule import Does, Rule
from engine.text.rule_words.areas import of_area

WHEN = {
    Moment.ATTACK: "with the attack",
    Moment.HIT: "on a hit",
    Moment.CRITICAL: "as a Critical's benefit",
    Moment.SUCCESS: "on a success",
    Moment.FAILURE: "on a failure",
    Moment.FUMBLE: "on a Fumble",
    Moment.ATTACKED: "when attacked",
    Moment.JOIN: "on joining a fight",
    Moment.ACTED: "as each turn ends",
    Moment.TURN: "a turn",
    Moment.ENTER: "once in a fight",
    Moment.END: "when it ends",
    Moment.WOUNDED: "on becoming Wounded",
    Moment.DOWNED: "on being Downed",
    Moment.DYING: "on the point of death",
    Moment.DROP: "on dropping a foe",
}


def _rolls(tests: tags.Tests) -> str:
    """Name the rolls that some tests pick out: `Stealth or Ride`, `QUICK + Ballistics attacks`."""
    picking = [choices for test in tests if _picks_rolls(choices := tags.choices(test))]
    checks = " + ".join(listed(each) for each in picking if each[0] not in tags.ROLLS)
    kinds = [listed([tags.ROLLS.get(tag, tag) for tag in each]) for each in picking if each[0] in tags.ROLLS]
    joint = " " if kinds == ["attacks"] else ", in "
    return joint.join(filter(None, (checks, " that are also ".join(kinds))))


def _picks_rolls(choices: Sequence[str]) -> bool:
    return not any(":" in tag or tags.split(tag)[0] or tag in tags.FACTS for tag in choices)


def _circumstances(rule: Rule) -> list[str]:
    """Write what a rule needs besides a kind of roll."""
    others = (choices for test in rule.tests if not _picks_rolls(choices := tags.choices(test)))
    steps = f"with {rule.steps} or more Steps" if rule.steps else ""
    each_of = (listed(map(_circumstance, tags.choices(test))) for test in rule.those)
    those = "each only " + " and ".join(each_of) if rule.those else ""
    by = f"by {rule.fails_by} or more" if rule.fails_by and not rule.resist else ""
    is_new = {f"not {side}:{rule.do.condition}" for side in ("self", "other", "ally")}
    told = (
        listed(["unless it is in effect" if tag in is_new else _circumstance(tag) for tag in each]) for each in others
    )
    return [*told, *filter(None, [rule.when, steps, by, those])]


def circumstances(rules: Iterable[Rule]) -> str:
    """Say when any of these rules would act: `if the other is Downed`."""
    bare = (each.but(do=Does()) for each in rules)  # So a condition that is in the way is named.
    return listed(dict.fromkeys(", ".join(_circumstances(each)) for each in bare))


def _circumstance(text: str) -> str:
    is_denied, tag = tags.split(text)
    kind, _, name = tag.partition(":")
    state, no = tags.STATES.get(name, name), "not " if is_denied else ""
    if kind in ("self", "other", "ally") and name not in tags.STATES and _is_a_noun(name):
        return f"{'without' if is_denied else 'with'} {name}" + (" on the other" if kind == "other" else "")
    match kind:
        case "self":
            return f"while {no}{state}"
        case "other" if name == "chosen":
            return "against anyone else" if is_denied else "against the one that it was used on"
        case "other":
            return f"if the other is {no}{state}"
        case "against":
            return f"{no}in a contest against their {name}"
        case "ally":
            return f"if the recipient is {no}{state}"
        case "weapon":
            return f"{no}{name}" if name == "unarmed" else f"{no}with {_weapon(name)}"
        case "holding":
            return f"while {no}holding a {name}" + ("" if name in ("gun", "pistol", "rifle", "shotgun") else " weapon")
        case "has":
            return f"{'without' if is_denied else 'with'} {name}"
        case "action":
            return f"{no}to {name}"
        case "resisting":
            return f"{no}to resist {name}"
        case "with":
            return f"{no}with the {name}"
        case "range":
            return f"{no}at {name} range"
    if tag in tags.FACTS:
        return no + tags.FACTS[tag]
    return f"{'except ' if is_denied else ''}on {tags.ROLLS.get(tag, tag)}"


def _is_a_noun(condition: str) -> bool:
    """Whether one has this condition, as with Broken Bone or Concussion, rather than is it, as with Prone."""
    return (" " in condition and not condition.endswith("ed")) or condition.endswith("ion")


def _weapon(kind: str) -> str:
    nouns = {"double-barreled": "a double-barreled shotgun", "improvised": "an improvised weapon"}
    return nouns.get(kind) or f"a {kind}" + (
        "" if kind in ("gun", "pistol", "revolver", "rifle", "shotgun") else " weapon"
    )


def occasion_of(rule: Rule) -> str:
    """Write when a rule acts, and on whom."""
    rolls = _rolls(rule.tests)
    if rule.on in ANSWERS:
        parts = [f"in answer to {_answered(rule)}"]
    elif rule.on is Moment.HARMED:
        parts = [_harm(rule), rolls and f"in {rolls}"]
    elif rule.on is Moment.TARGETED:
        parts = [f"for {rolls or 'rolls'} at them"]
    else:
        parts = [WHEN.get(rule.on, ""), rolls and f"{'with' if rule.on is Moment.HIT else 'on'} {rolls}"]
    if area := rule.aura or (rule.area if rule.on is not Moment.ROLL else None):
        return " ".join(filter(None, (*parts, f"for {of_area(area)}", ", ".join(_circumstances(rule)))))
    if rule.face:
        parts.append(f"on a d6 of {rule.face}")
    if rule.at_random:
        parts.append(f"to {rule.at_random} picked at random")
    if rule.on is Moment.ATTACKED and rule.recipient == "target":
        parts.insert(0, "for the attacker")
    if rule.on is Moment.TURN and rule.recipient == "target":
        parts.append("to whoever they are grappling")
    if rule.on in (Moment.USE, Moment.ATTACK, Moment.HIT) and (rule.on is Moment.USE or rule.recipient == "self"):
        parts.insert(
            0, {"self": "for the user", "ally": "for the user or an ally"}.get(rule.recipient, "for the target")
        )
    return " ".join(filter(None, (*parts, ", ".join(_circumstances(rule)))))


def _harm(rule: Rule) -> str:
    """Name the harm that a defence is for: `against salt or fire`, `from anything but salt and fire`."""
    denied = [tags.split(each)[1] for each in rule.by if isinstance(each, str) and tags.split(each)[0]]
    others = [
        listed(choices) for each in rule.by if len(choices := tags.choices(each)) > 1 or not tags.split(choices[0])[0]
    ]
    but = f" but {listed(denied, 'and')}" if denied else ""
    return f"{'against' if rule.do.damage_times == 1 else 'from'} {' with '.join(others) or 'anything'}{but}"


def _answered(rule: Rule) -> str:
    """Name what a rule answers: `a hit on the user or an ally, from melee`."""
    who = {"self": "the user", "ally": "the user or an ally", "target": "anyone"}[rule.recipient]
    rolls = _rolls(rule.tests)
    if rule.on is Moment.STRUCK:
        return f"a hit on {who}" + (rolls and f" from {rolls}")
    return f"a roll by {who}" + (rolls and f" on {rolls}")


def what_it_answers(rules: Iterable[Rule]) -> str:
    """Name the rolls and hits that these rules answer, and when."""
    answering = (each for each in rules if each.on in ANSWERS)
    return listed(dict.fromkeys(", ".join((_answered(each), *_circumstances(each))) for each in answering))


def moments_of(rules: Iterable[Rule]) -> str:
    """Name the events that these rules wait for: `on becoming Wounded`."""
    return listed(dict.fromkeys(WHEN[each.on] for each in rules if each.on in CRISES))


def rolls_of(rules: Iterable[Rule]) -> str:
    """Name the rolls that these rules are for: `Gamble rolls at cards`."""
    return listed(dict.fromkeys(map(_rolls_in_full, rules)))


def _rolls_in_full(rule: Rule) -> str:
    rolls = _rolls(rule.tests) or ("attacks" if rule.needs_an_attack else "")
    is_a_noun = any(rolls.endswith(each) for each in tags.ROLLS.values())
    return " ".join(filter(None, (rolls, "" if is_a_noun else "rolls", ", ".join(_circumstances(rule)))))
