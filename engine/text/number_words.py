"""Read a number that is spelt out at the start of a text: `two`, `twenty-five`, `a dozen`, `three hundred`."""

import re

_SMALL = "one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(f"{_SMALL} {_TEENS}".split(), 1)}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(_SMALL.split()[:9])})|{'|'.join(_VALUES)})"
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_NUMBER = re.compile(
    rf"(?:(?:(?P<many>{_UNDER_100}) |an? )?(?P<times>{'|'.join(_TIMES)})(?: (?:and )?(?P<more>{_UNDER_100}))?"
    rf"|(?P<alone>{_UNDER_100}))(?= \S)",
    re.IGNORECASE | re.ASCII,
)


def in_digits(text: str) -> str:
    """Turn `two Lanterns` into `2 Lanterns`. Text that opens with no such number comes back as it is."""
    found = _NUMBER.match(text)
    if not found:
        return text
    if found["alone"]:
        return f"{_value(found['alone'])}{text[found.end() :]}"
    number = (_value(found["many"]) or 1) * _TIMES[found["times"].lower()] + _value(found["more"])
    return f"{number}{text[found.end() :]}"


def _value(words: str | None) -> int:
    return sum(_VALUES[word] for word in re.findall(r"\w+", (words or "").lower()))
