"""Sheets for property tests, with text that is as awkward for the reader as it can be."""

from frozendict import frozendict
from hypothesis import strategies as st

from engine import limits
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import FIGURE_RANGES, Attribute, Sheet, Skill
from engine.text.tidy import one_line

PRIVATE = "zq"  # in every ordinary word of a Memory, and in nothing else
_AWKWARD = [
    *["IRON 2", "Ride 2", "Root:", "Name:", "Weapon", "Secret", "Secert", "Skills", "Defense auto", "Strain cap"],
    *["Saber", "WR 3", "the", "two", "x", "O'Hara", "●●", "1.", *'"“”(),;:*_`#-—. ', " ", " "],
]


def free_texts(limit):
    pieces = st.lists(st.sampled_from(_AWKWARD), max_size=7)
    texts = st.text(max_size=limit) | pieces.map("".join) | pieces.map(" ".join)
    return texts.map(lambda text: one_line(text)[:limit].strip()).filter(bool)


@st.composite
def sheets(draw):
    skills = draw(st.dictionaries(st.sampled_from(Skill), st.integers(1, 4), max_size=5))
    return Sheet(
        attributes=frozendict({each: draw(st.integers(1, 5)) for each in Attribute}),
        skills=frozendict(skills),
        specializations=frozendict({each: draw(free_texts(limits.NAME)) for each in skills if draw(st.booleans())}),
        overrides=frozendict(
            {each: draw(st.sampled_from(allowed)) for each, allowed in FIGURE_RANGES.items() if draw(st.booleans())}
        ),
        weapon=draw(st.just("") | free_texts(limits.NAME)),
    )


# Prose may hold anything but what ends a Memory: a known label with a colon, or entries that fill the rest of a line.
_PHRASES = st.sampled_from(
    [
        *["zqa", "Zqb", "zqc 3", "Zqd: zqe", "(zqf)", '"zqg"', "weapon zqh", "Weapon zqi", "Weapon - zqj", "name zqk"],
        *["Name zql", "Ride 2 zqm", "ride 2 (zqn) zqo", "the weapon: zqp", "Skills zqr", "# zqs", "Wepon: zqt"],
    ]
)
_JOINTS = st.sampled_from([" ", " ", ", ", "; ", ". ", " - ", "\n", "\n- "])
_LABELS = st.sampled_from(["{}: ", "{}: ", "{}:\n", "{} - ", "{}—", "{}=", "**{}:** ", "{} "])
_PUBLIC = ["Name: Cal", "name: Cal", "Weapon: Saber", "weapon: Old Betsy", "Weapon Saber", "Lore 2 (Maps)", "IRON 2"]


@st.composite
def _typed_memory(draw, pillar):
    slip = pillar[0] + pillar[2] + pillar[1] + pillar[3:]
    label = draw(_LABELS).format(draw(st.sampled_from([pillar, pillar, pillar.lower(), pillar.upper(), slip])))
    more = draw(st.lists(st.tuples(_JOINTS, _PHRASES).map("".join), max_size=2))
    return f"{label}zqz{''.join(more)}"


@st.composite
def typed_sheets(draw):
    """Public entries and Memories in any order, typed carelessly."""
    pillars = draw(st.lists(st.sampled_from(Pillar), min_size=1, max_size=2, unique=True))
    public = draw(st.lists(st.sampled_from(_PUBLIC), min_size=1, max_size=3, unique_by=lambda each: each[:4].lower()))
    first, *rest = draw(st.permutations([*public, *(draw(_typed_memory(each)) for each in pillars)]))
    return first + "".join(draw(st.sampled_from([" ", ", ", "; ", "\n", "\n"])) + each for each in rest)
