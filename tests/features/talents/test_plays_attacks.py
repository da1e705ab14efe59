"""The Talents that make or alter an attack. Every figure expected here was worked out from the book."""

import pytest

from engine.actions.attacks import attack_actions, guns, intercepts
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.campaign import setup
from engine.actions.characters import characters, sheet_changes
from engine.actions.effects import condition_actions, track_actions
from engine.actions.effects.situations import Situation
from engine.actions.fights import named_actions, placing
from engine.actions.rolls import rerolls
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling, talent_actions
from engine.actions.turns import fights
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from engine.rules.combat.ranges import Band
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.text.gear import equipment
from engine.text.gear.weapons import parse_weapon
from tests.support.casting import CY, conditions, line_up, tick_of
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

ACE = (
    "IRON 2, GRIT 4, QUICK 4, SAVVY 3, SWAY 2, ECHO 5, Ballistics 2, Melee 2, Brawl 2, Channel 1, Awareness 1, "
    "Mettle 6; "
    "Weapons: Peacemaker, Derringer, Coach Gun, Saber, Bowie Knife, Sledgehammer"
)
FOES = {"Brute": "Defense 8, Armor 1", "Ogre": "Defense 11"}


class Range:
    """Ace is up, on Tick 0 with a Peacemaker in hand, against a Brute and an Ogre who are on Tick 19."""

    def __init__(self, world):
        self.world, self.throws = world, []
        world.game.roller = self.roll

    def roll(self, count, sides):
        """Each throw has the two best faces that are scripted, and no better. With none it is all 3s, which fail."""
        high, low = self.throws.pop(0) if self.throws else (3, 3)
        return [high, low, *[min(low, 5)] * count][:count]

    async def ready(self, *talents):
        world = self.world
        await world.act(CY, characters.create, "Ace", ACE)
        for name, figures in FOES.items():
            sheet = f"GRIT 5, Pool 4, Vitality 50, {figures}, Weapon: Peacemaker"
            await world.act(GM, characters.create, name, sheet, npc=True)
        await world.act(GM, grant, "Ace", *talents)
        await line_up(world, Ace=0, Caleb=18, Mara=18, Brute=19, Ogre=19)
        return self

    async def attack(self, total, mods=None, target="Brute", then=(), by=CY, **options):
        self.throws = [(total - total // 2, total // 2), *then]
        return await self.world.act(by, attack_actions.attack, target, mods=mods, **options)

    async def shoot(self, total, talent, target="Brute", then=(), mods=None, **options):
        self.throws = [(total - total // 2, total // 2), *then]
        typed = RollInput(note=talent, mods=mods)
        return await self.world.act(CY, channeling.channel, None, typed, target=target, **options)

    async def lost(self, name="Brute"):
        return 50 - (await self.world.sheet(name)).vitality

    async def fighter(self):
        return await self.world.look(GM, fights.fighter_of, await self.world.sheet("Ace"))

    async def rounds(self):
        ace = await self.world.sheet("Ace")

        def left(table):
            fight = fights.fight_of(table, ace)
            states = (state for each in guns.carried_weapons(ace) for state in guns.guns_like(fight, ace, each))
            return sorted((each.name, each.left) for each in states if each.left != each.capacity)

        return await self.world.look(GM, left)

    async def condition(self, name, who):
        await self.world.act(GM, condition_actions.add, name, named=who)


@pytest.fixture
def at(world):
    return Range(world)


@pytest.mark.parametrize(
    ("talent", "weapon", "total", "damage", "tempo", "fired"),
    [
        # The Brute has Defense 8 and Armor 1, and drawing another weapon takes 2 Ticks.
        ("Dead Eye", "Peacemaker", 8, 3 + 2 - 1, 4, [("Peacemaker", 5)]),
        ("Trick Shot", "Peacemaker", 11, 1 + 1 - 1, 5, [("Peacemaker", 5)]),
        ("Signature Weapon", "Peacemaker", 7, 3 - 1, 4, [("Peacemaker", 5)]),
        ("Two-Barrel Justice", "Coach Gun", 11, 8 + 1 - 1, 2 + 4, [("Coach Gun", 0)]),
        ("Fan the Hammer", "Peacemaker", 11, 3 - 1, 5, [("Peacemaker", 0)]),
        ("Fan the Hammer", "Peacemaker", 14, 3 * (3 + 1 - 1), 5, [("Peacemaker", 0)]),
        ("Fan the Hammer", "Peacemaker", 9, 0, 5, [("Peacemaker", 0)]),
        ("The Draw", "Coach Gun", 7, 4 - 1, 4, [("Coach Gun", 1)]),
        ("Horseback Fury", "Saber", 8, 3 + 4 - 1, 2 + 4, []),
        ("Brutal Strike", "Saber", 8, 3 + 3 - 1, 2 + 5, []),
        ("Improvised Weaponry, Unfamiliar Equipment", "Chair (WR 2, Tempo 5, melee)", 8, 3 - 1, 5, []),
        ("Whirlwind", "Saber", 8, 3 - 1, 2 + 5 + 2, []),
    ],
)
async def test_damage_tempo_and_rounds(at, talent, weapon, total, damage, tempo, fired):
    await at.ready(talent.partition(",")[0])
    made = await at.attack(total, talent, weapon=weapon)
    assert (await at.lost(), await tick_of(at.world, "Ace"), await at.rounds()) == (damage, tempo, fired)
    await at.world.act(GM, undoing.undo, made.entry.number)
    assert (await at.lost(), await tick_of(at.world, "Ace"), await at.rounds()) == (0, 0, [])


@pytest.mark.parametrize(
    ("talent", "total", "mods", "damage", "tempo", "left"),
    [
        # The TN is the Rank's: 9, 11, 13 or 15.
        ("Ghost Bullet", 12, None, 3 + 1 - 1, 4, 5),
        ("Quick-Draw Hex", 11, None, 3 - 1, 3, 5),
        ("Quick-Draw Hex", 14, None, 3 + 1 + 1 - 1, 3 - 1, 5),
        ("Ricochet", 11, "Fortified", 3 - 1, 5, 5),
        ("Seeking Round", 14, "Fortified, Tiny, +2", 3 + 1 - 1, 6, 5),
        ("Impact Driver", 14, "+2", 3 + 2 + 1 + 1 - 1, 5, 5),
        ("Fan the Spirit", 14, "+4", 3 + 1 + 1 - 1, 6, 0),
        ("The Golden Gun", 14, "Fortified, Small, +4", 3 + 1 + 2, 5, 5),
    ],
)
async def test_a_shots_damage_tempo_and_rounds(at, talent, total, mods, damage, tempo, left):
    await at.ready(talent)
    await at.shoot(total, talent, mods=mods)
    assert (await at.lost(), await tick_of(at.world, "Ace"), await at.rounds()) == (
        damage,
        tempo,
        [("Peacemaker", left)],
    )


@pytest.mark.parametrize(
    ("mods", "options", "reason"),
    [
        ("Fan the Hammer", {"weapon": "Derringer"}, "Fan the Hammer is for shots with a revolver"),
        ("Two-Barrel Justice", {}, "Two-Barrel Justice is for .*double-barreled"),
        ("Two-Barrel Justice", {"weapon": "Coach Gun", "band": Band.NEAR}, "Two-Barrel Justice is for"),
        ("Whirlwind", {}, "Whirlwind is for melee"),
        ("Whirlwind", {"weapon": "Saber", "target": "Brute, Ogre, Caleb, Mara, Ace"}, "own target"),
        ("Breaker's Swing", {"weapon": "Saber"}, "Breaker's Swing is for .*Two-Handed"),
        ("Dirty Fighter", {"weapon": "Saber"}, "Dirty Fighter is for"),
        ("Powder and Iron", {}, "Powder and Iron takes two targets"),
        ("Powder and Iron", {"target": "Brute, Ogre, Caleb"}, "Powder and Iron takes up to 2 targets"),
        ("Fan the Hammer, Trick Shot", {}, "each an action of their own"),
    ],
)
async def test_a_misfit_is_refused_and_costs_nothing(at, mods, options, reason):
    await at.ready(*mods.split(", "))
    with pytest.raises(Refusal, match=reason):
        await at.attack(10, mods, **options)
    assert ((await at.world.sheet("Ace")).mettle, await tick_of(at.world, "Ace")) == (6, 0)


async def test_too_few_rounds_and_no_target_are_refused(at):
    await at.ready("Two-Barrel Justice", "Fan the Spirit", "The Draw")
    await at.attack(8, weapon="Coach Gun")
    with pytest.raises(Refusal, match="Two-Barrel Justice needs 2 rounds"):
        await at.attack(8, "Two-Barrel Justice")
    with pytest.raises(Refusal, match="Fan the Spirit needs 2 rounds"):
        await at.shoot(14, "Fan the Spirit", "Brute, Ogre")
    with pytest.raises(Refusal, match="Fan the Spirit is for"):
        await at.shoot(14, "Fan the Spirit", band=Band.FAR)
    with pytest.raises(Refusal, match="The Draw is an attack, and needs a target"):
        await at.world.act(CY, talent_actions.use, "The Draw")


async def test_the_hammer_hits_no_more_often_than_there_are_rounds(at):
    await at.ready("Fan the Hammer")
    for _ in range(4):
        await at.attack(6)
    await at.attack(14, "Fan the Hammer, +4")
    assert await at.lost() == 2 * (3 + 2 - 1)


async def test_the_draw_takes_a_gun_and_has_its_bonus_only_at_first(at):
    await at.ready("The Draw")
    first = await at.attack(8, "The Draw", weapon="Derringer")
    assert (first.entry.roll.outcome.final_sum, (await at.fighter()).tick, (await at.fighter()).exposed) == (
        9,
        3,
        False,
    )
    await at.attack(8, weapon="Saber")
    at.throws = [(4, 4)]
    later = await at.world.act(CY, talent_actions.use, "The Draw", "Brute", tapping=["Peacemaker"])
    assert (later.entry.roll.outcome.final_sum, await tick_of(at.world, "Ace")) == (8, 3 + 2 + 5 + 4)
    fixed = await at.world.act(GM, fixing.fix, later.entry.number, mods="+2")
    assert fixed.roll.entry.roll.outcome.final_sum == 10


async def test_a_fix_cannot_add_what_is_settled_before_the_dice(at):
    await at.ready("Fan the Hammer")
    made = await at.attack(12)
    with pytest.raises(Refusal, match="Fan the Hammer is settled before the dice"):
        await at.world.act(GM, fixing.fix, made.entry.number, mods="Fan the Hammer")


async def test_a_push_follows_for_a_tempo_that_rests_on_steps(at):
    await at.ready("Quick-Draw Hex")
    made = await at.shoot(12, "Quick-Draw Hex", weapon="Coach Gun")
    assert await tick_of(at.world, "Ace") == 3
    at.throws = [(8, 8)]
    await at.world.act(CY, rerolls.push, made.entry.number, 5)
    assert (await tick_of(at.world, "Ace"), await at.lost()) == (2, 4 + 1 + 1 - 1)


async def test_powder_and_iron_fires_each_pistol_at_its_own_target(at):
    await at.ready("Powder and Iron")
    await at.attack(12, "Powder and Iron", "Ogre, Brute", weapon="Derringer")
    assert (await at.lost("Ogre"), await at.lost("Brute")) == (2, 3 + 1 - 1)
    assert (await tick_of(at.world, "Ace"), await at.rounds()) == (2 + 4 + 1, [("Derringer", 1), ("Peacemaker", 5)])


async def test_powder_and_iron_takes_twins_and_needs_two_that_can_fire(at):
    await at.ready("Powder and Iron")
    await at.world.act(GM, set_gear, {"Derringer": 2})
    for left in (1, 0):
        await at.attack(12, "Powder and Iron", "Ogre, Brute")
        assert await at.rounds() == [("Derringer", left)] * 2
    await at.world.act(CY, named_actions.act, "Speed Reload")
    with pytest.raises(Refusal, match="Powder and Iron needs a second pistol"):
        await at.attack(12, "Powder and Iron", "Ogre, Brute")


def set_gear(table, gear, name="Ace"):
    who = access.find(table, name)
    sheet_changes.refit(table, who, equipment.outfitted(who.sheet, gear, next(iter(gear))))
    table.log("Gear", who, audience="gm")


async def test_fan_the_spirit_is_one_roll_against_each(at):
    await at.ready("Fan the Spirit")
    await at.condition("Fortified", "Ogre")
    await at.shoot(14, "Fan the Spirit", "Brute, Ogre", mods="+4")
    assert (await at.lost("Brute"), await at.lost("Ogre")) == (3 + 1 + 1 - 1, 3)


@pytest.mark.parametrize(("mods", "tn"), [(None, 8 - 1), ("+3", 8 - 2), ("+9", 8 - 3)])
async def test_a_tracer_lowers_the_tn_for_everyone(at, mods, tn):
    await at.ready("Tracer Round")
    await at.shoot(9, "Tracer Round", mods=mods)
    assert (await at.attack(8, by=GM, named="Caleb", weapon="Saber")).entry.roll.declaration.terms.tn == tn


async def test_witch_fire_burns_on_every_five_ticks(at):
    await at.ready("Witch-Fire")
    await at.shoot(14, "Witch-Fire", mods="+4")
    strain = {}
    while (tick := await tick_of(at.world, "Ace")) <= 16:
        strain[tick] = (await at.world.sheet("Brute")).strain
        await at.world.act(CY, named_actions.act, "Wait")
    assert [strain[each] for each in (4, 5, 9, 10, 16)] == [1, 2, 2, 3, 3]


async def test_a_ricochet_goes_on_to_one_other_target_for_nothing(at):
    await at.ready("Ricochet")
    await at.world.act(GM, placing.move, "Caleb", 1)
    await at.shoot(14, "Ricochet")
    with pytest.raises(Refusal, match="Ricochet does not allow that attack"):
        await at.attack(12)
    await at.attack(11, "Hard Cover", "Ogre")
    assert (await at.lost("Ogre"), await tick_of(at.world, "Ace"), await at.rounds()) == (3, 5, [("Peacemaker", 5)])
    with pytest.raises(Refusal, match="Caleb's turn"):
        await at.attack(11, target="Ogre")


@pytest.mark.parametrize(
    ("total", "shot", "lost", "given"),
    [(14, "Ogre", 4, {"Suppressed", "Deafened"}), (11, "Ogre", 3, {"Suppressed"}), (10, "Ogre", 0, set())],
)
async def test_thunder_clap_shoots_one_and_shakes_all(at, total, shot, lost, given):
    await at.ready("Thunder-Clap")
    await at.world.act(GM, setup.setup, gritty=False)
    await at.shoot(total, "Thunder-Clap", f"{shot}, Brute")
    assert (await at.lost("Ogre"), await at.lost("Brute")) == (lost, 0)
    assert await conditions(at.world, "Ogre") == await conditions(at.world, "Brute") == given


async def test_thunder_clap_booms_on_a_miss_and_is_resisted(at):
    await at.ready("Thunder-Clap")
    await at.shoot(11, "Thunder-Clap", "Ogre, Brute", mods="Hard Cover", then=[(3, 3), (6, 5)])
    assert (await at.lost("Ogre"), await conditions(at.world, "Ogre")) == (0, {"Suppressed"})
    assert await conditions(at.world, "Brute") == set()


@pytest.mark.parametrize(("resisting", "left"), [((5, 5), {"Prone"}), ((6, 5), set())])
async def test_impact_driver_wrecks_light_cover_and_knocks_down(at, resisting, left):
    await at.ready("Impact Driver")
    await at.condition("Light Cover", "Brute")
    await at.shoot(13, "Impact Driver", then=[resisting])
    assert await conditions(at.world, "Brute") == left


async def test_the_golden_gun_sunders_armour_and_then_a_shield(at):
    await at.ready("The Golden Gun")
    await at.world.act(GM, set_gear, {"Peacemaker": 1, "Consortium Vest": 1, "Shield": 1}, "Caleb")
    await at.shoot(14, "The Golden Gun", "Caleb", mods="+1", tapping=())
    sheet = (await at.world.sheet("Caleb")).sheet
    assert (equipment.armor_of(sheet), "Shield" in sheet.items) == (0, True)
    await at.world.act(GM, track_actions.adjust, Track.VITALITY, "=10", "Caleb")
    second = await at.shoot(14, "The Golden Gun", "Caleb", mods="+1")
    assert second.entry.roll.declaration.tn == 11
    assert "Shield" not in (await at.world.sheet("Caleb")).sheet.items
    await at.world.act(GM, undoing.undo, second.entry.number)
    assert "Shield" in (await at.world.sheet("Caleb")).sheet.items


async def test_the_waltz_is_three_actions_out_of_turn_and_then_its_price(at):
    await at.ready("The Dead-Eye Waltz")
    await at.world.act(GM, placing.move, "Ace", 19)
    await at.world.act(GM, track_actions.adjust, Track.STRAIN, "=4", "Ace")
    await at.shoot(14, "The Dead-Eye Waltz", None, mods="+2")
    await at.attack(8, "Hard Cover", "Ogre")
    await at.world.act(CY, named_actions.act, "Manual Reload")
    last = await at.attack(8, target="Caleb", then=[(5, 5)])
    assert (await at.lost("Ogre"), (await at.world.sheet("Caleb")).vitality, last.intercept) == (3 + 3, 10 - 6, False)
    ace = await at.world.sheet("Ace")
    assert (ace.strain, ace.erosion, await conditions(at.world, "Ace")) == (7, 2, {"Prone"})
    assert await tick_of(at.world, "Ace") == 19
    with pytest.raises(Refusal, match="turn"):
        await at.attack(8)


async def test_covering_fire_shoots_for_nothing_until_their_next_turn(at):
    await at.ready("Covering Fire")
    await at.world.act(GM, placing.move, "Caleb", 1)
    await at.world.act(CY, talent_actions.use, "Covering Fire")
    for target in ("Brute", "Ogre"):
        await at.attack(11, target=target)
    with pytest.raises(Refusal, match="Covering Fire does not allow"):
        await at.attack(11, weapon="Saber")
    assert (await tick_of(at.world, "Ace"), await at.rounds(), await at.lost("Ogre")) == (5, [("Peacemaker", 4)], 3)
    await at.world.act(ANN, named_actions.act, "Recover")
    await at.attack(11)
    assert await tick_of(at.world, "Ace") == 9


async def test_a_gms_attack_out_of_turn_under_covering_fire_can_be_answered_by_its_target(at):
    await at.ready("Covering Fire")
    await at.world.act(GM, placing.move, "Caleb", 1)
    await at.world.act(CY, talent_actions.use, "Covering Fire")
    prompt = await at.attack(11, target="Mara", weapon="Saber", by=GM, named="Ace")
    assert (await at.world.act(BOB, attack_actions.answer, prompt.entry.number, None)).entry.roll.success


async def test_a_marked_man_is_easier_and_all_others_harder(at):
    await at.ready("Marked Man")
    rolls = [
        (await at.attack(8, mods, target)).entry.roll
        for mods, target in [("Marked Man", "Brute"), (None, "Brute"), ("Marked Man", "Brute"), (None, "Ogre")]
    ]
    assert [(each.outcome.final_sum, each.damage) for each in rolls] == [(9, 3), (9, 3), (9, 3), (7, 0)]
    assert (await at.world.sheet("Ace")).mettle == 5


async def test_union_man_helps_the_second_attacker_and_later_ones_more(at):
    await at.ready("Union Man")
    sums = [(await at.attack(8, "Union Man")).entry.roll.outcome.final_sum]
    for name in ("Ace", "Caleb", "Ogre", "Caleb"):
        if len(sums) == 4:
            await at.world.act(GM, named_actions.act, "Recover", named="Ace")
        made = await at.attack(8, by=GM, named=name, weapon="Peacemaker")
        sums.append(made.entry.roll.outcome.final_sum)
    assert sums == [8, 8, 10, 11, 8]


async def test_breakers_swing_takes_a_point_of_armor_each_time(at):
    await at.ready("Breaker's Swing")
    await at.world.act(GM, set_gear, {"Peacemaker": 1, "Consortium Vest": 1}, "Ogre")
    armors = []
    for _ in range(3):
        made = await at.attack(11, "Breaker's Swing", "Ogre", weapon="Pickaxe")
        armors.append(made.entry.roll.attack.armor)
    armors.append((await at.attack(11, target="Ogre", weapon="Pickaxe")).entry.roll.attack.armor)
    assert armors == [2, 1, 0, 0]


async def test_brutal_strike_staggers_each_target_who_fails(at):
    await at.ready("Brutal Strike", "Whirlwind")
    await at.attack(
        11, "Whirlwind, Brutal Strike", "Brute, Ogre", weapon="Bowie Knife", then=[(1, 1), (1, 1), (5, 5), (6, 5)]
    )
    assert (await at.lost("Brute"), await at.lost("Ogre")) == (2 + 1 + 3 - 1, 2 + 3)
    assert ["Staggered" in await conditions(at.world, each) for each in FOES] == [True, False]


async def test_dirty_fighter_blinds_slows_or_disarms(at):
    await at.ready("Dirty Fighter")
    await at.attack(8, "Dirty Fighter", weapon="Unarmed", tapping=["Blind"])
    assert await conditions(at.world, "Brute") == {"Blinded"}
    await at.attack(11, "Dirty Fighter", "Ogre", weapon="Unarmed", tapping=["Disarm"])
    ogre = await at.world.sheet("Ogre")
    assert (ogre.sheet.held, list(ogre.sheet.items), ogre.conditions) == (None, ["Peacemaker"], ())
    await at.attack(11, "Dirty Fighter", "Ogre", weapon="Bottle (WR 1, Tempo 3, melee)", tapping=["Stagger"])
    for tick in (19 + 4 + 2, 19 + 4 + 2 + 4):
        await at.world.act(GM, named_actions.act, "Interact", named="Ogre")
        assert await tick_of(at.world, "Ogre") == tick


async def test_mercys_edge_deals_strain_and_never_kills(at):
    await at.ready("Mercy's Edge")
    await at.attack(14, "Mercy's Edge", "Ogre", weapon="Coach Gun")
    ogre = await at.world.sheet("Ogre")
    assert (ogre.strain, ogre.vitality, ogre.conditions) == (5, 50, ())
    await at.world.act(GM, track_actions.adjust, Track.VITALITY, "=1", "Ogre")
    await at.attack(14, "Mercy's Edge, +6", "Ogre")
    ogre = await at.world.sheet("Ogre")
    assert (ogre.strain, ogre.vitality, ogre.stable) == (8, 0, True)


async def test_an_ambush_allows_no_reaction_and_helps_initiative(at):
    await at.ready("Ambush Specialist")
    made = await at.attack(9, "Ambush Specialist", "Caleb")
    assert (made.entry.roll.outcome.final_sum, (await at.world.sheet("Caleb")).vitality) == (11, 7)
    with pytest.raises(Refusal):
        await at.world.act(BOB, intercepts.intercept, made.entry.number)
    at.throws = [(5, 5)]
    roll = (await at.world.roll(CY, "initiative", mods="Ambush Specialist")).entry.roll
    assert roll.outcome.final_sum == 12


@pytest.mark.parametrize(("weapon", "dice", "exposed"), [("Bowie Knife", 4 + 2, False), ("Saber", 2 + 2, False)])
async def test_a_knife_fighter_uses_quick_with_a_fast_weapon(at, weapon, dice, exposed):
    await at.ready("Knife Fighter")
    await at.world.act(GM, placing.move, "Caleb", 1)
    made = await at.attack(8, weapon=weapon)
    assert (len(made.entry.roll.dice), (await at.fighter()).exposed) == (dice, exposed)


async def test_steady_nerve_and_hip_shot_ignore_penalties_to_shots_only(at):
    await at.ready("Steady Nerve", "Hip Shot")
    await at.condition("Suppressed", "Ace")
    await at.world.act(GM, track_actions.adjust, Track.VITALITY, "=4", "Ace")
    assert len((await at.attack(8, "Moving Mount")).entry.roll.dice) == 4 + 2
    assert len((await at.attack(8, weapon="Saber")).entry.roll.dice) == 2 + 2 - 2 - 1


async def test_vulture_and_fury_apply_by_themselves_target_by_target(at):
    await at.ready("Vulture's Patience", "Bloodied Fury", "Whirlwind")
    await at.world.act(GM, named_actions.act, "Scramble", named="Ogre")
    await at.world.act(GM, track_actions.adjust, Track.VITALITY, "=4", "Ace")
    await at.attack(9, "Whirlwind", "Brute, Ogre", weapon="Saber")
    assert (await at.lost("Brute"), await at.lost("Ogre")) == (3 + 1 - 1, 3 + 1 + 2)


async def test_the_tags_of_weapons_and_of_a_first_action(at):
    await at.ready()
    kinds = [
        "pistol",
        "revolver",
        "shotgun",
        "double-barreled",
        "melee",
        "unarmed",
        "improvised",
        "quick",
        "two-handed",
    ]

    def judged(table, typed):
        situation = Situation(table, access.find(table, "Ace"), weapon=parse_weapon(typed))
        return {kind: verdict for kind in kinds if (verdict := situation.judge(f"weapon:{kind}")) is not False}

    expected = {
        "Peacemaker": "pistol revolver",
        "Volcanic": "pistol",
        "Derringer": "pistol quick",
        "Sawed-Off": "shotgun double-barreled quick",
        "Pump-Action": "shotgun",
        "Sledgehammer": "melee two-handed",
        "Unarmed": "melee unarmed quick",
        "Chair (WR 2, Tempo 5, melee)": "melee improvised",
    }
    for weapon, tags in expected.items():
        assert await at.world.look(GM, judged, weapon) == dict.fromkeys(tags.split(), True), weapon
    assert await at.world.look(GM, judged, "WR 3 Tempo 4") == dict.fromkeys(kinds[:4])

    def fresh(table):
        situation = Situation(table, access.find(table, "Ace"), other=access.find(table, "Brute"))
        return situation.judge("self:fresh"), situation.judge("other:fresh")

    assert await at.world.look(GM, fresh) == (True, True)
    waited = await at.world.act(CY, named_actions.act, "Wait")
    assert await at.world.look(GM, fresh) == (False, True)
    await at.world.act(GM, undoing.undo, waited.entry.number)
    assert await at.world.look(GM, fresh) == (True, True)


async def test_a_fix_that_adds_or_drops_a_talent_changes_what_is_left_to_the_gm(at):
    await at.ready("Demolition Expert")
    number = (await at.attack(11)).entry.number
    added = await at.world.act(GM, fixing.fix, number, None, "Demolition Expert")
    assert "halving a shaped blast" in added.roll.entry.roll.left
    assert (await at.world.act(GM, fixing.fix, number, None, "none")).roll.entry.roll.left == ""


@pytest.mark.parametrize(("talent", "is_asked"), [("Ghost Bullet", True), ("The Golden Gun", False)])
async def test_a_dive_is_offered_only_if_it_would_raise_the_tn(at, talent, is_asked):
    """Caleb's Defense is 11, or 13 after a Dive. A shot of Rank 1 is at least TN 9, and one of Rank 4 at least 15."""
    await at.ready(talent)
    assert isinstance(await at.shoot(11, talent, "Caleb"), ReactionPrompt) == is_asked
