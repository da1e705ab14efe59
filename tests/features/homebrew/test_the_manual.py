"""docs/homebrew.md: its examples play as it says, and its reference leaves nothing out."""

import re
from pathlib import Path

import pytest

from engine.content.kinds import KINDS
from engine.rules.effects import kinds, tags
from engine.rules.effects.amounts import RESULTS, Amount
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Does, Resist, Rule
from tests.support.homebrew import brew

PAGE = (Path(__file__).parents[3] / "docs" / "homebrew.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
async def club(club):
    """Caleb has QUICK 3, Ballistics 3 and Vitality 10. The Thug has Defense 8 and no Armor."""
    (await brew(club.gm, "\n".join(EXAMPLES))).says("Saved 7 entries").lacks("⚠️")
    await club.gm.do("character create", name="Thug", npc=True, sheet="Pool 3, Defense 8, Vitality 30")
    await club.gm.roll("2", "55", character="Thug")
    await club.ann.do("character edit", sheet="Talents: Cornered Rat, Dead Eye\nWeapon: Peacemaker\nScrip 12")
    club.game.roller = lambda dice, sides: [4] * dice
    return club


async def test_cornered_rat(club):
    (await club.ann.do("attack", target="Thug")).lacks("Cornered Rat")
    await club.ann.do("track", what="vitality", change="=4")
    await club.ann.do("attack", target="Thug")
    (await club.gm.sheet("Thug")).says("Vitality 23/30")  # WR 3, and then WR 3 + 1 at a Margin of 2, which is no Step


async def test_grave_chill(club):
    await club.gm.do("character edit", character="Mara", sheet="Talents: Grave Chill")
    cast = await club.bob.do("channel", talent="Grave Chill", target="Caleb", mods="+6")
    cast.says("= 14 vs TN 11", "Caleb takes 5 damage")  # a 4 on the d4, and 1 for the one Step
    (await club.ann.roll("ballistics")).says("Numb −1")
    (await club.ann.roll("lore")).lacks("Numb")


async def test_snakebit(club):
    await club.ann.do("condition add", name="Snakebit")
    (await club.ann.roll("brawl")).says("Snakebit −1")
    await club.gm.do("count start")
    await club.ann.do("count join")
    if "Begin" in club.count.buttons:
        await club.gm.press(club.count, "Begin")
    (await club.ann.sheet()).says("Vitality 9/10")


async def test_stove_door(club):
    (await club.ann.do("gear buy", item="stove door")).says("Scrip 0", "Armor 2 (was 0)", "Defense 10 (was 11)")


async def test_the_house_rule(club):
    (await club.ann.do("attack", target="Thug", mods="dead eye")).says("Mettle 1/3")
    (await club.gm.sheet("Thug")).says("Vitality 23/30")  # WR 3 + 4


async def test_mine_ghoul(club):
    (await club.gm.do("npc add", name="Mine Ghoul")).says("Soldier · Veil-Born", "Speed 5", "Coach Gun", "Shard Burst")
    await club.gm.do("attack", character="Mine Ghoul", target="Thug")
    (await club.gm.sheet("Thug")).says("Vitality 27/30", "Strain 1/")  # WR 3, at a Margin of 0


def keys_of(model):
    return [field.alias or name for name, field in model.model_fields.items()]


WORDS = {
    "Entries": [*KINDS, *(key for kind in KINDS.values() for key in keys_of(kind.row))],
    "Rules": [*keys_of(Rule), *kinds.KINDS],
    "Moments": list(Moment),
    "Tags": [*tags.ROLLS, *tags.FACTS, *tags.STATES, *tags.NAMING, *(each for each in tags._FIXED if ":" in each)],
    "Fields": [*keys_of(Does), *Special, *Until],
    "Rolls to resist": keys_of(Resist),
    "Amounts": [*keys_of(Amount), *RESULTS],
}


@pytest.mark.parametrize("heading", WORDS)
def test_the_reference_names_every_key_and_word(heading):
    section = re.split(r"\n#+ ", PAGE.partition(f"# {heading}\n")[2])[0]
    named = {part for each in re.findall(r"`([^`]+)`", section) for part in each.split(":")}
    assert {str(each).partition(":")[0] for each in WORDS[heading]} - named == set()
