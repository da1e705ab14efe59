"""Opposed rolls."""

from typing import NamedTuple

from engine.rules.checks import FEAR, Check, pool_for, skill_check
from engine.rules.declaration import Terms
from engine.rules.editions import Edition
from engine.rules.resolve import BREACH_MARGIN, Backlash, Outcome
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute, Skill

CONTEST_TN = 11
INITIATOR, DEFENDER = 0, 1


def _usual(*skills: Skill) -> tuple[Check, ...]:
    return tuple(map(skill_check, skills))


PAIRINGS: dict[str, tuple[tuple[Check, ...], tuple[Check, ...]]] = {
    "grapple": (_usual(Skill.BRAWL), _usual(Skill.BRAWL, Skill.ATHLETICS)),
    "psionic-duel": (_usual(Skill.CHANNEL), _usual(Skill.FOCUS)),
    "chase": (_usual(Skill.ATHLETICS), _usual(Skill.ATHLETICS)),
    "deception": (_usual(Skill.DECEIT), _usual(Skill.INSIGHT)),
    "intimidation": ((*_usual(Skill.FORCE), Check(Attribute.SWAY, Skill.FORCE)), (FEAR,)),
    "stealth": (_usual(Skill.STEALTH), _usual(Skill.AWARENESS)),
    "bargaining": ((*_usual(Skill.PERSUASION), Check(Attribute.SWAY, Skill.GAMBLE)), _usual(Skill.INSIGHT)),
}


def is_a_pairing(own: tuple[Check, ...], theirs: tuple[Check, ...]) -> bool:
    """Whether the two sides' checks fit one of the book's named contests, with `own` as the initiator's."""
    return any(set(own) <= set(first) and set(theirs) <= set(second) for first, second in PAIRINGS.values())


def largest(checks: tuple[Check, ...], sheet: Sheet | None) -> Check:
    """The check that gives the sheet its largest pool. A skilled one wins a tie."""
    return max(checks, key=lambda check: (pool_for(check, sheet).size, not pool_for(check, sheet).unskilled))


class Verdict(NamedTuple):
    """Who won a contest, and by how much. `on_fumble` means that only the other side's Fumble decided it."""

    winner: int | None  # None: a stalemate
    by: int
    on_fumble: bool = False


def contest_sum(terms: Terms, outcome: Outcome) -> int:
    """The sum that a side brings to a contest. A Breach, or a Margin that a rule fixes, moves it to that Margin."""
    margin = BREACH_MARGIN if outcome.backlash is Backlash.BREACH else terms.margin
    if margin is None:
        return outcome.final_sum
    return (max if margin >= 0 else min)(outcome.final_sum, terms.tn + margin)


def verdict(edition: Edition, sums: tuple[int, int], fumbles: tuple[bool, bool], *, even: bool) -> Verdict:
    """Decide a contest from both sides' sums and Fumbles. With `even`, a tie is a stalemate."""
    lead = sums[INITIATOR] - sums[DEFENDER]
    if edition.fumble_loses_contests and fumbles[INITIATOR] != fumbles[DEFENDER]:
        winner, lead = (DEFENDER, -lead) if fumbles[INITIATOR] else (INITIATOR, lead)
        return Verdict(winner, max(lead, 0), on_fumble=lead <= 0)
    if lead:
        return Verdict(INITIATOR if lead > 0 else DEFENDER, abs(lead))
    if even:
        return Verdict(None, 0)
    return Verdict(DEFENDER if edition.defender_wins_ties else INITIATOR, 0)
