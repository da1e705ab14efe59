"""Every figure expected here comes from the book, and none from `engine/content/talents/`."""

import csv
from pathlib import Path
from typing import NamedTuple

from engine.actions.advancement import advancing
from engine.actions.attacks import attack_actions
from engine.actions.characters import characters, sheet_changes
from engine.actions.effects import track_actions
from engine.actions.fights import count, placing
from engine.actions.gear import gear
from engine.actions.talents import talent_actions
from engine.actions.turns import fights
from engine.actions.undo import undoing
from engine.content.talents import TALENTS
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.text.gear import equipment
from tests.support.effort import sample
from tests.support.talents import grant
from tests.support.world import ANN, GM

ADEPT = "IRON 4, GRIT 4, QUICK 4, SAVVY 4, SWAY 4, ECHO 5, Weapon: Peacemaker, " + ", ".join(
    f"{skill} 4" for skill in Skill
)
PEACEMAKER_TEMPO = 4
WITH_A_SHOT = ("Dead Eye", "Marked Man", "Union Man")
NOT_FOR_A_GUN = ("Brutal Strike", "Breaker's Swing", "Dirty Fighter")
IN_HAND = {"Two-Barrel Justice": "Coach Gun", "Whirlwind": "Hatchet"}  # Both have a Peacemaker's Tempo.
RANK_COSTS = {0: (0, 0, 0), 1: (1, 0, 0), 2: (2, 0, 0), 3: (0, 1, 0), 4: (0, 2, 0), 5: (0, 0, 1)}


class Printed(NamedTuple):
    """A Talent's row in the book."""

    name: str
    rank: str
    mettle: str  # a number, or "all"
    strain: str
    tempo: str  # a number, W for the weapon's, W+1, "reaction", "minutes", or "passive" for a psionic that is not cast
    limit: str

    @property
    def ticks(self):
        with_the_weapon = self.tempo.startswith("W") or self.name in WITH_A_SHOT
        digits = "".join(filter(str.isdigit, self.tempo))
        if self.name == "Quick-Draw Hex":  # It is the Adept's first action, and its Steps take two Ticks off.
            return int(digits) - 2
        return int(digits or 0) + PEACEMAKER_TEMPO * with_the_weapon

    @property
    def shoots(self):
        return self.tempo.startswith("W") or self.name in (*WITH_A_SHOT, "Quick-Draw Hex", "Fan the Hammer")


_ROWS = (Path(__file__).parents[2] / "cases" / "talents.csv").read_text("utf-8").splitlines()
BOOK = [Printed(**row) for row in csv.DictReader(_ROWS)]

# These need a roll, a hit, a wound or a hidden weapon. `test_plays_answers` and `test_plays_events` check their costs.
AT_THEIR_MOMENT = {
    *("Glimpse", "Lucky Break", "Stubborn Bastard", "Precognitive Dodge", "Kinetic Dampener", "Iron Guard"),
    *("The Flinch", "Hard to Kill", "Workhorse", "Reflect", "Ace in the Hole", "Ghost Fingers"),
}

# A check that each applies to, and what it adds to the sum and the TN.
ON_A_CHECK = {
    "Iron Will": ("focus", 2, 0),
    "Bounty Hunter's Eye": ("awareness", 2, 0),
    "Saboteur": ("demolitions", 0, -2),
    "Iron Constitution": ("resilience", 3, 0),
    "Card Sharp": ("gamble", 3, 0),
    "The Tell": ("insight", 2, 0),
    "Battlefield Triage": ("quick + awareness", 2, 0),
    "Poison Doctor": ("medicine", 3, 0),
    "Ghost Fingers": ("finesse", 2, 0),
    "Grease Monkey": ("engineering", 2, 0),
    "Rat Run": ("athletics", 2, 0),
    "The Getaway": ("stealth", 3, 0),
    "Duelist's Instinct": ("quick + awareness", 2, 0),
    "Ambush Specialist": ("ballistics", 2, 0),
    "Wayfinder": ("frontier", 0, -2),
    "Reputation: The Name": ("force", 2, 0),
    "Devil's Bargain": ("persuasion", 3, 0),
    "Poker Face": ("deceit", 3, 0),
    "Veil Scholar": ("lore", 2, 0),
    "Hollow-Touched": ("resilience", 2, 0),
}
# A weapon that each applies to, and what it adds to the sum and the damage.
ON_AN_ATTACK = {
    "Marked Man": ("Peacemaker", 1, 1),
    "Improvised Weaponry": ("Saber", 0, 1),
    "Dead Eye": ("Peacemaker", 0, 2),
    "Brutal Strike": ("Saber", 0, 3),
    "Signature Weapon": ("Peacemaker", 1, 0),
    "Vulture's Patience": ("Peacemaker", 0, 2),
    "Bloodied Fury": ("Saber", 1, 1),
    "Demolition Expert": ("Peacemaker", 0, 2),
}


FOR_THE_FALLEN = {"The Vigil": 0, "Resurrection": -3}  # the Vitality that each needs its target to have
TAXING = ("The Rewind", "Knit Flesh", "Resurrection")  # With every die an 8, they fill their caster's Strain.
HARMING = ("The Rewind", "Boil Blood", "Life Leech", "Phantom Pain", "Siphon Power")  # without being a shot
PICKS = {
    "Gunsmith": ("Tune",),
    "The Stare": ["Freeze"],
    "Sermon of Steel": ["Stirring"],
    "Field Commander": ["Advance"],
    "Old Tongue": ["Read in silence"],
    "Collapse the Weave": ["Not psionic"],
    "Folk Remedy": ["Wound Salve"],
    "Trapsmith": ["Snare"],
    "Adrenal Spike": ["Steps to IRON"],
    "Chimera Form": ["Gills", "Nightvision", "No more"],
}


def set_vitality(table, name, value):
    table.ledger.reset(access.find(table, name), Track.VITALITY, value)
    table.log("Vitality set", audience="gm")


async def acquire(world, talent):
    """Buys it, with only one of the Rank below already on the sheet."""
    below = [
        each.name for each in TALENTS.values() if each.rank and (each.list, each.rank + 1) == (talent.list, talent.rank)
    ]
    await world.act(GM, grant, "Adept", *below[:1])
    await world.act(GM, track_actions.adjust, Track.XP, "+20", "Adept")
    await world.act(ANN, advancing.advance, talent.name)


def arm(table, weapon):
    adept = access.find(table, "Adept")
    sheet = equipment.with_count(equipment.with_count(adept.sheet, weapon, 1), "Derringer", 1)
    sheet_changes.refit(table, adept, equipment.holding(sheet, weapon))
    table.log("Armed", adept)


async def tick(world):
    adept = await world.sheet("Adept")
    return (await world.look(GM, fights.fighter_of, adept)).tick


def test_the_tables_are_the_books():
    assert len(BOOK) == 171
    limits = {name: f"{each.limit}/{each.per}" if each.limit else "" for name, each in TALENTS.items()}
    assert limits == {each.name: each.limit for each in BOOK}


async def test_every_talent_is_bought_and_used_at_its_cost_and_tempo(world):
    world.game.roller = lambda dice, sides: [8, 7, *[8] * dice][:dice]
    await world.act(ANN, characters.create, "Adept", ADEPT)
    await world.act(GM, characters.create, "Post", "Pool 2, Defense 8, Vitality 99", npc=True)
    await world.act(ANN, gear.add, "Salt Pouch")
    await world.act(ANN, gear.add, "Rations")
    slow = [each for each in BOOK if each.tempo == "minutes"]
    for talent in slow:
        await use(world, talent)
    await world.act(GM, count.start)
    await world.act(ANN, count.join)
    await world.act(GM, count.add, "Post")
    await world.act(GM, count.add, "Mara")
    await world.act(GM, placing.move, "Mara", 19)
    await world.act(GM, attack_actions.set_stance, "take it", "Mara")
    await world.act(GM, placing.move, "Post", 19)
    start = await tick(world)
    for talent in sample((each for each in BOOK if each not in slow and each.name not in AT_THEIR_MOMENT), every=4):
        assert await use(world, talent, tick) == start + talent.ticks, talent


async def use(world, talent, then=None):
    """Uses it and undoes it. Returns what `then` saw in between."""
    await acquire(world, TALENTS[talent.name])
    await world.act(GM, arm, IN_HAND.get(talent.name, "Peacemaker"))
    if talent.name == "Second Wind":
        await world.act(GM, track_actions.adjust, Track.VITALITY, "-1", "Adept")
    before = await world.sheet("Adept")
    target = None if talent.name in (*NOT_FOR_A_GUN, "Gunsmith") else 4  # Post has no gun to work on.
    target = "Post, Mara" if talent.name == "Powder and Iron" else target
    if talent.name == "Empathic Echo":
        await world.act(GM, attack_actions.attack, "Post", named="Caleb", weapon="Peacemaker")
    vitality = FOR_THE_FALLEN.get(talent.name, 99)
    await world.act(GM, set_vitality, "Post", vitality)
    entry = (await world.act(ANN, talent_actions.use, talent.name, target, tapping=PICKS.get(talent.name, ()))).entry
    after = await world.sheet("Adept")
    strain, erosion, owed = RANK_COSTS[0 if talent.tempo == "passive" else int(talent.rank)]
    assert after.sheet.talents[talent.name] == int(talent.rank)
    erosion += 8 + 7 - after.sheet.strain_cap if talent.name == "Resurrection" else 0  # Its 2d6 overflow.
    assert (after.erosion, after.owed) == (erosion, owed), talent
    assert after.strain == (after.sheet.strain_cap if talent.name in TAXING else strain + int(talent.strain)), talent
    assert after.mettle == (0 if talent.mettle == "all" else before.mettle - int(talent.mettle)), talent
    assert (talent.name in after.uses, after.reacted) == (bool(talent.limit), talent.tempo == "reaction"), talent
    assert ((await world.sheet("Post")).vitality < vitality) == (talent.shoots or talent.name in HARMING), talent
    seen = await then(world) if then else None
    await world.act(GM, undoing.undo, entry.number)
    undone = await world.sheet("Adept")
    assert (undone.mettle, undone.uses, undone.resonance) == (before.mettle, {}, None), talent
    return seen


async def adept_with(world, name):
    """Gives the Adept this Talent alone and the Mettle for it. One that lasts a scene is then used."""
    await world.act(GM, grant, "Adept", name)
    await world.act(GM, track_actions.adjust, Track.METTLE, "=3", "Adept")
    if name in ("The Getaway", "Marked Man"):
        await world.act(ANN, talent_actions.use, name, None)


async def test_each_boost_adds_the_books_figure_to_a_check(world):
    world.game.roller = lambda dice, sides: [5] * dice
    await world.act(ANN, characters.create, "Adept", ADEPT)
    for name, (check, to_the_sum, to_the_tn) in ON_A_CHECK.items():
        await adept_with(world, name)
        roll = (await world.roll(ANN, check, tn="9", mods=name)).entry.roll
        assert (roll.outcome.final_sum, roll.declaration.terms.tn) == (10 + to_the_sum, 9 + to_the_tn), name


async def test_each_boost_adds_the_books_figures_to_an_attack(world):
    world.game.roller = lambda dice, sides: [5] * dice
    await world.act(ANN, characters.create, "Adept", ADEPT)
    await world.act(GM, characters.create, "Post", "Pool 2, Defense 10, Vitality 99", npc=True)

    async def sum_and_damage(weapon, mods=None):
        hit = await world.act(GM, attack_actions.attack, "Post", weapon=weapon, mods=mods, named="Adept")
        damage = 99 - (await world.sheet("Post")).vitality
        await world.act(GM, undoing.undo, hit.entry.number)
        return hit.entry.roll.outcome.final_sum, damage

    plain = {weapon: (await sum_and_damage(weapon))[1] for weapon in ("Peacemaker", "Saber")}
    for name, (weapon, to_the_sum, to_the_damage) in ON_AN_ATTACK.items():
        await adept_with(world, name)
        if name == "Bloodied Fury":  # It needs a wound, which takes one of the dice and leaves the best two.
            await world.act(GM, track_actions.adjust, Track.VITALITY, "=2", "Adept")
        assert await sum_and_damage(weapon, name) == (10 + to_the_sum, plain[weapon] + to_the_damage), name
