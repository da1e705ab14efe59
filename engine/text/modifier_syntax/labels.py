"""Words that are not a modifier's whole name: the start of one, a label of the player's own, or a question."""

from collections.abc import Sequence

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.declaration import LADDER
from engine.rules.modifiers import Modifier
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.lookup import Lookup
from engine.text.modifier_syntax.names import MODIFIER_NAMES
from engine.text.modifier_syntax.values import Label
from engine.text.numbers import RUNGS
from engine.text.tidy import free_text, key

_SHORTEST_PREFIX = 3
_LIKENESS_OF_A_SLIP = 0.75
_SETTINGS = Lookup("setting", ((name, name) for name in (*LADDER, "Bleed", "Desperation")), str)
_RANKED = {key(name) for name in (*Attribute, *Skill)}

# As a label, each of these would turn something else that the player meant into a bonus on the sum.
_ADVICE = {
    "bleed": "For Bleed Dice, give their number in the bleed option.",
    "desperation desperate": "For Desperation, use the desperation option.",
    "blaze spark": "To Spark a Memory, pick it in the blaze option.",
    "secret secretly private privately": "For a secret roll, use the secret option of /roll, or hide in /gm ask.",
    "die dice pool": "To change the pool, put the number first: +1 die, -2 dice.",
    "tn dc difficulty": "To change the TN, write tn +2.",
    "damage dmg step steps tempo wr armor armour": "A modifier changes only the sum, the pool or the TN.",
    "mettle strain erosion vitality tension": "To change a track, use /track or /tension.",
}
_BELONGS_ELSEWHERE = {word: advice for words, advice in _ADVICE.items() for word in words.split()}


def name_or_label(words: Sequence[str], beside: Sequence[Modifier]) -> Modifier | Label:
    """Decide whether unknown words are the start of a modifier's name or a label, and refuse them if in doubt.

    `beside` holds the modifiers whose names touch these words, with no number or comma between.
    """
    typed = " ".join(words)
    if RUNGS.exact(typed):
        raise Refusal(f"{quoted(typed)} is a difficulty: put it in tn. For a modifier, type its whole name.")
    for word in words:
        if advice := _BELONGS_ELSEWHERE.get(key(word)):
            raise Refusal(f"{quoted(word)} is not a modifier. {advice}")
    if _resembles_a_name(typed):
        return _by_its_start(typed)
    if key(typed) in _RANKED:
        raise Refusal(f"{quoted(typed)} is not a modifier. It goes at the start of the check: quick + ballistics.")
    for word in words:
        if slip := MODIFIER_NAMES.slip(word):
            raise Refusal(f"There is no modifier called {quoted(word)}. Did you mean {slip.name}?")
        if setting := _setting_resembled(word):
            raise Refusal(f"Did you mean {setting} by {quoted(word)}? If so, spell it out; if not, reword the label.")
    # `+2 careful aim` may be one modifier or two, and so may `hard rain -2`.
    if meaningful := [*(each.name for each in beside), *filter(None, map(RUNGS.exact, words))]:
        raise Refusal(
            f"I can't tell how {quoted(typed)} goes with {meaningful[0]}. Put a comma between two things, "
            "or reword a label of your own."
        )
    return Label(free_text(typed, "A modifier's label", limits.NAME))


def _resembles_a_name(typed: str) -> bool:
    return bool(
        MODIFIER_NAMES.starting(typed)
        or MODIFIER_NAMES.with_words(typed)
        or MODIFIER_NAMES.slip(typed, _LIKENESS_OF_A_SLIP)
    )


def _setting_resembled(word: str) -> str | None:
    """The setting that a word may be a slip for. `+2 hrad` and `+2 desp` must not pass as labels."""
    if _SETTINGS.exact(word):
        return None
    begun = _SETTINGS.starting(word) if len(word) > _SHORTEST_PREFIX else []
    jumbled = [name for letters, name in _SETTINGS.by_key.items() if sorted(letters) == sorted(key(word))]
    return next(iter([*begun, *jumbled]), None) or _SETTINGS.slip(word)


def _by_its_start(typed: str) -> Modifier:
    modifier = MODIFIER_NAMES.find(typed)
    if len(typed) < _SHORTEST_PREFIX:
        raise Refusal(f"{quoted(typed)} is too short to be sure of. Did you mean {modifier.name}?")
    return modifier
