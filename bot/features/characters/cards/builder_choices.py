"""What the builder asks at each step, and what each answer gives."""

from collections.abc import Iterable

from bot.features.characters.ids import PickForDraft, ShowDraft, codes_of
from bot.kit.parts import MENU_SIZE, Block, Button, Menu, Option
from bot.kit.text import dotted, when
from engine.actions.characters import builder_rules
from engine.actions.characters.builder_rules import Draft, Step
from engine.content.beginnings import CALLINGS, ORIGINS, TRAGEDIES
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.rules.sheets.skills import USUAL_ATTRIBUTE, Attribute, Skill
from engine.rules.sheets.starters import HIGHEST_ATTRIBUTE, HIGHEST_SKILL
from engine.rules.sheets.talents import GENERAL_LISTS
from engine.text.gear import items

MOST_BUTTONS = 6

_NOT_ENFORCED = "You may take one whose prerequisite you have not met."
_QUESTIONS = {
    Step.ORIGIN: "Where are you from? It gives an attribute point and a skill. **Surprise me** picks all that is left.",
    Step.ORIGIN_ATTRIBUTE: "Your Origin raises one attribute.",
    Step.ORIGIN_SKILL: "Your Origin teaches one skill.",
    Step.TRAGEDY: "What happened to you? It raises an attribute, and is your Scar.",
    Step.CALLING: f"What do you do? It gives +1 attribute, {builder_rules.CAREER_RANKS} skill points, Talents and kit.",
    Step.PRIME_ATTRIBUTE: "Your Calling raises one attribute.",
    Step.CAREER_SKILL: f"Raise a career skill, to {HIGHEST_SKILL} at most. **{{left}} to go.**",
    Step.FREE_ATTRIBUTE: f"Raise any attribute, to {HIGHEST_ATTRIBUTE} at most.",
    Step.FREE_SKILL: f"Raise any skill, to {HIGHEST_SKILL} at most. **{{left}} to go.**",
    Step.FIRST_TALENT: f"Pick a Talent of your Calling. {_NOT_ENFORCED}",
    Step.SECOND_TALENT: f"Pick a general Talent. {_NOT_ENFORCED}",
    Step.KIT: "Your kit includes one of these.",
}


def question(draft: Draft) -> str:
    """What the builder asks at the draft's next step."""
    step = draft.to_do[0]
    return _QUESTIONS[step].format(left=draft.to_do.count(step))


def choices(draft: Draft) -> list[Block]:
    """The buttons or menus that answer the draft's next step."""
    names = builder_rules.options(draft)
    if draft.step in (*builder_rules.ATTRIBUTE_STEPS, *builder_rules.SKILL_STEPS) and len(names) <= MOST_BUTTONS:
        return [[Button(_label(draft, name), ShowDraft(_codes_with(draft, name)), "primary") for name in names]]
    menus: list[Block] = []
    for title, listed in _lists(draft, names).items():
        options = [Option(_label(draft, name), _codes_with(draft, name), _gives(draft, name)) for name in listed]
        for start in range(0, len(options), MENU_SIZE):
            placeholder = title + when(start, ", continued")
            menus.append(Menu(placeholder, PickForDraft(len(menus)), options[start : start + MENU_SIZE]))
    return menus


def _codes_with(draft: Draft, name: str) -> str:
    return codes_of([*draft.names, name])


def _lists(draft: Draft, names: list[str]) -> dict[str, list[str]]:
    if draft.step not in builder_rules.TALENT_STEPS:
        return {"Pick one": names}
    met_first = sorted(names, key=lambda name: bool(builder_rules.unmet_needs(draft, name)))
    return {
        f"{each[0].upper()}{each[1:]} Talents": [name for name in met_first if draft.book.talent(name).list == each]
        for each in (draft.sheet.calling, *GENERAL_LISTS)
    }


def _label(draft: Draft, name: str) -> str:
    if draft.step in builder_rules.ATTRIBUTE_STEPS:
        return f"{name} to {draft.sheet.attribute(Attribute(name)) + 1}"
    if draft.step in builder_rules.SKILL_STEPS:
        return f"{name} to {draft.sheet.skill(Skill(name)) + 1}"
    if draft.step in builder_rules.TALENT_STEPS:
        return dotted(name, _unmet(draft, name))
    return name


def _gives(draft: Draft, name: str) -> str:
    """Describe what a choice gives, for its line in a menu."""
    match draft.step:
        case Step.ORIGIN:
            return dotted(f"+1 {_either(ORIGINS[name].attributes)}", _either(ORIGINS[name].skills))
        case Step.TRAGEDY:
            return f"+1 {TRAGEDIES[name].attribute}"
        case Step.CALLING:
            calling = CALLINGS[name]
            psionic = when(calling.first_talent, f"Psionic, {calling.erosion} Erosion")
            return dotted(psionic, f"+1 {_either(calling.primes)}", ", ".join(calling.skills))
        case Step.FIRST_TALENT | Step.SECOND_TALENT:
            return draft.book.talent(name).gist
        case Step.KIT:
            return dotted(_item_figures(draft, name), items.gist_of(name, draft.book))
    return f"Rolled with {USUAL_ATTRIBUTE[Skill(name)]}" if draft.step in builder_rules.SKILL_STEPS else ""


def _either(names: Iterable[str]) -> str:
    return " or ".join(names)


def _unmet(draft: Draft, talent: str) -> str:
    unmet = builder_rules.unmet_needs(draft, talent)
    return when(unmet, f"not met: {', '.join(map(str, unmet))}")


def _item_figures(draft: Draft, name: str) -> str:
    if weapon := WEAPONS_BY_ANY_NAME.get(name):
        return dotted(f"WR {weapon.rating}", f"Tempo {weapon.tempo}", weapon.skill)
    item = draft.book.items[name]
    return dotted(when(item.armor, f"Armor {item.armor}"), when(item.defense, f"Defense {item.defense:+}"))
