"""Show how damage adds up, with each defence that changed it."""

from collections.abc import Iterator

from bot.kit.text import dotted, fitted, plain, plural, unbroken, when
from engine.records.purposes import Attack
from engine.rules.combat.damage import Damage
from engine.rules.effects.defences import Factor, factor_of
from engine.rules.effects.firing import figures
from engine.rules.effects.happenings import Happening
from engine.text.modifier_syntax.names import signed

ALL_ARMOR = 10  # A rule that ignores this much is told as ignoring all of it.


def sum_of_a_hit(hit: Damage, attack: Attack) -> str:
    """Write a hit's sum: `(WR 4 + 1 Step − 1 armor) ×2 Brittle Glass`."""
    told = [*(each for each in hit.rules if each.how == "passive"), *hit.met]
    rated = fitted((f"{signed(more)} {plain(name)}" for name, more in figures(told, "rating")), 90, ", ")
    parts = (
        when(hit.steps, " " + unbroken(f"+ {plural(hit.steps, 'Step')}"))
        + "".join(f" {'+' if more > 0 else '−'} {abs(more)} {plain(name)}" for name, more in hit.extras)
        + when(hit.armor, " " + unbroken(f"− {hit.armor} armor"))
    )
    first = f"WR {hit.rating}" + when(rated, f" (with {rated})") + parts
    die = next((f"{plain(each.source)} [{attack.miss_face}]" for each in hit.met if each.rule.do.miss), "")
    if any(0 < (attack.miss_face or 0) <= each.rule.do.miss for each in hit.met):
        return f"{die}: it misses after all"
    if hit.factor:
        first = f"{f'({first})' if parts else first} {_times(hit.factor)}"
    more = f", and {plural(hit.more_hits, 'more hit')} for {hit.each_other}" + when(hit.more_hits > 1, " each")
    past = [name for name, most in figures(told, "pierce") if most >= ALL_ARMOR] if attack.armor else []
    return dotted(
        first + when(hit.more_hits, more),
        *(f"past armor: {plain(name)}" for name in past[:1]),
        *(f"{plain(each.source)}: no weakness" for each in hit.met if each.rule.do.ignore and not hit.factor),
        when(die and attack.miss_face, f"{die}: it connects"),
    )


def _times(factor: Factor) -> str:
    return f"×{factor.times:g} {plain(factor.source)}"


def of_defences(happening: Happening) -> Iterator[str]:
    """Yield what each of its victim's defences did to a rule's amounts: `4 ×2 Flammable`."""
    met, unmet = happening.met, happening.unmet
    added = [*figures(met, "damage"), *(figures(met, "rating") if happening.does.rating else ())]
    steps = [f"{'+' if more > 0 else '−'} {abs(more)} {plain(name)}" for name, more in added]
    steps += [_times(factor)] if (factor := factor_of(met)) else []
    if steps:
        yield " ".join([*(str(unmet[name]) for name in ("damage", "rating") if name in unmet), *steps])
    yield from (f"past armor: {plain(name)}" for name, _ in figures(met, "pierce") if happening.does.rating)
    yield from dict.fromkeys(plain(each.source) for each in met if each.rule.do.immune)
