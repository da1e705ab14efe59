"""What the roll panel offers: modifiers that fit its check, and the character's last and saved rolls."""

from dataclasses import dataclass, replace

from engine.actions.effects import boosts, talent_costs
from engine.actions.effects.situations import Situation
from engine.actions.rolls import last_rolls, previews, repeating, saved_lines, saved_rolls
from engine.actions.rolls.declaring import RollInput
from engine.actions.rolls.previews import RollPreview
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.catalog import CATALOG, priced
from engine.rules.checks import Check
from engine.rules.sheets.skills import Skill
from engine.table import access
from engine.table.permissions import OWNER, query
from engine.table.table import Table
from engine.text.checks import parse_check
from engine.text.modifier_lists import FREE, as_text, has, without
from engine.text.modifier_syntax.names import effect
from engine.text.rolls.roll_line import parse_line

_ANY_CHECK = ("Assist", "Dim Light", "Darkness", "Rushed", "Unfamiliar Equipment", "Superior", "Poor Quality")
_UP_CLOSE = ("Flanking", "Higher Ground", "Off-hand", "Difficult Terrain")
_BY_SKILL: dict[Skill | None, tuple[str, ...]] = {
    Skill.BALLISTICS: ("Aim", "Braced", "Light Cover", "Hard Cover", "Called Shot", "Quick Shot", "Engaged"),
    Skill.MELEE: _UP_CLOSE,
    Skill.BRAWL: _UP_CLOSE,
    Skill.CHANNEL: ("Bonded Focus", "No Focus", "Thin Place"),
}


@dataclass(frozen=True)
class Offer:
    """A modifier that the panel offers, and whether it is picked."""

    name: str  # as it is typed
    figures: str
    taken: bool


@dataclass(frozen=True)
class PanelView:
    typed: RollInput
    preview: RollPreview
    modifiers: list[Offer]
    recent: dict[int, RollInput]  # by entry, newest first
    unaffordable: str | None = None  # why its Talents cannot be paid for


@query(OWNER)
def panel(table: Table, typed: RollInput, recalled: int | str | None = None) -> PanelView:
    """Work out the roll panel for what has been picked so far.

    `recalled` is the number of a last roll or the key of a saved one, which replaces all of that but the stakes.
    """
    character = access.playable_if_any(table, typed.character)
    rolls = last_rolls.entries(table, character) if character else []
    latest = last_rolls.different(rolls, lambda roll: as_text(repeating.kept_mods(table, roll, character)))
    if recalled is not None:
        again = (
            _saved(table, access.required(character), recalled) if isinstance(recalled, str) else latest.get(recalled)
        )
        if again is None:
            raise Refusal(f"#{recalled} is no longer among the last rolls. Pick a check, or open /roll again.")
        typed = replace(again, stakes=typed.stakes, secret=typed.secret or again.secret)
    check = parse_line(typed.check, table.edition, None, table.book).check if typed.check else None
    if character and check:
        typed = replace(typed, mods=_without_unfitting_talents(typed.mods, Situation(table, character, check)))
    preview = previews.preview(table, typed)
    offers = _offers(table, character, check) if check else {}
    modifiers = [Offer(name, figures, has(typed.mods, name)) for name, figures in offers.items()]
    return PanelView(typed, preview, modifiers, latest, _why_unaffordable(table, preview))


def _saved(table: Table, character: Character, name: str) -> RollInput:
    """Return the input that makes a saved roll, or refuse if it no longer fits the sheet."""
    saved = saved_rolls.require_saved(character, name)
    mods = as_text(saved_lines.require_sound(table, character, saved))
    return RollInput(
        check=saved.check, tn=str(saved.tn), mods=mods, note=saved.note, character=character.number, secret=saved.secret
    )


def with_another_check(typed: RollInput, check: str, *, recalled: bool) -> RollInput:
    """Change a panel's check. What came with a Last roll goes, and so does any modifier offered for the old skill."""
    if not typed.check:
        return replace(typed, check=check)
    if recalled:
        return replace(typed, check=check, mods="", note="")
    old, new = (parse_check(each).skill for each in (typed.check, check))
    misfits = {*_BY_SKILL.get(old, ()), "Specialization"} - set(_BY_SKILL.get(new, ())) if old != new else set()
    return replace(typed, check=check, mods=without(typed.mods, misfits))


def _without_unfitting_talents(mods: str | None, situation: Situation) -> str:
    """Drop the picked Talents that do not apply to this check."""
    owned = boosts.owned(situation.table, situation.bearer)
    misfits = [name for name, talent in owned.items() if not boosts.fits(situation, talent)]
    return without(mods, misfits)


def _offers(table: Table, character: Character | None, check: Check) -> dict[str, str]:
    """Describe each modifier worth offering for this check, by name, with the character's own first."""
    own = boosts.offered(Situation(table, character, check)) if character else {}
    if character and check.skill and (specialization := character.sheet.specializations.get(check.skill)):
        own["Specialization"] = f"{effect(CATALOG['Specialization'])}, for {specialization}"
    general = (*_BY_SKILL.get(check.skill, ()), *_ANY_CHECK)
    return own | {name: effect(priced(CATALOG[name], table.edition)) for name in general} | dict.fromkeys(FREE, "")


def _why_unaffordable(table: Table, preview: RollPreview) -> str | None:
    """Return why the picked Talents cannot be paid for, or None if they can."""
    if preview.character and preview.declared and preview.declared.boosts:
        try:
            desperation = preview.declared.declaration.desperation
            talent_costs.require_boosts(table, preview.character, preview.declared.boosts, desperation=desperation)
        except Refusal as refusal:
            return str(refusal)
    return None
