"""Passives, and what is cast on oneself or an ally. Every figure is worked out from the book."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.campaign import tension
from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import count, morale_actions, named_actions, placing, treatment_actions, turn_menus
from engine.actions.gear import gear, item_use
from engine.actions.group_rolls import answering, contests, extended
from engine.actions.group_rolls.answering import Attempt
from engine.actions.rolls import rerolls
from engine.actions.rolls.declaring import RollInput
from engine.actions.scenes import rests, scene_actions
from engine.actions.talents import talent_actions
from engine.actions.turns import fights
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from engine.store.mapping import ENTRIES
from tests.support.talents import grant
from tests.support.world import BOB, GM

# Mettle 4, Strain cap 7, Vitality 11, Defense 11. She channels with 6 dice.
HERO = "IRON 3, GRIT 4, QUICK 3, SAVVY 3, SWAY 1, ECHO 5, Channel 1, Ballistics 3, Brawl 2, Medicine 2, Mettle 4"
THUG = "Pool 4, Defense 8, Vitality 30, Weapon: Peacemaker"


class Bench:
    """Hero, Caleb, Mara and a Thug. Unless dice are scripted, every die shows `face`."""

    def __init__(self, world):
        self.world, self.face, self.act, self.sheet = world, 6, world.act, world.sheet
        world.game.roller = lambda dice, sides: (
            world.dice(dice, sides) if world.dice.faces else [min(self.face, sides)] * dice
        )

    async def learn(self, *talents, who="Hero"):
        await self.act(GM, grant, who, *talents)

    async def use(self, talent, target=None, dice=None, tapping=()):
        return await self.act(GM, talent_actions.use, talent, target, "Hero", dice=dice, tapping=tapping)

    async def cast(self, talent, target=None, dice=None, tapping=()):
        await self.learn(talent)
        return await self.use(talent, target, dice, tapping)

    async def set(self, who, value, track=Track.VITALITY):
        await self.act(GM, track_actions.adjust, track, f"={value}", who)

    async def roll(self, check, who="Hero", dice=None, **typed):
        return (await self.world.roll(GM, check, dice, character=who, **typed)).entry.roll

    async def bonus(self, check, who="Hero", **typed):
        return (await self.roll(check, who, **typed)).declaration.terms.bonus

    async def pool(self, check, who="Hero", **typed):
        return len((await self.roll(check, who, **typed)).dice)

    async def attack(self, target, by="Thug", dice=None, **options):
        result = await self.act(GM, attack_actions.attack, target, named=by, dice=dice, **options)
        if result.entry.kind != "roll":
            result = await self.act(GM, attack_actions.answer, result.entry.number, None, dice=dice)
        return result.entry

    async def fight(self, **ticks):
        await self.act(GM, count.start)
        for name, tick in ticks.items():
            await self.act(GM, count.add, name, 1, "+5")
            await self.act(GM, placing.move, name, tick)
        await self.act(GM, count.begin)

    async def fighter(self, who="Hero"):
        return await self.world.look(GM, fights.fighter_of, await self.sheet(who))

    async def conditions(self, who="Hero"):
        return [each.name for each in (await self.sheet(who)).conditions]

    async def vitality(self, who="Hero"):
        return (await self.sheet(who)).vitality

    async def contest(self, who, check, opponent, against):
        """Returns the two sides' rolls."""
        board = await self.act(GM, contests.start, RollInput(check=check, character=who), opponent, against=against)
        number = board.tally.entry.number
        if not (defender := await self.sheet(opponent)).npc:
            await self.act(GM, answering.roll_on, Attempt(number, character=defender.number))
        return [each.roll for each in await self.world.look(GM, lambda table: history.rolls_on(table.rows, number))]

    async def end_scene(self):
        await self.act(GM, scene_actions.end)


@pytest.fixture
async def bench(world):
    await world.act(BOB, characters.create, "Hero", HERO + ", Weapon: Peacemaker")
    await world.act(GM, characters.create, "Thug", THUG, npc=True)
    return Bench(world)


async def test_second_wind_heals_grit(bench):
    await bench.set("Hero", 3)
    await bench.cast("Second Wind")
    assert (await bench.vitality(), (await bench.sheet("Hero")).mettle) == (7, 2)


async def test_knit_flesh_heals_stabilizes_and_taxes_its_caster(bench):
    await bench.set("Caleb", -3)
    cast = await bench.cast("Knit Flesh", "Caleb", "544444 2")  # 9 against TN 9
    caleb = await bench.sheet("Caleb")
    assert (caleb.vitality, caleb.stable, (await bench.sheet("Hero")).strain) == (-1, True, 1 + 2)
    await bench.act(BOB, rerolls.push, cast.entry.number, 1, dice="7")  # 12, which is a Step
    assert (await bench.vitality("Caleb"), (await bench.sheet("Hero")).strain) == (0, 1 + 3)

    await bench.set("Caleb", 9)
    await bench.set("Hero", 0, Track.STRAIN)
    await bench.act(GM, rests.camp, "Hero")  # which ends the Resonance
    await bench.use("Knit Flesh", "Caleb", "544444 3")
    assert (await bench.vitality("Caleb"), (await bench.sheet("Hero")).strain) == (10, 1 + 1)


@pytest.mark.parametrize(("dice", "armor"), [("654444", 1), ("774444", 1), ("874444", 1), ("884444", 2)])
async def test_iron_skin_gains_armor_for_every_two_steps(bench, dice, armor):
    await bench.cast("Iron Skin", "Caleb", dice)  # Two 8s are a Critical, which is a Step more.
    assert (await bench.attack("Caleb")).roll.purpose.armor == armor


async def test_pain_suppression_reaches_one_more_for_each_step(bench):
    for who in ("Caleb", "Mara", "Hero"):
        await bench.set(who, 2)
    await bench.cast("Pain Suppression", "Caleb, Mara, Hero")  # 12 against TN 9
    assert [await bench.pool("quick + athletics", who) for who in ("Caleb", "Mara", "Hero")] == [4, 3, 3]


async def test_adrenal_spike_and_its_crash(bench):
    await bench.set("Caleb", 2)
    await bench.cast("Adrenal Spike", "Caleb", "774444", ["Steps to QUICK"])  # IRON 2 + 2, and QUICK 3 + 2 + 1
    assert (await bench.pool("melee", "Caleb"), await bench.pool("ballistics", "Caleb")) == (4 + 2, 6 + 3)
    bench.face = 2
    assert (await bench.attack("Caleb")).roll.declaration.terms.tn == 8 + 6
    await bench.end_scene()
    caleb = await bench.sheet("Caleb")
    assert (caleb.strain, await bench.conditions("Caleb"), caleb.sheet.vitality) == (2, ["Exhausted"], 10)


async def test_fleshcraft_seals_a_wound_or_disguises(bench):
    bench.face = 7
    await bench.act(GM, condition_actions.add, "Broken Bone", "Caleb")
    await bench.cast("Fleshcraft", "Caleb", tapping=["Seal Broken Bone"])
    assert await bench.conditions("Caleb") == []
    await bench.use("Fleshcraft", "Caleb")
    await bench.end_scene()
    assert await bench.pool("stealth", "Caleb", mods="Reshaped") == await bench.pool("stealth", "Caleb") + 4


async def test_chimera_form(bench):
    picks = ["Bone Blades", "Chitin Skin", "Regeneration", "No more"]
    await bench.fight(Hero=0, Thug=1)
    await bench.set("Hero", 10)
    cast = await bench.cast("Chimera Form", None, "874444", picks)
    assert await bench.conditions() == ["Bone Blades", "Chimera Form", "Chitin Skin"]
    await bench.act(BOB, rerolls.push, cast.entry.number, 1, dice="8")  # A Critical is a Step.
    bench.face = 4
    assert (await bench.attack("Hero")).roll.purpose.armor == 3
    assert await bench.vitality() == 11
    assert (await bench.attack("Thug", "Hero", weapon="Unarmed")).roll.damage == 4
    await bench.end_scene()
    assert ((await bench.sheet("Hero")).strain, await bench.conditions()) == (3, [])


async def test_a_chimeras_venom_lasts_three_turns_and_it_sees_in_the_dark(bench):
    await bench.fight(Hero=0, Thug=19)
    await bench.cast("Chimera Form", None, "874444", ["Venom Glands", "Nightvision", "No more"])
    assert await bench.bonus("awareness", mods="total darkness") == 0
    bench.face = 4  # The blow deals WR 1, and the Thug's 8 misses TN 11.
    await bench.attack("Thug", "Hero", weapon="Unarmed")
    await bench.act(GM, count.leave, "Hero")
    for vitality in (27, 25, 23, 23):
        assert await bench.vitality("Thug") == vitality
        await bench.act(GM, named_actions.act, "Wait", "Thug")


async def test_resurrection_works_once_and_only_on_the_dead(bench):
    with pytest.raises(Refusal, match="Resurrection works only if the other is dead"):
        await bench.cast("Resurrection", "Caleb")
    assert (await bench.sheet("Hero")).owed == 0
    await bench.set("Caleb", -4)
    await bench.use("Resurrection", "Caleb", "884444 45")
    hero = await bench.sheet("Hero")
    assert (await bench.vitality("Caleb"), hero.strain, hero.erosion, hero.vitality) == (1, 7, 2, 11)
    assert (await bench.roll("echo + focus", "Caleb")).ranks == "ECHO 1 + Focus 0"
    await bench.set("Caleb", -4)
    await bench.set("Hero", 0, Track.OWED)
    with pytest.raises(Refusal, match="not Cold"):
        await bench.use("Resurrection", "Caleb")


@pytest.mark.parametrize(
    ("talent", "mods", "surprised"),
    [
        ("Danger Sense", None, False),
        ("Veteran's Sense", None, False),
        ("Duelist's Instinct", None, True),
        ("Duelist's Instinct", "Duelist's Instinct", False),
        ("Danger Sense", "without Danger Sense", True),
    ],
)
async def test_who_is_never_surprised_still_starts_on_tick_6(bench, talent, mods, surprised):
    bench.face = 3
    await bench.learn(talent)
    await bench.act(GM, count.start)
    (joined,) = await bench.act(GM, count.add, "Hero", 1, mods)
    fighter = await bench.fighter()
    assert (fighter.tick, fighter.surprised) == (6, surprised)
    assert joined.entry.roll.declaration.terms.bonus == (2 if talent == "Duelist's Instinct" else 0)


async def test_a_fix_can_say_that_it_was_a_humans_draw(bench):
    bench.face = 3
    await bench.learn("Duelist's Instinct")
    await bench.act(GM, count.start)
    (joined,) = await bench.act(GM, count.add, "Hero")
    await bench.act(GM, fixing.fix, joined.entry.number, None, "Duelist's Instinct")
    assert not (await bench.fighter()).surprised


@pytest.mark.parametrize(("besides", "bonus", "surprised"), [(["Danger Sense"], 0, False), ([], 2, True)])
async def test_shared_foresight(bench, besides, bonus, surprised):
    await bench.learn("Shared Foresight", *besides)
    await bench.use("Shared Foresight", "Caleb")
    bench.face = 3
    await bench.act(GM, count.start)
    (joined,) = await bench.act(GM, count.add, "Caleb")
    assert (joined.entry.roll.declaration.terms.bonus, (await bench.fighter("Caleb")).surprised) == (bonus, surprised)


async def test_thread_sight_takes_four_dice_from_a_liar_on_either_side(bench):
    await bench.act(GM, characters.create, "Liar", "Pool 7", npc=True)
    await bench.cast("Thread Sight", None, "774444")
    assert len((await bench.contest("Liar", "deceit", "Hero", "insight"))[0].dice) == 3
    assert len((await bench.contest("Hero", "insight", "Liar", "deceit"))[1].dice) == 3


async def test_poker_face_raises_the_tn_to_catch_a_lie(bench):
    await bench.learn("Poker Face")
    lying, reading = await bench.contest("Hero", "deceit", "Thug", "insight")
    assert reading.declaration.terms.tn == lying.declaration.terms.tn + 2


async def test_gun_kata_needs_a_gun_in_hand(bench):
    await bench.cast("Gun Kata")
    assert (await bench.attack("Hero")).roll.declaration.terms.tn == 8 + 3 + 3
    await bench.act(GM, gear.remove, "Peacemaker", None, "Hero")
    assert (await bench.attack("Hero")).roll.declaration.terms.tn == 11


async def test_a_posse_starts_with_its_leader(bench):
    for name in "ABC":
        await bench.act(GM, characters.create, f"Deputy {name}", THUG, npc=True)
    with pytest.raises(Refusal, match="up to 3 targets"):
        await bench.cast("Posse Leader", "Thug, Deputy A, Deputy B, Deputy C")
    with pytest.raises(Refusal, match="Posse Leader works only if the other is an NPC"):
        await bench.use("Posse Leader", "Thug, Caleb")
    await bench.use("Posse Leader", "Thug, Deputy A")
    await bench.fight(Hero=9)
    await bench.act(GM, placing.move, "Hero", 17)
    (joined,) = await bench.act(GM, count.add, "Deputy A")
    assert (joined.entry.roll.declaration.terms.bonus, (await bench.fighter("Deputy A")).tick) == (1, 17)
    assert (await bench.act(GM, morale_actions.check, who="Deputy A")).entry.roll.declaration.terms.bonus == 1


async def test_unbreakable_gives_back_one_die_of_a_penalty(bench):
    await bench.learn("Unbreakable")
    assert await bench.pool("brawl", mods="sandstorm -2 dice, Unbreakable") == 5 - 1
    await bench.set("Hero", 2)
    with pytest.raises(Refusal, match="Unbreakable is for rolls that have lost dice"):
        await bench.roll("brawl", mods="Unbreakable")


async def test_dig_in_is_quicker_with_a_pickaxe(bench):
    await bench.act(GM, characters.create, "Digger", HERO + "\nGear: Pickaxe", npc=True)
    await bench.fight(Hero=0, Digger=0, Thug=1)
    await bench.cast("Dig In")
    await bench.learn("Dig In", who="Digger")
    await bench.act(GM, talent_actions.use, "Dig In", None, "Digger")
    assert ((await bench.fighter()).tick, (await bench.fighter("Digger")).tick) == (6, 5)
    assert (await bench.attack("Hero")).roll.declaration.terms.tn == 11 + 4


async def test_iron_constitution_and_veil_scholar_follow_the_verdict(bench):
    await bench.learn("Iron Constitution", "Veil Scholar")
    await bench.roll("resilience", tn="16", mods="Iron Constitution")
    assert await bench.conditions() == []
    await bench.roll("resilience", tn="15", mods="Iron Constitution")
    assert await bench.conditions() == ["Inured"]
    for face, strain in ((6, 0), (4, 1), (1, 3)):
        bench.face = face
        await bench.roll("lore", tn="13", mods="Veil Scholar")
        assert (await bench.sheet("Hero")).strain == strain


async def test_false_face_and_the_getaway_then_apply_by_themselves(bench):
    await bench.cast("False Face")
    assert [await bench.bonus(each) for each in ("deceit", "persuasion", "force")] == [3, 2, 0]
    await bench.cast("The Getaway", "Caleb")
    assert [await bench.bonus("stealth", each) for each in ("Hero", "Caleb", "Mara")] == [3, 3, 0]
    assert (await bench.bonus("athletics", mods="The Getaway"), (await bench.sheet("Hero")).mettle) == (3, 2)


async def test_the_long_game_builds_to_three_and_resets(bench):
    await bench.learn("The Long Game")
    board = (await bench.act(GM, extended.start, "Haggling", 99, 9, tn="11", check="persuasion", who="Hero")).entry
    hero, bonuses = await bench.sheet("Hero"), []
    for turn, face in enumerate((6, 6, 6, 6, 3, 6), 1):
        bench.face = face
        rolled = await bench.act(GM, answering.roll_on, Attempt(board.number, turn, hero.number))
        bonuses.append(rolled.entry.roll.declaration.terms.bonus)
    assert (bonuses, await bench.bonus("persuasion")) == ([0, 1, 2, 3, 3, 0], 0)


async def treat(bench, patient, care, mods=None, **options):
    return (await bench.act(GM, treatment_actions.treat, patient, care, mods, "Hero", **options)).entry


async def test_field_surgeon_heals_two_more_only_on_a_success(bench):
    await bench.learn("Field Surgeon")
    await bench.set("Caleb", 2)
    entry = await treat(bench, "Caleb", "first-aid", "Field Surgeon")
    assert (await bench.vitality("Caleb"), (await bench.sheet("Hero")).mettle) == (5, 3)
    await bench.act(GM, fixing.fix, entry.number, "13", "+0")
    assert await bench.vitality("Caleb") == 2
    with pytest.raises(Refusal, match="Field Surgeon is for treatments"):
        await bench.roll("medicine", mods="Field Surgeon")


async def test_triage_protocol_treats_two_and_again(bench):
    await bench.learn("Triage Protocol")
    await bench.fight(Hero=0, Caleb=19, Mara=19)
    for who in ("Caleb", "Mara"):
        await bench.set(who, 2)
    await treat(bench, "Caleb", "first-aid", tapping=["Mara"])
    await treat(bench, "Caleb", "first-aid", tapping=["Nobody else"])
    assert (await bench.vitality("Caleb"), await bench.vitality("Mara"), (await bench.fighter()).tick) == (4, 3, 12)


@pytest.mark.parametrize(("tick", "vitality"), [(3, 0), (4, -1)])
async def test_born_survivor_bleeds_late_and_is_easier_to_stabilize(bench, tick, vitality):
    await bench.learn("Born Survivor", who="Caleb")
    await bench.set("Caleb", 3)
    await bench.fight(Thug=0, Caleb=tick, Hero=9)
    await bench.attack("Caleb")
    assert await bench.vitality("Caleb") == vitality
    assert (await treat(bench, "Caleb", "stabilize")).roll.declaration.terms.tn == 11 - vitality - 2


@pytest.mark.parametrize("ending", ["acts", "is hurt"])
async def test_the_vigil_holds_off_bleeding_until_its_keeper_is_disturbed(bench, ending):
    await bench.set("Hero", 10)
    await bench.fight(Hero=0, Caleb=1, Thug=19)
    with pytest.raises(Refusal, match="The Vigil works only if the other is Downed"):
        await bench.cast("The Vigil", "Caleb")
    await bench.set("Caleb", 0)
    await bench.use("The Vigil", "Caleb")
    await bench.act(GM, named_actions.act, "Wait", "Caleb")
    await bench.act(GM, named_actions.act, "Wait", "Hero")
    await bench.act(GM, track_actions.adjust, Track.VITALITY, "+1", "Hero")
    await bench.act(GM, undoing.undo)  # Healing that is taken back is no hurt.
    assert (await bench.vitality("Caleb"), await bench.conditions("Caleb")) == (0, ["Vigil"])
    if ending == "acts":
        await bench.act(GM, named_actions.act, "Aim", "Hero")
        assert (await bench.vitality("Caleb"), await bench.conditions("Caleb")) == (-1, [])
    else:
        hit = await bench.attack("Hero")
        assert await bench.conditions("Caleb") == []
        await bench.act(GM, fixing.fix, hit.number, "16")
        assert await bench.conditions("Caleb") == ["Vigil"]


async def test_confessor_once_a_session(bench):
    await bench.set("Caleb", 2, Track.STRAIN)
    await bench.cast("Confessor", "Caleb")
    await bench.end_scene()
    assert ((await bench.sheet("Caleb")).strain, await bench.bonus("stealth", "Caleb")) == (1, 1)
    for who in ("Caleb", "Hero"):
        with pytest.raises(Refusal, match=r"Confessor works only if .* not Confessed"):
            await bench.use("Confessor", who)
    await bench.act(GM, rests.start_session)
    assert await bench.bonus("stealth", "Caleb") == 0


async def test_plague_ward_helps_recovery(bench):
    await bench.cast("Plague Ward", "Caleb")
    await bench.set("Caleb", 5)
    assert await bench.bonus("resilience", "Caleb", mods="Quarantined") == 2
    assert (await treat(bench, "Caleb", "first-aid")).roll.declaration.terms.bonus == 2


async def test_grapplers_dominance(bench):
    await bench.learn("Grappler's Dominance")
    await bench.fight(Hero=0, Thug=19)
    await bench.act(GM, named_actions.act, "Grapple", "Hero", target="Thug")
    assert await bench.vitality("Thug") == 29
    assert (await bench.contest("Thug", "brawl", "Hero", "brawl"))[1].declaration.terms.bonus == 2
    await bench.use("Grappler's Dominance")
    await bench.act(GM, named_actions.act, "Wait", "Hero")
    assert (await bench.vitality("Thug"), (await bench.sheet("Thug")).strain) == (29, 1)
    assert (await bench.attack("Thug", "Hero", weapon="Unarmed")).roll.declaration.terms.bonus == 0


async def test_stonewall_lasts_until_the_next_turn(bench):
    await bench.fight(Hero=0, Thug=1)
    await bench.cast("Stonewall")
    with pytest.raises(Refusal, match="cannot Scramble"):
        await bench.act(BOB, named_actions.act, "Scramble", "Hero")
    await bench.act(GM, named_actions.act, "Interact", "Hero")
    assert (await bench.attack("Hero")).roll.purpose.armor == 1
    assert await bench.conditions() == []


@pytest.mark.parametrize(
    ("talent", "tempos"),
    [("Quick Reload", [2, 4, 4]), ("Breakaway Artist", [4, 6, 3])],
)
async def test_talents_that_quicken_an_action(bench, talent, tempos):
    await bench.learn(talent)
    await bench.fight(Hero=0, Thug=19)
    for action, tempo in zip(("Speed Reload", "Manual Reload", "Disengage"), tempos, strict=True):
        await bench.attack("Thug", "Hero")
        before = (await bench.fighter()).tick
        await bench.act(GM, named_actions.act, action, "Hero")
        assert (await bench.fighter()).tick - before == tempo


async def test_hollow_touched_shrugs_off_a_lesser_aura(bench):
    await bench.act(GM, condition_actions.add, "Frightened", "Hero")
    await bench.cast("Hollow-Touched")
    assert await bench.conditions() == []


async def test_iron_will_applies_by_itself_to_fear(bench):
    await bench.learn("Iron Will")
    # Five Memories give Bulwark its +2.
    assert [await bench.bonus(each) for each in ("fear", "resilience", "brawl")] == [2 + 2, 0, 0]


async def test_menus_show_the_tempo_and_the_tn_that_will_count(bench):
    await bench.learn("Breakaway Artist")
    await bench.learn("Born Survivor", who="Caleb")
    await bench.fight(Hero=0, Caleb=9)
    await bench.set("Caleb", 0)
    assert (await bench.world.look(GM, count.show)).tempos["Disengage"] == 3
    ward = await bench.world.look(GM, turn_menus.ward, (await bench.sheet("Hero")).number, 0)
    assert [(each.care, each.tn) for each in ward.needs] == [("Stabilize", 9), ("First aid", 11)]


async def salt_left(bench):
    return (await bench.sheet("Hero")).sheet.items["Salt Pouch"].uses_left(10)


async def test_salt_warden_eases_tension_fear_and_erosion(bench):
    await bench.act(GM, tension.set_to, 3)
    with pytest.raises(Refusal, match="Hero has no Salt Pouch"):
        await bench.cast("Salt Warden", "Caleb")
    await bench.act(GM, gear.add, "Salt Pouch", None, "Hero")
    for who in ("Hero", "Caleb", "Mara"):
        await bench.set(who, 2, Track.EROSION)
    await bench.use("Salt Warden", "Caleb")
    assert (await bench.world.tension(), await salt_left(bench), await bench.bonus("fear", "Caleb")) == (2, 9, 1 + 2)
    await bench.act(GM, rests.camp, "everyone")
    assert [(await bench.sheet(who)).erosion for who in ("Caleb", "Mara")] == [1, 2]


async def test_sanctified_ground_stills_tension_and_weakens_the_veil_born(bench):
    await bench.act(GM, gear.add, "Salt Pouch", None, "Hero")
    await bench.cast("Sanctified Ground", "Caleb, Thug")
    assert (await salt_left(bench), await bench.bonus("fear", "Caleb")) == (9, 1 + 2)
    assert await bench.pool("brawl", "Thug") == 4
    await bench.act(GM, condition_actions.add, "Veil-Born", "Thug")
    assert await bench.pool("brawl", "Thug") == 2
    await bench.act(GM, rests.short_rest, "Caleb")
    await bench.fight(Caleb=9)
    await bench.act(GM, tension.set_to, 0)
    await bench.act(GM, named_actions.act, "Wait", "Caleb")
    bench.face = 1
    for who, after in (("Caleb", 0), ("Mara", 1)):
        await bench.roll("stealth", who)
        assert await bench.world.tension() == after


async def use_item(bench, item, on=None, **options):
    number = (await bench.sheet(on)).number if on else None
    return await bench.act(GM, item_use.use, item, "Hero", on=number, **options)


async def test_folk_remedies_one_a_day_and_three_at_most(bench):
    await bench.learn("Folk Remedy")
    for remedy in ("Poison Antidote", "Fever Reducer", "Wound Salve"):
        await bench.use("Folk Remedy", tapping=[remedy])
        await bench.act(GM, rests.camp, "Hero")
    with pytest.raises(Refusal, match="already carries 3"):
        await bench.use("Folk Remedy")
    assert (await bench.roll("resilience", tn="13", mods="Poison Antidote")).declaration.terms.tn == 11
    await bench.set("Caleb", 2)
    await treat(bench, "Caleb", "first-aid", "Wound Salve")
    await bench.set("Caleb", 3, Track.STRAIN)
    await use_item(bench, "Fever Reducer", "Caleb")
    await bench.act(GM, rests.short_rest, "Caleb")
    caleb = await bench.sheet("Caleb")
    assert (caleb.vitality, caleb.strain, (await bench.sheet("Hero")).sheet.gear) == (4, 1, {})
    made = await bench.use("Folk Remedy", tapping=["Wound Salve"])
    with pytest.raises(Refusal, match="has used up Folk Remedy"):
        await bench.use("Folk Remedy", tapping=["Wound Salve"])
    await bench.act(GM, undoing.undo, made.entry.number)
    assert (await bench.sheet("Hero")).sheet.gear == {}


async def test_a_map_helps_whoever_carries_it(bench):
    await bench.cast("Mapmaker")
    await bench.act(GM, gear.give, "Trail Map", "Caleb", None, "Hero")
    assert await bench.bonus("frontier", "Caleb", mods="Trail Map") == 2


@pytest.mark.parametrize(("dice", "conditions"), [("6644", ["Knocked Out"]), ("7644", [])])
async def test_a_poison_doctors_dose_is_resisted_at_13(bench, dice, conditions):
    await bench.cast("Poison Doctor", tapping=["Knockout Poison"])
    await use_item(bench, "Knockout Poison", "Thug", dice=dice)
    assert await bench.conditions("Thug") == conditions


async def test_a_trapsmiths_three_traps(bench):
    for name, armor in (("Clad", 1), ("Nimble", 0)):
        await bench.act(GM, characters.create, name, f"{THUG}, Armor {armor}", npc=True)
    for trap in ("Tripwire Alarm", "Nail Bomb", "Snare"):
        await bench.cast("Trapsmith", tapping=[trap])
    await use_item(bench, "Nail Bomb", "Thug", tapping=["Clad", "Nimble", "Nobody else"], dice="6644 6644 7644")
    assert [await bench.vitality(each) for each in ("Thug", "Clad", "Nimble")] == [27, 28, 30]

    await use_item(bench, "Snare", "Thug")
    await bench.fight(Thug=0)
    bench.face = 3
    await bench.act(GM, count.add, "Hero", 1, "Tripwire Alarm")
    assert ((await bench.fighter()).tick, (await bench.fighter()).surprised) == (2, False)
    assert (await bench.attack("Thug", "Hero")).roll.declaration.terms.tn == 8 - 2
    for dice, conditions in (("6644", ["Snared"]), ("7644", [])):
        await bench.act(GM, named_actions.act, "Wait", "Thug", dice=dice)
        assert await bench.conditions("Thug") == conditions


async def test_ghost_fingers_retries_a_lock_once_with_no_fumble(bench):
    await bench.learn("Ghost Fingers", who="Mara")
    failed = (await bench.world.roll(BOB, "finesse", "1111", mods="Ghost Fingers", character="Mara")).entry
    assert await bench.world.tension() == 1
    await bench.act(BOB, talent_actions.use, "Ghost Fingers", None, "Mara", dice="4422")
    stored = await bench.world.look(GM, lambda table: table.rows.get(ENTRIES, failed.number))
    assert (stored.roll.outcome.final_sum, await bench.world.tension()) == (8 + 2, 0)
    with pytest.raises(Refusal):
        await bench.act(BOB, talent_actions.use, "Ghost Fingers", None, "Mara")


async def test_a_dead_mans_switch_cows_those_who_resist_force(bench):
    await bench.cast("Dead Man's Switch")
    assert len((await bench.contest("Hero", "force", "Thug", "resilience"))[1].dice) == 2
    assert len((await bench.contest("Hero", "deceit", "Thug", "insight"))[1].dice) == 4


async def test_no_surrender_turns_fear_into_suppressed_and_shakes_that_off(bench):
    await bench.act(GM, condition_actions.add, "Frightened", "Hero")
    await bench.cast("No Surrender")
    assert await bench.conditions() == ["Suppressed"]
    await bench.use("No Surrender")
    assert (await bench.conditions(), (await bench.sheet("Hero")).mettle) == ([], 4)


@pytest.mark.parametrize(("kind", "condition"), [("Veil-Born", "Suppressed"), ("Human", "Frightened")])
async def test_no_surrender_knows_a_veil_borns_fear(bench, kind, condition):
    await bench.act(GM, characters.create, "Horror", "ECHO 5, Channel 2", npc=True)
    await bench.act(GM, condition_actions.add, kind, "Horror")
    await bench.learn("Fearmonger", who="Horror")
    await bench.learn("No Surrender", who="Thug")
    await bench.act(GM, talent_actions.use, "Fearmonger", "Thug", "Horror", dice="7744444 4444")
    assert await bench.conditions("Thug") == [condition]


async def test_no_surrender_cannot_be_pinned_down_while_it_has_a_mark(bench):
    await bench.learn("No Surrender", "Marked Man")
    await bench.fight(Hero=0, Thug=1)
    await bench.attack("Hero", mods="-2")  # 10 against Defense 11
    assert await bench.conditions() == ["Suppressed"]
    await bench.use("No Surrender")
    await bench.attack("Thug", "Hero", mods="Marked Man")
    await bench.attack("Hero", mods="-2")
    assert await bench.conditions() == ["Marked Man"]
