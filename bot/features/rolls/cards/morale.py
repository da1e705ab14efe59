"""What a morale check, an Intimidate or a Rally adds to its roll's card."""

from bot.kit.happenings import on_whom
from bot.kit.text import dotted, fitted, lines, name_of, number, plain, small, when
from engine.records.character import People
from engine.records.morale import Intimidation, MoraleCheck, Nerve, OfMorale
from engine.records.roll import Roll
from engine.rules.combat.morale import Failing

_RESULTS = {
    None: "**Steady**",
    Failing.SHAKEN: "**Shaken**, at −2 dice",
    Failing.BROKEN: "**Broken**, and out until rallied",
    Failing.ROUTED: "**Routed**, and out for good",
}


def aim_line(purpose: OfMorale, people: People) -> str:
    """Say whom the roll is for, or at."""
    if isinstance(purpose, MoraleCheck):
        return when(len(purpose.nerves) > 1, f"One roll for {len(purpose.nerves)} of them")
    return f"{'Intimidates' if isinstance(purpose, Intimidation) else 'Rallies'} {on_whom(purpose.who, people)}"


def result_lines(roll: Roll, people: People) -> str | None:
    """Say who holds and who loses heart. A Rally's results are told with its changes."""
    match roll.purpose:
        case MoraleCheck() as check:
            return _of_a_side(roll, check, people)
        case Intimidation() as purpose if roll.success:
            return _of_an_intimidation(roll, purpose, people)
    return None


def _of_a_side(roll: Roll, check: MoraleCheck, people: People) -> str:
    """Group those who checked by their result, and give the sum of any whose traits differ from the roller's."""
    results, own = check.results(roll.outcome.margin, success=roll.success), check.nerves[0].bonus

    def named(nerve: Nerve) -> str:
        its_sum = f" ({plain(nerve.traits) or 'no trait'}, so {number(roll.outcome.final_sum + nerve.bonus - own)})"
        return name_of(people.get(nerve.character)) + when(nerve.bonus != own, its_sum)

    groups = {words: [named(each) for each in results if results[each] is result] for result, words in _RESULTS.items()}
    return lines(*(f"{words}: {fitted(names, 400, ', ')}" for words, names in groups.items() if names))


def _of_an_intimidation(roll: Roll, purpose: Intimidation, people: People) -> str:
    name, check = name_of(people.get(purpose.target)), purpose.check
    if check is None:
        return f"{name} is unmoved"
    result = f"{_RESULTS[purpose.result(success=True, critical=roll.outcome.critical)]}: {name}"
    if roll.outcome.critical:
        return result
    working = dotted(f"Morale {list(check.faces)}", plain(check.traits), f"{number(check.final_sum)} vs TN {check.tn}")
    return lines(result, small(working))
