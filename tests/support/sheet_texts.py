"""Sheets for property tests, with text that is as awkward for the reader as it can be."""

from frozendict import frozendict
from hypothesis import strategies as st

from engine import limits
from engine.content.beginnings import CALLINGS, ORIGINS, TRAGEDIES
from engine.content.gear import GEAR
from engine.content.talents import TALENTS
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import FIGURE_RANGES, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.gear.equipment import outfitted
from engine.text.tidy import one_line

PRIVATE = "zq"  # in every ordinary word of a Memory, and in nothing else
BETSY = "Old Betsy (WR 4, Tempo 5, 2 rounds)"
WHOLE = f"""Origin: Rail-Rider, Tragedy: The Debt, Calling: Psy-Slinger
Talents: Ghost Bullet, Dead Eye, Grave Whisper (Rank 2)
Weapons: Peacemaker, Bowie Knife, {BETSY}
Armor: Duster, Gear: Lantern, 3 Dynamite, XP 4, Scrip 35, Erosion 1"""
_AWKWARD = [
    *["IRON 2", "Ride 2", "Root:", "Name:", "Weapon", "Secret", "Secert", "Skills", "Defense auto", "Strain cap"],
    *["Gear:", "XP 4", "Armor", "Duster", "lantern", "Dead Eye", "(Rank 2)", "x2", "3", "none", "Tempo 4", "Poor"],
    *["Saber", "WR 3", "the", "two", "x", "O'Hara", "●●", "1.", *'"“”(),;:*_`#-—. ', " ", " "],
]


def free_texts(limit):
    pieces = st.lists(st.sampled_from(_AWKWARD), max_size=7)
    texts = st.text(max_size=limit) | pieces.map("".join) | pieces.map(" ".join)
    return texts.map(lambda text: one_line(text)[:limit].strip()).filter(bool)


def names(book):
    own = ["Old Betsy", "Old Betsy (WR 4, Tempo 5, 2 rounds)", "Superior Saber", "Grave Whisper", "Lanturn", "X Ray"]
    return st.sampled_from(list(book)) | st.sampled_from(own) | free_texts(limits.NAME)


@st.composite
def sheets(draw):
    skills = draw(st.dictionaries(st.sampled_from(Skill), st.integers(1, 4), max_size=5))
    gear = draw(st.dictionaries(names([*GEAR, *WEAPONS_BY_ANY_NAME]), st.just(1) | st.integers(1, 999), max_size=5))
    sheet = Sheet(
        attributes=frozendict({each: draw(st.integers(1, 5)) for each in Attribute}),
        skills=frozendict(skills),
        specializations=frozendict({each: draw(free_texts(limits.NAME)) for each in skills if draw(st.booleans())}),
        overrides=frozendict(
            {each: draw(st.sampled_from(allowed)) for each, allowed in FIGURE_RANGES.items() if draw(st.booleans())}
        ),
        origin=draw(st.just("") | names(ORIGINS)),
        tragedy=draw(st.just("") | names(TRAGEDIES)),
        calling=draw(st.just("") | names(CALLINGS)),
        talents=frozendict(draw(st.dictionaries(names(TALENTS), st.integers(0, 5), max_size=4))),
        extra_mettle=draw(st.integers(0, 2)),
    )
    return outfitted(sheet, gear, draw(st.sampled_from(["", *gear]) | names(WEAPONS_BY_ANY_NAME)))


# Prose may hold anything but what ends a Memory: a known label with a colon, or entries that fill the rest of a line.
_PHRASES = st.sampled_from(
    [
        *["zqa", "Zqb", "zqc 3", "Zqd: zqe", "(zqf)", '"zqg"', "weapon zqh", "Weapon zqi", "Weapon - zqj", "name zqk"],
        *["Name zql", "Ride 2 zqm", "ride 2 (zqn) zqo", "the weapon: zqp", "Skills zqr", "# zqs", "Wepon: zqt"],
        *["gear zqu", "Gear zqv", "Talents - zqw", "the gear: zqx", "Calling zqy", "Armor - zqa", "XP 4 zqb"],
    ]
)
_JOINTS = st.sampled_from([" ", " ", ", ", "; ", ". ", " - ", "\n", "\n- "])
_LABELS = st.sampled_from(["{}: ", "{}: ", "{}:\n", "{} - ", "{}—", "{}=", "**{}:** ", "{} "])
_PUBLIC = ["Name: Cal", "name: Cal", "Weapon: Saber", "weapon: Old Betsy", "Weapon Saber", "Lore 2 (Maps)", "IRON 2"]
_PUBLIC += ["Gear: Rope, 2 Tin Cup", "gear: rope", "Talents: Dead Eye", "Armor: Duster", "Calling: Seer", "XP 4"]


@st.composite
def _typed_memory(draw, pillar):
    slip = pillar[0] + pillar[2] + pillar[1] + pillar[3:]
    label = draw(_LABELS).format(draw(st.sampled_from([pillar, pillar, pillar.lower(), pillar.upper(), slip])))
    more = draw(st.lists(st.tuples(_JOINTS, _PHRASES).map("".join), max_size=2))
    return f"{label}zqz{''.join(more)}"


@st.composite
def typed_sheets(draw):
    """Public entries and private texts in any order, typed carelessly."""
    pillars = draw(st.lists(st.sampled_from([*Pillar, "Notes"]), min_size=1, max_size=2, unique=True))
    public = draw(st.lists(st.sampled_from(_PUBLIC), min_size=1, max_size=3, unique_by=lambda each: each[:4].lower()))
    first, *rest = draw(st.permutations([*public, *(draw(_typed_memory(each)) for each in pillars)]))
    return first + "".join(draw(st.sampled_from([" ", ", ", "; ", "\n", "\n"])) + each for each in rest)
