"""Each rule on which the editions disagree, played in the revised one beside the one that it differs from."""

import json
import re
from pathlib import Path

import pytest

from bot.cli import main
from engine.rules.editions import EDITIONS


def rolled(capsys, edition, arguments):
    assert main(["roll", *arguments, "--edition", edition, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "field", "revised", "other", "differs"),
    [
        (["8", "--mods", "-6 dice"], "dice", 4, "short", 3),
        (["2", "--tn", "17", "--faces", "8,8"], "critical", False, "short", True),
        (["2", "--tn", "5", "--faces", "7,7"], "critical", False, "short", True),
        (["2", "--tn", "13", "--faces", "3,3"], "fumble", False, "short", True),
        (["3", "--tn", "5", "--faces", "8,1,1"], "fumble", False, "short", True),
        (["2", "--mods", "dim light", "--faces", "5,5"], "final_sum", 9, "full", 8),
        (["3", "--blaze"], "dice", 3, "full", 5),
    ],
)
def test_the_dice(capsys, arguments, field, revised, other, differs):
    assert [rolled(capsys, each, arguments)[field] for each in ("revised", other)] == [revised, differs]


def test_a_blaze_keeps_three_and_twos_count_toward_a_fumble(capsys):
    assert rolled(capsys, "revised", ["4", "--blaze", "--faces", "6,5,4,3"])["final_sum"] == 15
    assert rolled(capsys, "revised", ["2", "--faces", "2,2"])["fumble"]


@pytest.fixture
async def revised(club):
    (await club.gm.do("gm setup", edition="revised")).says("revised")
    return club


async def test_the_defender_wins_a_tie_and_a_fumble_can_win(revised):
    contest = {"opponent": "2", "check": "stealth"}
    (await revised.ann.do("contest", "6522 65", **contest)).says("The opposition wins the tie")
    (await revised.ann.do("contest", "2222 31", **contest, mods="+1")).says("Fumble", "Caleb wins by 1")


async def test_an_ember_gives_two(revised):
    await revised.ann.do("track", what="mettle", change="=0")
    (await revised.ann.do("memory ember", pillar="scar")).says("Mettle 2/3")


async def test_no_step_is_a_benefit_and_fatigue_blocks_a_surge(revised):
    await revised.ann.do("track", what="mettle", change="=0")
    offered = " ".join((await revised.ann.roll("2", "88")).buttons)
    assert "Adrenaline" in offered and "Step" not in offered
    await revised.ann.do("track", what="strain", change="+3")
    offered = " ".join((await revised.ann.roll("2", "88")).buttons)
    assert "Narrative" in offered and "Adrenaline" not in offered


async def test_vital_strike_adds_one_and_armour_counts(revised):
    await revised.gm.do("character create", name="Thug", sheet="Pool 2, Defense 14, Vitality 20, Armor 2", npc=True)
    hit = await revised.gm.do("attack", "8822", target="Thug", weapon="saber", character="Caleb")
    before = int(re.search(r"(\d+) damage", hit.text)[1])
    await revised.ann.press(hit, "Vital Strike")
    hit.says(f"{before + 1} damage", "+ 1 Vital Strike")


async def test_it_travels_in_an_export_and_a_roll_keeps_it(revised):
    card = await revised.ann.roll("2", "55", mods="dim light")
    backup = await (await revised.gm.do("gm export")).download()
    (far_gm,) = revised.elsewhere(revised.gm)
    asked = await far_gm.upload("gm import", *backup)
    if "Confirm" in asked.buttons:
        await far_gm.press(asked, "Confirm")
    (await far_gm.do("gm setup")).says("revised")
    await revised.gm.do("gm setup", edition="full")
    await revised.gm.do("gm fix", entry=card.number, tn="9")
    card.says("9 vs TN 9")


def test_no_code_branches_on_an_editions_name():
    names = "|".join(EDITIONS)
    branch = re.compile(rf"""edition\S* (==|!=|in|is) \(?["']?({names})\b""", re.IGNORECASE)
    root = Path(__file__).parents[3]
    sources = [path for package in ("engine", "bot") for path in (root / package).rglob("*.py")]
    # A loop over editions is no branch.
    found = [
        line
        for path in sources
        for line in path.read_text("utf-8").splitlines()
        if branch.search(line) and "for edition in" not in line
    ]
    assert sources and not found
