"""Say how much a rule gives, and to how many."""

from engine import limits
from engine.rules.effects.amounts import Amount

_FIGURES = {
    "margin": "the Margin",
    "last hit": "the last hit's damage",
    "that": "that much",
    "streak": "their successes in a row",
}


def of_amount(amount: Amount, *, signed: bool = False) -> str:
    """Write an amount: `2`, `1d6 + GRIT`, `+(1 + 1 a Step)`."""
    if not (amount.dice or amount.of or amount.step):
        return (f"{amount.total():+}" if signed else str(amount.total())).replace("-", "−")
    per = _per_step(amount)
    figures = [_FIGURES.get(each, each) for each in amount.of]
    terms = [str(each) for each in (amount.dice, *figures, amount.base, amount.step and f"{amount.step} {per}") if each]
    text = " + ".join(terms).replace("+ -", "− ").replace("-", "−")
    if len(terms) > 1 and (signed or amount.minus or amount.halved or amount.times > 1):
        text = f"({text})"
    text = f"{text} × {amount.times}" if amount.times > 1 else text
    text = f"half of {text}" if amount.halved else text
    sign = "−" if amount.minus else "+" if signed and not text.startswith("−") else ""
    return sign + text + (f" (at most {amount.limit})" if amount.limit < limits.FIGURE else "")


def of_targets(reach: Amount) -> str:
    """Say how many targets an entry takes. It is empty for one."""
    base, more = reach.total(), reach.step
    if reach.of:
        return f"up to {of_amount(reach)} targets"
    if base >= limits.TARGETS:
        return "any number of targets"
    if not more:
        return f"up to {base} targets" if base > 1 else ""
    first = f"{base} targets" if base > 1 else "1 target"
    if isinstance(more, int) and base + more >= limits.TARGETS:
        return f"{first}, or any number from {reach.every} Step{'s' * (reach.every > 1)}"
    return f"{first}, and {more} more {'a Step' if reach.every == 1 else f'for every {reach.every} Steps'}"


def measured(phrase: str, amount: Amount, *, signed: bool = False) -> str:
    """Put an amount into a phrase, with what Steps add after it: `+2 IRON (+1 a Step)`, `5 Ticks a Step`."""

    def holding(size: Amount) -> str:
        text = of_amount(size, signed=signed)
        return (phrase.replace("{} dice", "{} die") if text in ("+1", "−1") else phrase).format(text)

    if not amount.step or amount.halved or amount.times > 1:
        return holding(amount)
    first = amount.but(step=0, every=1, limit=limits.FIGURE)
    each = Amount(dice=amount.step) if isinstance(amount.step, str) else Amount(base=amount.step)
    each, per = each.but(minus=amount.minus), _per_step(amount)
    most = f"at most {'−' * amount.minus}{amount.limit}" if amount.limit < limits.FIGURE else ""
    if not (first.base or first.dice or first.of):
        return f"{holding(each)} {per}" + (most and f" ({most})")
    more = ", ".join(filter(None, (f"{of_amount(each, signed=True)} {per}", most)))
    return f"{holding(first)} ({more})"


def _per_step(amount: Amount) -> str:
    return "a Step" if amount.every == 1 else f"for every {amount.every} Steps"
