"""A roll's dice and arithmetic, in words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from bot.kit.faces import Look, picture, text_or_pictures
from bot.kit.text import dotted, number, plain, plural, unbroken, when
from engine.actions.rolls.declaring import PreparedRoll
from engine.records.roll import Roll
from engine.rules.checks import Check
from engine.rules.declaration import Declaration, Terms
from engine.rules.dice import Dice, Die, is_cursed
from engine.rules.effects.firing import on_the_roll
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.resolve import Backlash, Failure, Outcome, is_bleed, rank
from engine.text.modifier_syntax.names import effect, signed

STEP_WORDS = ("bare", "solid", "strong", "exceptional", "legendary")
FAILURE_WORDS = {Failure.NEAR_MISS: "near miss", Failure.CLEAR: "clear", Failure.SEVERE: "severe"}
# For each part of a `Ranking`, how an ordinary die looks and how a Bleed Die does.
_LOOKS = _DISCARDED, _KEPT, _SPARE = (
    (Look.DISCARDED, Look.BLEED_DISCARDED),
    (Look.KEPT, Look.BLEED_KEPT),
    (Look.SPARE, Look.BLEED_SPARE),
)


def verdict(outcome: Outcome, steps: int | None = None) -> str:
    """Put an outcome into words: `Success · solid, +1 Step`."""
    steps = outcome.steps if steps is None else steps
    if outcome.success:
        degree = STEP_WORDS[min(steps, len(STEP_WORDS) - 1)] + (f", +{plural(steps, 'Step')}" if steps else "")
        return dotted("Critical success" if outcome.critical else "Success", degree)
    failure = FAILURE_WORDS[outcome.failure] if outcome.failure else None
    if outcome.fumble:
        return dotted("Fumble", failure and f"{failure} failure")
    return dotted("Failure", failure, "Critical" if outcome.critical else None)


def faces(die: Die) -> str:
    """Write one die: `5`, or `8+3` if it exploded."""
    return "+".join(map(str, die))


def dice_line(terms: Terms, dice: Dice, replaced: Mapping[int, Die] | None = None) -> str:
    """Write a roll's dice, as text and as pictures.

    As text, kept dice are in brackets, a discarded one is struck out, and a Pushed one follows its old face.
    """
    texts, pictures = [], []
    for looks, positions in zip(_LOOKS, rank(terms, dice), strict=True):
        for position in positions:
            text, pictured = _one_die(dice[position], looks[is_bleed(terms, position)])
            was = f"~~{faces(replaced[position])}~~→" if replaced and position in replaced else ""
            texts.append(was + text)
            pictures.append(was + pictured)
    return text_or_pictures("  ".join(texts), " ".join(pictures))


@lru_cache(maxsize=256)
def _one_die(die: Die, look: Look) -> tuple[str, str]:
    """Write a die as text and as pictures. The same few dozen come up in every roll."""
    mark = "💀" if is_cursed(die) else when(len(die) > 1, "💥")
    text = when(any(look is bleed for _, bleed in _LOOKS), "🩸") + faces(die) + mark
    if look in _KEPT:
        text = f"**[{text}]**"
    elif look in _DISCARDED:
        text = f"✕~~{text}~~"
    return text, "+".join(picture(look, face) for face in die) + mark


def on_track(terms: Terms, track: ModifierTrack) -> list[Modifier]:
    """The modifiers on one track. Those that share a name, as a condition's do, are added into one."""
    if not terms.modifiers:
        return []
    shown: dict[str | int, Modifier] = {}
    for position, each in enumerate(each for each in terms.modifiers if each.track is track):
        twin = shown.get(each.name)
        shown[each.name or position] = replace(each, value=each.value + twin.value) if twin else each
    return list(shown.values())


def pool_line(check: Check, ranks: str, declaration: Declaration) -> str:
    """Write where the dice came from: `QUICK 3 + Ballistics 3, Suppressed −2, Bleed +1`."""
    terms = declaration.terms
    parts = [plain(ranks) or check.name, when(declaration.unskilled, "unskilled")]
    for each in on_track(terms, ModifierTrack.POOL):
        parts.append(f"{plain(each.name)} {signed(each.value)}" if each.name else effect(each))
    if declaration.blaze:
        parts.append(f"Blaze +{terms.edition.blaze_dice}" if terms.edition.blaze_dice else f"Blaze keeps {terms.keep}")
    parts += [when(terms.bleed, unbroken(f"Bleed +{terms.bleed}")), when(declaration.desperation, "Desperation")]
    return ", ".join(filter(None, parts))


def final_sum(terms: Terms, outcome: Outcome) -> str:
    """Write how the sum was reached: `13 + 2 Aim = 15`."""
    added = "".join(
        f" {'−' if each.value < 0 else '+'} {abs(each.value)} {plain(each.name)}".rstrip()
        for each in on_track(terms, ModifierTrack.ROLL)
    )
    working = f"{outcome.base_sum}{added} = " if added else ""
    return f"{working}**{number(outcome.final_sum)}**"


def sum_line(terms: Terms, outcome: Outcome) -> str:
    """Write the sum against the TN: `13 + 2 Aim = 15 vs TN 11 · Margin +4`."""
    raised = outcome.backlash is Backlash.BREACH and outcome.margin != outcome.final_sum - terms.tn
    margin = f"Margin {signed(outcome.margin)}" + (
        " (raised)" if raised else when(terms.margin is not None, " (fixed)")
    )
    return dotted(f"{final_sum(terms, outcome)} vs **TN {terms.tn}**", margin)


def fine_print(declaration: Declaration, weighed: Roll | PreparedRoll | None, *, hidden_tn: bool = False) -> str:
    """Write how the TN was reached, which caps applied, and what was left out or ignored."""
    terms = declaration.terms
    if not (terms.modifiers or terms.caps or (weighed and (weighed.left_out or weighed.fired))):
        return ""
    shifts = [f"{plain(each.name)} {signed(each.value)}".strip() for each in on_track(terms, ModifierTrack.TN)]
    caps = [
        f"{what} held at the minimum of {limit}" if what in ("Pool", "TN") else f"{what} capped at {signed(limit)}"
        for what, limit, _ in terms.caps
        if not (hidden_tn and what == "TN")
    ]
    without, ignored, fired = (left_out_of(weighed), weighed.ignored, weighed.fired) if weighed else ("", (), ())
    ignorers = _names(each.source for each in on_the_roll(fired) if each.rule.do.ignore)
    ignoring = when(ignored, f"{ignorers} ignores {_names(each.name or effect(each) for each in ignored)}")
    base = "Hidden TN" if hidden_tn else f"Base {declaration.tn}"
    return dotted(when(shifts, f"{base}, {', '.join(shifts)}"), *caps, when(without, f"without {without}"), ignoring)


def left_out_of(weighed: Roll | PreparedRoll) -> str:
    """Name the modifiers and rules that `without` left out."""
    brought = {each.via for each in weighed.left_out}
    unseen = (each.source for each in weighed.fired if each.left_out and each.source not in brought)
    return _names([*(each.name for each in weighed.left_out), *unseen])


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(plain, dict.fromkeys(names)))
