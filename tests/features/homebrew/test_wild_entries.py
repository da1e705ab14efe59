"""Whatever /homebrew accepts can be played: nothing crashes, and all that is stored reads back."""

from random import Random

import pytest
from pydantic import ValidationError

from engine.rules.effects.rule import Rule
from tests.support.effort import effort
from tests.support.homebrew import brew
from tests.support.wild_homebrew import NAMES, Wild

PEOPLE = ["Caleb", "Mara", "Thug"]
NOT_PLAY = ("Export", "Undo", "Cancel")


def quoted(names):
    return ", ".join(f'"{name}"' for name in names)


def commands(chance):
    pick = chance.choice
    who, whom = chance.sample(PEOPLE, 2)
    talent, item = pick(NAMES["talent"]), pick(NAMES["item"])
    mods = pick([{}, {}, {"mods": talent}, {"mods": item}])
    return [
        *[("roll", {"check": pick(["ballistics", "fear", "lore"]), "character": who, "tn": "7"} | mods)] * 2,
        *[("attack", {"target": whom, "character": who, "weapon": pick(["Peacemaker", "Saber"])} | mods)] * 4,
        *[("talent", {"name": talent, "character": who} | pick([{}, {"target": whom}]))] * 4,
        *[("condition add", {"name": pick(NAMES["condition"]), "character": who})] * 2,
        *[("an item", {"item": item, "character": who})] * 2,
        ("attack", {"target": whom, "character": who, "weapon": item}),
        ("odds", {"check": "ballistics", "character": who}),
        ("treat", {"patient": whom, "character": who}),
        ("sheet", {"character": who}),
        ("lookup", {"name": pick([talent, item, pick(NAMES["condition"])])}),
        ("count add", {"npc": who}),
        ("count act", {"action": pick(["wait", "aim"]), "character": who}),
        (pick(["count start", "count start", "count end", "gm undo", "gm screen", "party"]), {}),
        ("gm rest", {"kind": "camp"}),
        *[("track", {"what": what, "change": "=40", "character": who}) for what in ("vitality", "mettle")],
    ]


async def item_card(gm, item, character):
    gear = await gm.press(await gm.sheet(character), "Gear")
    return await gm.pick(gear, item) if item in gear.text else gear


async def press_something(gm, card, chance):
    parts = [part for _, part in card.controls if not part.get("disabled") and part.get("label") not in NOT_PLAY]
    if not parts:
        return None
    part = chance.choice(parts)
    if "options" in part:
        return await gm.pick(card, chance.choice(part["options"])["label"])
    return await gm.press(card, part["label"])


@pytest.mark.parametrize("seed", range(effort(quick=1, full=30)))
async def test_any_valid_entries_can_be_played_exported_and_imported(club, seed):
    chance, gm = Random(seed), club.gm
    club.game.roller = lambda dice, sides: [chance.choice([1, sides, chance.randint(1, sides)]) for _ in range(dice)]
    wild = Wild(chance)
    saved = [await brew(gm, wild.entry(kind, name)) for kind, names in NAMES.items() for name in names]
    assert sum("Saved" in each.text for each in saved) > 10  # One that closes a loop is refused.
    await gm.do("character create", name="Thug", npc=True, sheet="Pool 5")
    for name in PEOPLE:
        talents, gear = quoted(chance.sample(NAMES["talent"], 5)), quoted(NAMES["item"])
        sheet = f"Vitality 40, Mettle 40\nTalents: {talents}\nWeapons: Peacemaker, Saber\nGear: {gear}"
        (await gm.do("character edit", character=name, sheet=sheet)).lacks("⚠️")
    played = 0
    for _ in range(50):
        command, options = chance.choice(commands(chance))
        card = await (item_card(gm, **options) if command == "an item" else gm.do(command, **options))
        played += bool(card.public)
        while card and chance.random() < 0.6:
            card = await press_something(gm, card, chance)
    assert played >= 5
    (await club.ann.do("log")).lacks("⚠️")
    (other,) = club.elsewhere(gm)
    (await other.upload("gm import", *await (await gm.do("gm export")).download())).lacks("⚠️")


CROWDS = {
    "modifiers": '{on="roll",do={roll=99,dice=99,tn=99,damage=99}}',
    "hits": '{on="hit",do={damage="99d20",strain=99,tension=99}}',
    "conditions": '{on="hit",do={condition="NAME"}}',
    "turns": '{on="turn",do={heal=99,damage=98}}',
}


@pytest.mark.parametrize("talents", [effort(quick=2, full=50)])
@pytest.mark.parametrize("rule", CROWDS.values(), ids=CROWDS)
async def test_a_sheet_that_is_full_of_the_longest_entries(club, rule, talents):
    names = [f"Knack {a}{b}" for a in "bcdfghjklmnpq" for b in "bcdfghjklmnpq"][: 3 * talents]
    kinds = ['timing="passive"\nleft="' + "x" * 200 + '"'] * talents + ['kind="item"'] * 2 * talents
    rules = ",".join([rule] * 20)
    pack = "".join(
        f'["{name}"]\n{kind}\nrules=[{rules.replace("NAME", name)}]\n' for name, kind in zip(names, kinds, strict=True)
    )
    (await brew(club.gm, pack)).says("Saved")
    sheet = f"Talents: {quoted(names[:talents])}\nGear: {quoted(names[talents:])}"
    (await club.gm.do("character edit", character="Caleb", sheet=sheet)).lacks("⚠️")
    club.game.roller = lambda dice, sides: [sides] * dice
    await club.gm.do("character create", name="Thug", npc=True, sheet="Pool 5, Vitality 99")
    await club.ann.roll("ballistics")
    await club.ann.do("attack", target="Thug", weapon="Saber")
    await club.gm.do("count start")
    await club.ann.do("count join")
    if "Begin" in club.count.buttons:
        await club.gm.press(club.count, "Begin")
    (await club.ann.do("log")).lacks("⚠️")
    (other,) = club.elsewhere(club.gm)
    (await other.upload("gm import", *await (await club.gm.do("gm export")).download())).lacks("⚠️")


def test_what_a_roll_to_resist_could_not_store_is_refused():
    with pytest.raises(ValidationError, match="a roll to resist can't decide that, since item goes with"):
        Rule(on="use", resist={"check": "Focus", "success": {"item": "Rope"}}, do={"strain": 1})
