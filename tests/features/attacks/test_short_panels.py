"""The attack and roll panels open short, and lose nothing by it."""

import math
import re

import pytest

from bot.kit.panels import Tap
from bot.kit.parts import Option
from engine.actions.attacks.panel import offers
from tests.support.standin import walk
from tests.support.talents import give

NAME = "Caleb Montgomery Vance"
TALENTS = ("Dead Eye", "Signature Weapon", "Ghost Bullet", "Brutal Strike", "Duelist's Instinct", "Iron Will")
MODS = "braced, darkness, called shot, +1 lucky charm"
STAKES = {"bleed": 2, "desperation": True, "blaze": "scar"}
GUNS = ", ".join(f"Gun {a}{b} (WR 1, Tempo 4)" for a in "abc" for b in "klmnopqrst")


def menus(panel):
    return {part["placeholder"]: part["options"] for _, part in panel.controls if "options" in part}


def labels(panel, placeholder):
    (options,) = (options for name, options in menus(panel).items() if name.startswith(placeholder))
    return [each["label"] for each in options]


def assert_fits_a_phone(panel):
    """At 390 by 844 Chromium has room for 23 lines of 33 letters. A menu takes about two, and so does a row."""
    parts = list(walk(panel.messages[0].components))
    rows = sum(part["type"] == 1 for part in parts)
    texts = (line for part in parts for line in re.sub(r"\*\*|\\|`", "", part.get("content", "")).splitlines())
    lines = sum(math.ceil(len(each) / (41 if each.startswith("-#") else 33)) for each in texts)
    assert rows <= 5 and panel.buttons[:2] == ["Roll", "More"]
    assert 2 * rows + lines <= 23, panel.text


async def load_up(club):
    """Caleb is up, on a line, with all that a character can be laden with."""
    ann, gm = club.ann, club.gm
    club.game.roller = lambda count, sides: [5] * count
    await ann.do("character edit", sheet=f"Name: {NAME}\nWeapons: Superior Peacemaker, Saber, {GUNS}\nGear: Dynamite")
    await give(club, NAME, *TALENTS)
    for condition in ("Frightened", "Shiver", "Concussion", "Exhausted"):
        await gm.do("condition add", name=condition, character=NAME)
    await gm.do("track", what="vitality", change="=4", character=NAME)
    await ann.roll("stealth", note="the back door")
    await gm.do("count start", distance=12)
    await ann.do("count join", mods="+10")
    await club.bob.do("count join")
    await gm.do("npc add", name="Consortium Enforcer")
    await gm.do("count add", npc="Consortium Enforcer", copies=3)


async def test_a_plain_characters_panels_open_with_the_usual_choices_and_all_the_odds(club):
    ann = club.ann
    attack = await ann.pick(await ann.do("attack", weapon="Peacemaker"), "Mara")
    assert list(menus(attack)) == ["Pick a target", "Weapon"]
    assert_fits_a_phone(attack.says("QUICK 3 + Ballistics 3", "Hit 91.1%", "Expected damage", "Critical"))
    roll = await ann.pick(await ann.do("roll"), "Stealth")
    assert list(menus(roll)) == ["Check", "Other checks", "TN"]
    assert_fits_a_phone(roll.says("Success", "1 Step", "Fumble"))


async def test_a_laden_characters_panels_fit_and_state_all_that_was_chosen(club):
    await load_up(club)
    chosen = ("Braced", "Darkness", "Called Shot", "lucky charm", "With 2 Bleed, Desperation, Blaze: Scar")
    for person in (club.ann, club.gm):
        attack = await person.do("attack", character=NAME, mods=MODS, **STAKES)
        assert_fits_a_phone(attack.says("near range", "Hit ", "Tempo", "Backlash", *chosen).lacks("By itself"))
        (await person.press(attack, "More")).says("By itself", "Expected damage", "Backlash")
    roll = await club.ann.pick(await club.ann.do("roll", mods=MODS, note="the lantern", **STAKES), "Ballistics")
    assert_fits_a_phone(roll.says("Success", "Flicker", "the lantern", "With 2 Bleed, Desperation, Blaze: Scar", MODS))


async def test_what_is_picked_under_more_is_stated_and_rolled(club):
    ann = club.ann
    panel = await ann.pick(await ann.do("attack", weapon="Peacemaker"), "Mara")
    await ann.press(panel, "More")
    for label in ("Far range", "Braced", "Kind of damage", "Fire Damage", "Blaze: Scar"):
        await ann.pick(panel, label)
    for label in ("Quick Shot", "1 Bleed", "Desperation", "Back"):
        await ann.press(panel, label)
    await club.restart()
    await ann.pick(panel, "Mara")
    assert panel.buttons == ["Roll", "More"]
    panel.says("far range", "Braced (+1), Fire Damage, Quick Shot", "With 1 Bleed, Desperation, Blaze: Scar")
    club.game.roller = lambda count, sides: [5] * count
    card = await club.bob.press(await ann.press(panel, "Roll"), "Take it")
    card.says("far range", "Braced", "Quick Shot", "Blaze +2, Bleed +1, Desperation")


async def test_a_longer_list_of_modifiers_pushes_nothing_off_the_menu(club, monkeypatch):
    added = ("Massive", "Tiny", "Rushed", "Assist", "Scope", "Superior", "Masterwork", "Total Darkness")
    monkeypatch.setattr(offers, "_ANY_ATTACK", (*offers._ANY_ATTACK, *added))
    ann = club.ann
    panel = await ann.press(await ann.do("attack", weapon="Peacemaker"), "More")
    first = labels(panel, "Modifiers")
    assert first[-2:] == ["Others…", "Kind of damage…"] and "-1 die" not in first
    await ann.pick(panel, "Others")
    await ann.pick(panel, "-1 die")
    assert labels(panel, "Modifiers")[-3:] == ["-1 die ✓", "Others…", "Kind of damage…"]


@pytest.mark.parametrize("count", [0, 23, 24, 25, 46, 47, 160])
def test_turning_a_menus_pages_reaches_each_option_once(count):
    options, pinned = [Option(str(each), str(each)) for each in range(count)], Option("Last", "last")
    reached, tap = [], Tap()
    while True:
        *page, last = tap.page_of("menu", options, [pinned])
        assert last == pinned and len(page) < 25
        if reached and page[0] == reached[0]:
            break
        reached += [each for each in page if each.label != "Others…"]
        if not page or page[-1].label != "Others…":
            break
        tap = Tap("menu", page[-1].value)
    assert reached == options
