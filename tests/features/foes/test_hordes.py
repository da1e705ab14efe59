"""Hordes, with the book's figures: Pool + Size, Tempo 6 or 5, and 1 kill + Steps, +1 for WR 4, doubled by Scatter."""

import pytest

from engine.actions.attacks import attack_actions, intercepts
from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import count, named_actions, placing, treatment_actions
from engine.actions.foes import encounter_actions, encounter_lists, npcs
from engine.actions.gear import gear
from engine.actions.rolls import rerolls
from engine.actions.talents import applying
from engine.actions.turns import fights
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from engine.rehearsal import playing
from engine.rules.sheets.tracks import Track
from tests.support.duel import Duel
from tests.support.fighting import line_up
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM

POSSE = "Pool 4, Defense 8, Vitality 7, Armor 3\nWeapon: Peacemaker\nGear: Bowie Knife"
HORDE = "Gunman Horde"
# Ada's three dice against Defense 8.
NO_STEP, ONE_STEP, MISS = "542", "652", "322"
PISTOL, RIFLE, SHOTGUN = "Peacemaker", "Repeater", "Coach Gun"


class Street(Duel):
    """Ada acts on Tick 0 and Ben on Tick 1. The Horde's Tick is 2."""

    async def against(self, size, *, distance=None, hidden=False, **talents):
        await self.between(**talents)
        await self.act(GM, characters.create, "Gunman", POSSE, npc=True)
        roller, self.game.roller = self.game.roller, lambda dice, sides: [8, 7, *[6] * dice][:dice]
        await self.act(GM, count.start, distance)
        for name, tick in (("Ada", 0), ("Ben", 1)):
            await self.act(GM, count.add, name)
            await self.act(GM, placing.move, name, tick)
        (joined,) = await self.act(GM, count.add, "Gunman", horde=size, hidden=hidden)
        self.horde = joined.character.number
        await self.act(GM, placing.move, self.horde, 2)
        self.game.roller = roller
        await self.act(GM, count.begin)
        return self

    async def shot(self, dice, weapon=PISTOL, target=HORDE, named="Ada", **options):
        return await self.act(GM, attack_actions.attack, target, weapon=weapon, named=named, dice=dice, **options)

    async def foes(self):
        """Each NPC who takes turns, with its Size or Vitality."""
        order = await self.look(GM, lambda table: fights.require_fight(table).order)
        return {each.name: each.vitality for each in order if each.npc}


@pytest.fixture
def street(database):
    return Street(database)


TWO = {"Gunman 1": 7, "Gunman 2": 7}


@pytest.mark.parametrize(
    ("weapon", "dice", "kills"),
    [
        (PISTOL, MISS, 0),
        (PISTOL, NO_STEP, 1),
        (PISTOL, ONE_STEP, 2),
        (RIFLE, ONE_STEP, 3),  # the book's own example
        (SHOTGUN, NO_STEP, 4),
        (SHOTGUN, ONE_STEP, 6),
    ],
)
async def test_a_hit_kills_whatever_the_armour_and_leaves_no_wound(street, weapon, dice, kills):
    await street.against(10)
    roll = (await street.shot(dice, weapon)).entry.roll
    assert (roll.kills, roll.damage, roll.grievous_wound) == (kills, 0, None)
    assert await street.foes() == {HORDE: 10 - kills}
    assert (await street.sheet(HORDE)).health is None


async def test_it_attacks_with_its_size_in_dice_at_a_fixed_tempo(street):
    await street.against(6)
    await street.shot("3" * 10, PISTOL, "Ada", HORDE)  # The book's six gunmen of Pool 4 roll 10 dice.
    assert (await street.fighter(HORDE)).tick == 2 + 5
    await street.shot(ONE_STEP)
    await street.shot("3" * 8, "Claws (WR 2, Tempo 2, melee)", "Ada", HORDE)
    assert (await street.fighter(HORDE)).tick == 2 + 5 + 6


@pytest.mark.parametrize(("weapon", "dice", "left"), [(PISTOL, NO_STEP, TWO), (PISTOL, ONE_STEP, {"Gunman 1": 7})])
async def test_its_last_members_fight_on_where_it_stood(street, weapon, dice, left):
    await street.against(3, distance=4)
    await street.act(GM, condition_actions.add, "Suppressed", named=HORDE)
    await street.shot(dice, weapon)
    assert await street.foes() == left
    for name in left:
        fighter = await street.fighter(name)
        assert (fighter.tick, fighter.place, await street.conditions(name)) == (2, 4, ["Suppressed"])
    assert (await street.look(ANN, count.show)).side_down is None
    hit = await street.act(BOB, attack_actions.attack, "Gunman 1", dice=ONE_STEP)
    assert hit.entry.roll.damage == 3 + 1 - 3  # Their armour counts again.


async def test_one_that_is_wiped_out_leaves_nobody(street):
    await street.against(3)
    assert (await street.shot(ONE_STEP, SHOTGUN)).entry.roll.kills == 3
    assert await street.foes() == {}
    assert (await street.look(ANN, count.show)).side_down == "foes"


async def test_a_push_a_fix_undo_and_redo_cross_the_break_up(street):
    await street.against(4)
    number = (await street.shot(NO_STEP)).entry.number
    assert await street.foes() == {HORDE: 3}
    await street.act(ANN, rerolls.push, number, 2, dice="6")
    assert await street.foes() == TWO
    for tn, left in (("5", {"Gunman 1": 7}), ("10", {HORDE: 3}), ("20", {HORDE: 4}), ("6", {}), ("8", TWO)):
        await street.act(GM, fixing.fix, number, tn, "none" if left else "+4")
        assert await street.foes() == left
    for left in ({}, {HORDE: 4}):
        undone = await street.act(GM, undoing.undo)
        assert not undone.missed and await street.foes() == left
    await street.act(GM, undoing.redo, undone.report.entry.number)
    assert await street.foes() == {}


async def test_undo_and_redo_of_the_hit_that_broke_it(street):
    await street.against(4)
    await street.shot(ONE_STEP)
    undone = await street.act(GM, undoing.undo)
    assert not undone.missed and await street.foes() == {HORDE: 4}
    await street.act(GM, undoing.redo, undone.report.entry.number)
    assert await street.foes() == TWO


async def test_a_fix_that_play_has_gone_on_from_is_refused(street):
    await street.against(5)
    first, second = [(await street.shot(each)).entry.number for each in (NO_STEP, ONE_STEP)]
    with pytest.raises(Refusal, match=f"broke up, in #{second}"):
        await street.act(GM, fixing.fix, first, "20")
    await street.shot(ONE_STEP, target="Gunman 2")
    with pytest.raises(Refusal, match="undo back to that"):
        await street.act(GM, fixing.fix, second, "20")
    await street.act(GM, fixing.fix, second, "7")  # It kills as many.
    assert await street.foes() == {"Gunman 1": 7, "Gunman 2": 6}


async def test_a_blast_doubles_and_an_intercept_leaves_the_break_up_alone(street):
    await street.against(6)
    await street.act(GM, characters.create, "Cy", "IRON 3, GRIT 3, QUICK 2, SAVVY 2, SWAY 1, ECHO 1")
    await street.act(GM, gear.add, "Dynamite", named="Ada")
    blast = await street.shot("642" + "1", "Dynamite", f"{HORDE}, Ben")
    assert (blast.entry.roll.kills, await street.foes()) == (4, TWO)
    before = await street.sheet("Gunman 1")
    await street.act(GM, intercepts.intercept, blast.entry.number, (await street.sheet("Cy")).number)
    assert (await street.foes(), (await street.tracks("Ben"))[0]) == (TWO, 12)
    assert (await street.sheet("Gunman 1")).number == before.number


async def test_bleeding_breaks_it_as_its_turn_starts_and_a_push_takes_that_back(street):
    await street.against(3)
    await street.act(GM, condition_actions.add, "Bleed", named=HORDE)
    await street.act(ANN, named_actions.act, "Interact")
    missed = await street.act(BOB, attack_actions.attack, HORDE, dice=MISS)
    assert await street.foes() == {"Gunman 1": 6, "Gunman 2": 7}  # The first of them has started to bleed in its turn.
    await street.act(BOB, rerolls.push, missed.entry.number, 2, dice="8")
    assert await street.foes() == {"Gunman 1": 6}


@pytest.mark.parametrize(
    ("amounts", "size"), [("3 damage", 7), ("4 damage", 6), ("30 damage", 6), ("heal 5, 1 damage", 7)]
)
async def test_other_damage_is_a_hit_with_no_steps(street, amounts, size):
    await street.against(9)
    await street.act(GM, track_actions.adjust, Track.VITALITY, "-1", HORDE)
    await street.act(GM, grant, "Ada", own=[("Hex", 0)])
    used = await street.use(ANN, "Hex")
    await street.act(GM, applying.apply, used.entry.number, HORDE, amounts)
    assert await street.foes() == {HORDE: size}
    with pytest.raises(Refusal):
        await street.act(GM, treatment_actions.treat, HORDE, named="Ada")


@pytest.mark.parametrize(
    ("mods", "kills"), [(None, 0), ("Salt Rounds", 3)]
)  # Salt adds 1 to the roll, for a Step, and doubles the WR.
async def test_its_members_defences_hold(street, mods, kills):
    await street.between()
    await street.act(GM, gear.add, "Salt Rounds", named="Ada")
    await street.line_up(Ada=0)
    street.game.roller = lambda dice, sides: [6] * dice
    await street.act(GM, count.add, "Fen-Wraith", horde=6)
    hit = await street.act(GM, attack_actions.attack, "Fen-Wraith Horde", named="Ada", mods=mods)
    assert (hit.entry.roll.success, hit.entry.roll.kills) == (True, kills)


async def test_its_members_abilities_act_once_and_its_hold_ends_with_it(street):
    await street.between()
    await street.line_up(Ada=0, Ben=1)
    await street.act(GM, count.add, "Walking Dead", horde=4, dice="666")
    await street.shot("6522222", None, "Ada", "Walking Dead Horde")
    assert (await street.conditions("Ada"), (await street.tracks("Ada"))[0]) == (["Grappled"], 11)
    hit = await street.shot("532", target="Walking Dead Horde", named="Ben")
    assert [await street.conditions(each) for each in ("Ada", "Walking Dead 1")] == [[], []]
    await street.act(GM, fixing.fix, hit.entry.number, "15")
    assert (await street.conditions("Ada"), await street.foes()) == (["Grappled"], {"Walking Dead Horde": 4})


async def test_it_stays_a_horde_through_an_edit_a_restart_and_an_export(club):
    await line_up(club, ("Caleb", 0))
    await club.gm.do("count add", "6666", npc="Dust Vulture Raider", horde=8)
    name = "Dust Vulture Raider Horde"
    await club.gm.do("track", what="vitality", change="-4", character=name)
    await club.gm.do("character edit", character=name, sheet="Defense 12, Vitality 20")
    (await club.gm.do("sheet", character=name)).says("Size 4", "Defense 12")
    await club.gm.do("count morale", "4422", tn="9")
    backup = await (await club.gm.do("gm export")).download()
    await club.restart()
    await club.gm.press(await club.gm.upload("gm import", *backup), "Confirm")
    (await club.gm.do("count show")).says(f"{name} · Size 4 · Shaken")
    (await club.gm.do("count morale")).says("No check is due")
    await club.gm.do("track", what="vitality", change="-2", character=name)
    (await club.gm.do("sheet", character="Dust Vulture Raider 2")).says("Vitality 20/20")


async def test_a_hidden_one_breaks_up_unseen(street):
    await street.against(4, hidden=True)
    await street.act(GM, track_actions.adjust, Track.VITALITY, "=2", street.horde)
    assert await street.foes() == {"Gunman (hidden 1)": 7, "Gunman (hidden 2)": 7}
    assert [each.name for each in (await street.look(ANN, count.show)).order] == ["Ada", "Ben"]


async def test_it_keeps_two_of_the_thirty_places(street):
    await street.against(3)
    street.game.roller = lambda dice, sides: [5] * dice
    for copies in (10, 10, 5):
        await street.act(GM, count.add, "Walking Dead", copies)
    with pytest.raises(Refusal, match="holds 30, and a Horde counts as 2"):
        await street.act(GM, count.add, "Walking Dead", horde=3)
    await street.act(GM, count.add, "Walking Dead")
    await street.act(GM, track_actions.adjust, Track.VITALITY, "-1", HORDE)
    assert len(await street.foes()) == 28


async def test_an_encounter_with_a_horde_starts_and_is_rehearsed(street):
    await street.between()
    saved = await street.act(GM, encounter_actions.save, "Graves", "a horde of six walking dead, 2 Hollow Men")
    assert saved.budget.points == 8
    matchup = await street.look(GM, encounter_lists.matchup, "Graves")
    fight = playing.play(matchup, lambda dice, sides: [min(5, sides)] * dice)  # Each shot kills 2 of the 6.
    assert sum(each.sheet.foe == "Walking Dead" and each.size is None for each in fight.people.values()) == 2
    street.game.roller = lambda dice, sides: [5] * dice
    await street.act(GM, encounter_actions.start, "Graves")
    assert await street.foes() == {"Walking Dead Horde": 6, "Hollow Man 1": 8, "Hollow Man 2": 8}
    await street.act(GM, npcs.add, "Big Ma", "The Brood Mother")
    with pytest.raises(Refusal, match="Big Ma is a Boss"):
        await street.act(GM, encounter_actions.save, "Nest", "Horde of 3 Big Ma")


async def test_its_cards_speak_of_size_and_kills(club):
    card = await line_up(club, ("Caleb", 0), ("Mara", 1))
    for options, words in (
        ({"horde": 11}, "several Hordes"),
        ({"horde": 2}, "ordinary copies"),
        ({"horde": 0}, "3 to 10"),
        ({"npc": "Caleb"}, "player's character"),
        ({"npc": "The Brood Mother"}, "is a Boss"),
    ):
        (await club.gm.do("count add", **{"npc": "Walking Dead", "horde": 6} | options)).refuses(words)
    await club.gm.do("count add", "222", npc="Walking Dead", horde=4)
    card.says("Walking Dead Horde · Size 4")
    (await club.gm.do("character give", character="Walking Dead Horde", player=club.ann.member)).refuses("is a Horde")
    (await club.gm.do("gm screen")).says("Walking Dead Horde · Size 4")
    (await club.ann.press(card, "Attack")).says("Expected kills").lacks("Expected damage")
    hit = await club.ann.do("attack", "542222", target="Walking Dead Horde", weapon="Peacemaker")
    hit.says("2 kills in Walking Dead Horde", "1 for the hit + 1 Step", "Size 2 (was 4)", "the last 2 fight on alone")
    card.says("Walking Dead 1", "Walking Dead 2").lacks("Dead:")
    (await club.gm.do("gm recap")).lacks("⚠️")
    await club.gm.do("count end")
    card.says("Walking Dead Horde · broken up", "2 kills")
