"""Amounts: one whose direction is already known, and Scrip or XP typed in place of an item."""

import re
from typing import Literal

from engine.errors import Refusal, quoted
from engine.rules.sheets.tracks import SHEET_TRACKS, Track
from engine.text.number_words import in_digits
from engine.text.tidy import plain_signs, whole_number

Sign = Literal["+", "-"]
_TRACK_WORDS = {track.label.lower(): track for track in SHEET_TRACKS} | dict.fromkeys(("§", "$", "scrips"), Track.SCRIP)
_TRACK = rf"(?P<track>{'|'.join(map(re.escape, _TRACK_WORDS))})"
_NUMBER = r"(?P<number>[-+]?\d[\d,. ]*?)"
_VAGUE = r"(?P<number>(?:an?|all|half|some|my|the)(?: (?:of|my|the))*|[\d,.]+ ?[km])"
_SUMS = (
    re.compile(rf"[x×]?{_NUMBER} ?[x×*]? ?(?:in |of )?{_TRACK}"),
    re.compile(rf"{_TRACK}[ :=x×*(]*{_NUMBER}?\)?(?: scrip)?"),
    re.compile(rf"{_VAGUE} (?P<track>scrips?)"),  # It is money, so it must be refused and not carried.
)


def signed_amount(text: str, sign: Sign) -> str:
    """Turn an amount such as `7` into the change `-7` or `+7`. The sign may be typed too, but not its opposite."""
    digits = plain_signs(text).removeprefix(sign).strip()
    if not re.fullmatch(r"0*[1-9][0-9]*", digits):
        raise Refusal(f"{quoted(text)} is not an amount. Give a whole number from 1 up, such as 4.")
    return sign + digits


def is_a_sum(typed: str) -> bool:
    """Whether the text names a track, as `20 Scrip` does, and so is no item."""
    return _sum_in(typed) is not None


def _sum_in(typed: str) -> re.Match[str] | None:
    text = re.sub(r"(?<=\d) ?(?:dollars?|bucks)$", " scrip", in_digits(plain_signs(typed).lower().rstrip(".!")))
    return next(filter(None, (form.fullmatch(text) for form in _SUMS)), None)


def parse_sum(typed: str, count: int | None) -> tuple[Track, int] | None:
    """Read `200 Scrip`, `§50`, `XP 5`, or `Scrip` with a count. Returns None for any other text."""
    found = _sum_in(typed)
    if found is None:
        return None
    track, number = _TRACK_WORDS[found["track"]], found["number"]
    if track not in (Track.SCRIP, Track.XP):
        raise Refusal(f"{track.label} is a track, not gear. Change it with /track.")
    if number and count is not None:
        raise Refusal(f"That gives two amounts, {number} and {count}. Give one.")
    digits = (number or str(count or "")).strip().removesuffix(".00")
    if not re.fullmatch(r"\+?(?:[1-9]\d*|[1-9]\d{0,2}(?:[, ]\d{3})+)", digits):
        raise Refusal(f"Give a whole amount from 1 up, as in: 20 {track.label}.")
    return track, whole_number(digits.replace(",", ""))


def parse_scrip(typed: str) -> int:
    """Read an amount of Scrip, with or without its unit."""
    found = parse_sum(typed, None) or parse_sum(f"{typed} Scrip", None)
    if not found or found[0] is not Track.SCRIP:
        raise Refusal(f"{quoted(typed)} is no amount of Scrip. Give a whole number from 1 up, such as 20.")
    return found[1]
