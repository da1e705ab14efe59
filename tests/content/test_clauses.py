"""How much of the bestiary plays. docs/foes.md gives the count and lists the rest, and this holds it to that.

The clauses are model-labelled, from the 35 stat blocks that have both a Pool and an attack. When an ability changes,
`python -m tests.content.test_clauses` rewrites the manual's section.
"""

import re
from pathlib import Path

import pytest

from engine.content import abilities
from engine.content.book import BOOK
from engine.content.foes import FOES
from engine.content.tables import read_table
from engine.content.talents import INNATE, TALENTS, TalentRow
from engine.records.upgrades.abilities import ABILITIES_3
from engine.rules.combat.weapons import qualities_of

PAGE = Path(__file__).parents[2] / "docs" / "foes.md"
HEADING = "### What plays\n"
CASTS = "Seasoned Caster"  # How far each of its Talents plays is counted in docs/talents.md.

# Each foe's clauses, with the ability or the weapon quality that is each one's entry.
CLAUSES = {
    "Consortium Enforcer": {"quits at half Vitality": "Hired Muscle"},
    "Consortium Rail-Guard": {
        "hardened armour": "Hardened Plate",
        "+2 morale": "Disciplined",
        "whistles up Enforcers": "Signal Whistle",
    },
    "Consortium Psi-Hunter": {
        "+2 WR on psionics": "Null-Baton",
        "disrupts everyone Near": "Salt Grenade",
        "Close casters lose a die": "Null-Iron Aura",
        "+2 Defense against psionics": "Null-Iron Guards",
    },
    "Rail Baron Thaddeus Craine": {
        "calls Enforcers": "Call Reinforcements",
        "forces a reroll": "Slippery",
        "bribes": "Blood Money",
    },
    "Dust Vulture Raider": {"its rifle jams": "Unreliable", "ignores the heat": "Desert Adapted"},
    "Vulture Sand-Rider": {"drags": "Drag", "a free move": "Hit and Run", "-1 morale": "Aggressive"},
    "Vulture Mirage-Weaver": {"three Talents": CASTS},
    "Khan Draven Ash-Blood": {
        "heals 1 a turn": "Ash-Blood Regeneration",
        "+2 dice when Wounded": "Blood Fury",
        "allies gain a die": "Pack Tactics",
        "frightens": "War Cry",
    },
    "Redeemer Acolyte": {
        "salt disrupts": "Torch and Salt",
        "+2 against fear": "Zealous",
        "a fanatic against psionics": "Witch-Hater",
    },
    "Redeemer Purifier": {
        "hardened armour": "Hardened Plate",
        "checks no morale": "Fearless",
        "salt disrupts": "Salt Shells",
        "a cone of fire": "Hand Flamer",
    },
    "Redeemer Inquisitor": {
        "hardened armour": "Hardened Plate",
        "+2 WR on Veil-Born": "Blessed Blade",
        "Suppresses one": "The Sermon",
        "allies gain a die on one": "Mark the Witch",
        "immune to lesser Mindweaving": "Purity of Purpose",
    },
    "Grand Inquisitor Silas Vane": {
        "his touch ignores Armor": "White-Fire Touch",
        "immune up to Rank 3": "Burning Faith",
        "allies gain 2 dice on one": "Judgment",
        "burns everyone Near": "White Fire",
    },
    "Ironbrand Contractor": {
        "hardened armour": "Hardened Plate",
        "+2 against fear": "Steady Under Contract",
        "+2 morale": "Professional",
    },
    "Ironbrand Shock-Trooper": {
        "shoots a cone": "Gatling Arm",
        "Suppresses a cone": "Suppressing Fire",
        "cannot be moved": "Unstoppable",
    },
    "Captain Beulah Stetzell": {
        "two allies start on Tick 0": "Tactical Genius",
        "allies gain a die": "Lead from the Front",
        "cannot be Stunned": "Ironjaw",
    },
    "Circle Initiate": {"one Talent": CASTS, "-2 morale": "Fragile Nerves"},
    "Circle Guardian": {
        "+2 against psionics": "Psi-Resistant",
        "Armor only against psionics": "Ritual Robes",
        "+2 morale": "Disciplined",
    },
    "Circle Archivist": {
        "four Talents": CASTS,
        "+2 dice of initiative": "Seer's Foresight",
        "-1 die on physical rolls": "Fragile Frame",
    },
    "Elder Rhun": {
        "ignores cover and Armor": "Telekinetic Crush",
        "his tank": "Preservation Tank",
        "every Seer Talent": CASTS,
        "makes an action fail": "Future Echo",
        "allies gain 3 dice": "Thread Cascade",
    },
    "Hollow Man": {"grapples": "Grasping", "Strain for the held": "Cold Drain", "immunities": "Relentless Husk"},
    "Ashborn": {"strips Armor": "Flay", "reforms": "Dust Returns", "double from water": "Dust Form"},
    "Fen-Wraith": {
        "ignores Armor": "Cold Touch",
        "+1 Strain": "Cold Touch",
        "ethereal": "Ethereal",
        "frightens those Near": "Fear Aura",
        "1d3 for the held": "Drown",
    },
    "Stormcaller": {
        "hits everyone Near": "Static Burst",
        "flies": "Flying",
        "teleports": "Flash Step",
        "shocks metal": "Lightning Rod",
    },
    "Skin-Changer": {"its disguise": "Perfect Disguise", "unmasks": "Shed Skin"},
    "The Red Mother's Maw": {
        "grapples": "Grasping",
        "6 for the swallowed": "Swallow",
        "heals 3 a turn": "Maw Regeneration",
        "a d6 of warps": "Reality Warp",
    },
    "Glass-Walker": {"double from blunt weapons": "Brittle Glass", "hard to see": "Transparent"},
    "Clockwork Hound": {
        "grapples": "Iron Jaws",
        "a construct": "Construct",
        "double from electricity": "Clockwork",
        "its alarm": "Alarm Whistle",
    },
    "Bone Sentinel": {"hits everyone Near": "Shard Burst", "a construct": "Construct", "rebuilds": "Reassemble"},
    "Tar Widow": {"poisons": "Widow's Venom", "immobilizes": "Tar Spit", "double from fire": "Flammable"},
    "Walking Dead": {"grapples": "Grasping", "2 for the held": "Lungwater", "undead": "Undead"},
    "Mirror Haunt": {"ignores cover": "Reflection Strike", "grows when watched": "Attention Feed"},
    "Iron Revenant": {
        "Suppresses a cone": "Boiler Scream",
        "pulls metal": "Magnetic Pull",
        "double from salt": "Salt Vulnerability",
    },
    "The Brood Mother": {
        "grapples": "Grasping",
        "4 for the engulfed": "Engulf",
        "heals 2 a turn": "Brood Regeneration",
        "bears 1d3 a turn": "Sac-Organs",
        "four sacs": "Sac-Organs",
    },
    "Broodling": {"grapples": "Grasping"},
    "Threadripper": {
        "ignores Armor": "Phase-Mandibles",
        "drains": "Current Drain",
        "half of all attacks miss": "Phase-Shift",
    },
}
ENTRIES = [name for clauses in CLAUSES.values() for name in clauses.values()]


def plays_in_full(name):
    entry = BOOK.qualities[name].effect if name in BOOK.qualities else BOOK.talents[name]
    return entry.plays_in_full


def section():
    """The manual's section, as the tables now have it."""
    rest = [
        f"| {name} | {', '.join(foe for foe in FOES if name in FOES[foe].ranks)} | {each.left} |"
        for name, each in sorted(abilities.ABILITIES.items())
        if not each.plays_in_full
    ]
    count = (
        f"The {len(CLAUSES)} stat blocks that have a Pool and an attack were model-labelled with {len(ENTRIES)} main "
        f"clauses, of which {sum(map(plays_in_full, ENTRIES))} play in full. `tests/content/test_clauses.py` counts "
        "them.\nA psionic foe's list is one clause, and its Talents play [as anyone's do](talents.md). "
        "The book's lesser traits, such as senses, "
        "are not all in an entry.\nThese abilities, of any foe, leave "
        "something to the GM:"
    )
    return "\n".join((HEADING, count, "", "| Ability | Of | Left to the GM |", "|---|---|---|", *rest, ""))


def test_there_are_109_and_at_least_90_play_in_full():
    assert (len(CLAUSES), len(ENTRIES)) == (35, 109)
    assert sum(map(plays_in_full, ENTRIES)) >= 90


@pytest.mark.parametrize("name", CLAUSES)
def test_a_foe_has_the_entry_of_each_of_its_clauses(name):
    had = {*FOES[name].ranks, *(quality for each in FOES[name].attacks for quality in qualities_of(each))}
    assert set(CLAUSES[name].values()) - had == set()


def test_the_manual_gives_the_count_and_lists_the_rest():
    assert f"{section()}\n#" in PAGE.read_text("utf-8"), "Run python -m tests.content.test_clauses"


def test_each_ability_that_does_not_play_in_full_says_what_is_left():
    """`test_coverage.py` requires that each one with a rule is named in a test of its figures."""
    assert [name for name, each in abilities.ABILITIES.items() if not (each.plays_in_full or each.left)] == []


def test_no_ability_takes_the_name_of_another_or_of_a_talent():
    names = [*TALENTS, *INNATE, *(name for file in abilities.FILES for name in read_table(file, TalentRow))]
    assert [name for name in names if names.count(name) > 1] == []


def test_the_upgrade_from_0_2_0_knows_the_name_of_each():
    assert abilities.ABILITIES.keys() == ABILITIES_3, "Bring engine/records/upgrades/abilities.py up to date"


if __name__ == "__main__":
    written = re.sub(rf"(?s){HEADING}.*?\n(?=\n#)", lambda _: section(), PAGE.read_text("utf-8"), count=1)
    PAGE.write_text(written, "utf-8")
