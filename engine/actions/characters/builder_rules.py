"""The rules of making a character, one pick at a time. All of it is pure: a draft follows from its picks alone."""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from engine.content.beginnings import CALLINGS, ORIGINS, TRAGEDIES
from engine.content.book import BOOK, Book
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.errors import Refusal, quoted
from engine.rules.dice import Roller
from engine.rules.sheets import starters
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import GENERAL_LISTS, Need
from engine.text.gear import equipment

CAREER_RANKS = 6
FREE_RANKS = 4
STARTING_SCRIP = 20
CODE_LENGTH = 3
MOST_OWN_TALENTS = 25  # of each list, since a card has room for only so many menus


class Step(Enum):
    """A kind of pick in the builder."""

    ORIGIN = auto()
    ORIGIN_ATTRIBUTE = auto()
    ORIGIN_SKILL = auto()
    TRAGEDY = auto()
    CALLING = auto()
    PRIME_ATTRIBUTE = auto()
    CAREER_SKILL = auto()
    FREE_ATTRIBUTE = auto()
    FREE_SKILL = auto()
    FIRST_TALENT = auto()
    SECOND_TALENT = auto()
    KIT = auto()


ATTRIBUTE_STEPS = (Step.ORIGIN_ATTRIBUTE, Step.PRIME_ATTRIBUTE, Step.FREE_ATTRIBUTE)
SKILL_STEPS = (Step.ORIGIN_SKILL, Step.CAREER_SKILL, Step.FREE_SKILL)
TALENT_STEPS = (Step.FIRST_TALENT, Step.SECOND_TALENT)

# Talents follow the ranks, so that their prerequisites can be judged. A Calling adds a step for each part of its kit.
_STEPS = (
    Step.ORIGIN,
    Step.ORIGIN_ATTRIBUTE,
    Step.ORIGIN_SKILL,
    Step.TRAGEDY,
    Step.CALLING,
    Step.PRIME_ATTRIBUTE,
    *[Step.CAREER_SKILL] * CAREER_RANKS,
    Step.FREE_ATTRIBUTE,
    *[Step.FREE_SKILL] * FREE_RANKS,
    *TALENT_STEPS,
)


class Pick(NamedTuple):
    step: Step
    name: str


@dataclass(frozen=True)
class Draft:
    """A character part of the way through the builder: its sheet, the picks made and the steps left."""

    sheet: Sheet = field(default_factory=Sheet)
    picks: tuple[Pick, ...] = ()  # without the steps that had only one option
    to_do: tuple[Step, ...] = _STEPS
    book: Book = field(default=BOOK, compare=False, repr=False)

    @property
    def step(self) -> Step | None:
        """The next step, or None once the draft is finished."""
        return self.to_do[0] if self.to_do else None

    @property
    def names(self) -> list[str]:
        """What was picked at each step so far."""
        return [each.name for each in self.picks]

    @property
    def attribute_points_left(self) -> int:
        return starters.ATTRIBUTE_POINTS - sum(map(self.sheet.attribute, Attribute))

    @property
    def skill_points_left(self) -> int:
        return starters.SKILL_POINTS - sum(self.sheet.skills.values())


def options(draft: Draft) -> list[str]:
    """List what may be picked next."""
    sheet = draft.sheet
    match draft.step:
        case None:
            return []
        case Step.ORIGIN:
            return list(ORIGINS)
        case Step.ORIGIN_ATTRIBUTE:
            return _attributes_with_room(sheet, ORIGINS[sheet.origin].attributes)
        case Step.ORIGIN_SKILL:
            return _skills_with_room(sheet, ORIGINS[sheet.origin].skills)
        case Step.TRAGEDY:
            return list(TRAGEDIES)
        case Step.CALLING:
            return list(CALLINGS)
        case Step.PRIME_ATTRIBUTE:
            return _attributes_with_room(sheet, CALLINGS[sheet.calling].primes)
        case Step.CAREER_SKILL:
            return _skills_with_room(sheet, CALLINGS[sheet.calling].skills)
        case Step.FREE_ATTRIBUTE:
            return _attributes_with_room(sheet, Attribute)
        case Step.FREE_SKILL:
            return _skills_with_room(sheet, sorted(Skill))
        case Step.FIRST_TALENT:
            fixed = CALLINGS[sheet.calling].first_talent
            return [fixed] if fixed else _talents_in(draft.book, sheet.calling)
        case Step.SECOND_TALENT:
            return _talents_in(draft.book, *GENERAL_LISTS)
        case Step.KIT:
            # The kit's steps come last, so those that are left count back from its end.
            return list(CALLINGS[sheet.calling].kit[-len(draft.to_do)])


def _attributes_with_room(sheet: Sheet, among: Iterable[Attribute]) -> list[str]:
    return [each.value for each in among if sheet.attribute(each) < starters.HIGHEST_ATTRIBUTE]


def _skills_with_room(sheet: Sheet, among: Iterable[Skill]) -> list[str]:
    return [each.value for each in among if sheet.skill(each) < starters.HIGHEST_SKILL]


def _talents_in(book: Book, *lists: str) -> list[str]:
    """List the names of the Talents on these lists. Of two with one code, the book's is kept."""
    by_code: dict[str, str] = {}
    on_each = [[name for name, talent in book.talents.items() if talent.list == each] for each in lists]
    own = ([name for name in names if name not in BOOK.talents][:MOST_OWN_TALENTS] for names in on_each)
    for name in chain((name for name in chain(*on_each) if name in BOOK.talents), *own):
        by_code.setdefault(code_of(name), name)
    return sorted(by_code.values())


def code_of(name: str) -> str:
    """The few letters that stand for a pick. They come from its name, so new rows in a table leave them alone."""
    return base64.b64encode(hashlib.sha256(name.encode()).digest()).decode()[:CODE_LENGTH]


def pick(draft: Draft, name: str) -> Draft:
    """Return the draft with one more pick made, and with any following steps that have only one option."""
    if name not in options(draft):
        raise Refusal(f"{quoted(name)} can't be picked at this step.")
    draft = replace(_after_step(draft, name), picks=(*draft.picks, Pick(draft.to_do[0], name)))
    while len(only := options(draft)) == 1:
        draft = _after_step(draft, only[0])
    return draft


def replay(names: Iterable[str], book: Book = BOOK) -> Draft:
    """Rebuild a draft from the names of its picks."""
    draft = Draft(book=book)
    for name in names:
        draft = pick(draft, name)
    return draft


def _after_step(draft: Draft, name: str) -> Draft:
    """Return the draft with its next step taken. Picking a Calling adds the steps for its kit."""
    step, *to_do = draft.to_do
    if step is Step.CALLING:
        to_do += [Step.KIT] * len(CALLINGS[name].kit)
    return replace(draft, sheet=_with_pick(draft.book, draft.sheet, step, name), to_do=tuple(to_do))


def _with_pick(book: Book, sheet: Sheet, step: Step, name: str) -> Sheet:
    """Return the sheet with what this pick grants."""
    if step is Step.ORIGIN:
        return replace(sheet, origin=name)
    if step is Step.TRAGEDY:
        return _with_attribute_raised(replace(sheet, tragedy=name), TRAGEDIES[name].attribute)
    if step is Step.CALLING:
        return replace(sheet, calling=name)
    if step in ATTRIBUTE_STEPS:
        return _with_attribute_raised(sheet, Attribute(name))
    if step in SKILL_STEPS:
        return replace(sheet, skills=sheet.skills.set(Skill(name), sheet.skill(Skill(name)) + 1))
    if step in TALENT_STEPS:
        return replace(sheet, talents=sheet.talents.set(name, book.talent(name).rank))
    in_hand = sheet.weapon or (name if name in WEAPONS_BY_ANY_NAME else "")
    return equipment.outfitted(sheet, sheet.gear | {name: 1}, in_hand)


def _with_attribute_raised(sheet: Sheet, attribute: Attribute) -> Sheet:
    return replace(sheet, attributes=sheet.attributes.set(attribute, sheet.attribute(attribute) + 1))


def unmet_needs(draft: Draft, talent: str) -> list[Need]:
    """List the prerequisites of a Talent that the draft lacks. The builder shows them, but allows the pick."""
    return [need for need in draft.book.talent(talent).needs if not need.is_met(draft.sheet)]


def starting_erosion(sheet: Sheet) -> int:
    """Return the Erosion that the sheet's Calling starts with."""
    return CALLINGS[sheet.calling].erosion


def finished_by_dice(draft: Draft, roller: Roller) -> Draft:
    """Return the draft with all its remaining picks made at random."""
    while draft.step:
        among = _sensible_options(draft) or options(draft)
        face = roller(1, len(among))[0] if len(among) > 1 else 1
        draft = pick(draft, among[(face - 1) % len(among)])
    return draft


def _sensible_options(draft: Draft) -> list[str]:
    """List the options that a random pick should keep to, or none if any will do.

    They give the character a rank in their Calling's main skill, and Talents whose prerequisites they meet.
    """
    if draft.step is Step.CAREER_SKILL:
        main_skill = CALLINGS[draft.sheet.calling].skills[0]
        return [] if draft.sheet.skill(main_skill) else [main_skill.value]
    if draft.step in TALENT_STEPS:
        return [name for name in options(draft) if not unmet_needs(draft, name)]
    return []
