"""What foes are proof against, and weak to. Every figure is from the book. Ada's Peacemaker has WR 3."""

import pytest

from engine.actions.attacks import attack_actions, intercepts
from engine.actions.characters import characters
from engine.actions.effects import track_actions
from engine.actions.fights import count, named_actions, placing
from engine.actions.gear import item_use
from engine.actions.rolls import benefits
from engine.actions.talents import talent_actions
from engine.actions.turns import fights
from engine.actions.undo import fixing, undoing
from engine.content.foes import FOES
from engine.errors import Refusal
from engine.rules.editions import Benefit
from engine.rules.sheets.tracks import Track
from tests.support.casting import line_up
from tests.support.homebrew import brew_in
from tests.support.hunt import CRITICAL, HIGH, LOW, USUAL, Hunt
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
STICK = "Stick (WR 2, Tempo 4, melee)"
CANNON = "Cannon (WR 9, Tempo 6)"
FLESH_WOUND, ARTERIAL_HIT = 1, 8  # faces of the wound die
ROUNDS = ("Salt Rounds", "Iron-Core Rounds", "Ghost-Rock Rounds")


@pytest.fixture
def hunt(database):
    return Hunt(database)


async def having(hunt, foe, ability, **options):
    assert ability in FOES[foe].talents
    return await hunt.of(foe, **options)


@pytest.mark.parametrize(
    ("foe", "ability", "weapon", "mods", "steps", "damage"),
    [
        ("Hollow Man", "Salt Vulnerability", STICK, "salt damage", 1, (2 + 1) * 2),
        ("Hollow Man", "Salt Vulnerability", None, "Salt Rounds", 1, 3 * 2 + 1),  # The rounds double the WR instead.
        ("Hollow Man", "Iron Sensitivity", "Bowie Knife", "", 0, 2 + 1),
        ("Hollow Man", "Iron Sensitivity", "Concealed Knife", "", 0, 2 + 1),
        ("Hollow Man", "Iron Sensitivity", "Hatchet", "", 0, 2 + 1),
        ("Hollow Man", "Iron Sensitivity", "Saber", "", 0, 3 + 1),
        ("Hollow Man", "Iron Sensitivity", "Pickaxe", "", 0, 3 + 1),
        ("Hollow Man", "Iron Sensitivity", "Cavalry Lance", "", 0, 4 + 1),
        ("Hollow Man", "Iron Sensitivity", STICK, "iron damage", 0, 2 + 1),
        ("Hollow Man", "Iron Sensitivity", STICK, "", 0, 2),
        ("Hollow Man", "Iron Sensitivity", None, "Iron-Core Rounds", 0, 3),  # They add 1 to the roll instead.
        ("Ashborn", "Dust Form", "Canteen (WR 2, Tempo 4)", "water damage", 0, 4),
        ("Fen-Wraith", "Ethereal", None, "", 3, 0),
        ("Fen-Wraith", "Ethereal", STICK, "fire damage", 0, 0),
        ("Fen-Wraith", "Ethereal", "Saber", "", 0, 3),
        ("Fen-Wraith", "Ethereal", None, "Iron-Core Rounds", 0, 3),
        ("Fen-Wraith", "Ethereal", None, "Salt Rounds", 0, 3 * 2),
        ("Fen-Wraith", "Ethereal", None, "Ghost-Rock Rounds", 0, (3 + 2) * 2),
        ("Stormcaller", "Storm Form", STICK, "electric damage", 0, 0),
        ("Stormcaller", "Storm Form", "Bowie Knife", "", 0, 2 * 2),
        ("Glass-Walker", "Brittle Glass", "Sledgehammer", "", 0, (4 - (2 - 1)) * 2),
        ("Glass-Walker", "Brittle Glass", "Brass Knuckles", "", 2, (1 + 2 - 2) * 2),
        ("Glass-Walker", "Brittle Glass", "Saber", "", 0, 3 - 2),
        ("Clockwork Hound", "Clockwork", None, "electric damage", 1, (3 + 1 - 2) * 2),
        ("Tar Widow", "Flammable", None, "fire damage", 0, (3 - 1) * 2),
        ("Walking Dead", "Undead", STICK, "fire damage", 1, 0),
        ("The Whispering Man", "Intangible", None, "Salt Rounds", 0, 0),
        ("Iron Revenant", "Spectral Machine", None, "Ghost-Rock Rounds", 0, (3 + 2 - 2) * 2),
        ("Iron Revenant", "Salt Vulnerability", None, "salt damage", 0, (3 - 2) * 2),
        ("The Brood Mother", "Tinder Flesh", STICK, "fire damage", 0, 2),
        ("The Brood Mother", "Tinder Flesh", STICK, "", 0, 0),
        ("The Conductor", "Spectral", None, "", 1, 0),
        ("The Conductor", "Spectral", None, "Salt Rounds", 0, 3),
        ("The Conductor", "Spectral", "Saber", "", 0, 3),
        ("The Conductor", "Spectral", None, "Ghost-Rock Rounds", 0, 3 + 2),
        ("Circle Guardian", "Ritual Robes", None, "", 0, 3),
        ("Threadripper", "Phase-Shift", "Bowie Knife", "", 0, 2 + 1 - 1),  # No d8 is thrown against iron.
    ],
)
async def test_a_kind_of_damage(hunt, foe, ability, weapon, mods, steps, damage):
    await having(hunt, foe, ability, carrying=[mods] if mods in ROUNDS else [])
    shock = [1] * (foe == "Stormcaller" and weapon != STICK)  # Its Lightning Rod answers metal.
    assert await hunt.dealt(weapon, mods, steps=steps, then=[FLESH_WOUND] * (damage >= 5) + shock) == damage


def test_every_veil_born_has_the_general_weaknesses_unless_its_block_says_otherwise(database_url):
    def lacking(ability):
        return {name for name, foe in FOES.items() if "Veil-Born" in foe.tags and ability not in foe.talents}

    assert lacking("Salt Vulnerability") == {"The Whispering Man", "The Conductor"}
    assert lacking("Iron Sensitivity") == {"The Whispering Man", "The Conductor", "Fen-Wraith", "Stormcaller"}


async def test_a_gms_own_veil_born_has_them_once_and_so_has_a_foe_that_is_marked_again(hunt):
    await hunt.of("Dust Vulture Raider", "Hollow Man")
    for name in ("Dust Vulture Raider", "Hollow Man"):
        await hunt.give(name, "Veil-Born")
        assert [await hunt.dealt("Bowie Knife", to=name), await hunt.dealt(STICK, "salt damage", to=name)] == [3, 4]


@pytest.mark.parametrize(
    ("foe", "damage"), [("Fen-Wraith", 3), ("The Whispering Man", 3), ("The Conductor", 6), ("Circle Guardian", 3 - 1)]
)
async def test_a_psionic_shot(hunt, foe, damage):
    await hunt.of(foe)
    shot = await hunt.cast("Ghost Bullet", then=[FLESH_WOUND] * (damage >= 5))
    assert (shot.roll.damage, await hunt.conditions()) == (damage, [])


async def test_a_rules_damage_meets_the_same_defences_directly_and_through_a_roll_to_resist(hunt):
    await hunt.of("The Conductor")
    await hunt.cast("Life Leech", then=[(1, 2)])
    assert (await hunt.sheet("The Conductor")).vitality == 20 - 3 * 2
    await hunt.cast("Boil Blood", then=[LOW])
    assert (await hunt.sheet("The Conductor")).vitality == 14 - 4 * 2


async def test_a_nail_bomb_is_iron_and_dynamite_is_mundane(hunt):
    await hunt.of("Hollow Man", "Fen-Wraith", carrying=["Nail Bomb", "Dynamite"])
    first = (await hunt.sheet("Hollow Man")).number
    await hunt.scripted([LOW, LOW], ANN, item_use.use, "Nail Bomb", on=first, tapping=["Fen-Wraith", "Nobody else"])
    assert [(await hunt.sheet(name)).vitality for name in ("Hollow Man", "Fen-Wraith")] == [8 - (3 + 1), 10 - 3]
    await hunt.attack("Ada", "Fen-Wraith, Hollow Man", "Dynamite", then=[FLESH_WOUND])
    assert [(await hunt.sheet(name)).vitality for name in ("Hollow Man", "Fen-Wraith")] == [4 - (6 + 1), 7]


async def test_a_psionic_effect_that_hurts_each_turn_is_still_psionic(hunt):
    await hunt.of("The Conductor")
    await line_up(hunt, Ada=0, **{"The Conductor": 6})
    await hunt.cast("Gravity Well", then=[LOW])
    await hunt.scripted([2], GM, placing.move, "Ada", 9)
    assert (await hunt.sheet("The Conductor")).vitality == 20 - 2 * 2


async def test_a_bullet_does_nothing_at_all_to_the_ethereal_until_it_is_made_solid(hunt):
    await hunt.of("Fen-Wraith", carrying=["Tracer Rounds", "Salt Rounds"])
    assert await hunt.dealt(None, "Tracer Rounds", steps=3) == 0
    assert await hunt.dealt(None, "Salt Rounds", then=[ARTERIAL_HIT]) == 6
    await hunt.attack("Ada", "Fen-Wraith", None, dice=CRITICAL)
    assert await hunt.conditions() == []
    await hunt.cast("Weight of Reality", then=[LOW])
    assert await hunt.dealt() == 3


async def test_a_fix_can_say_what_a_hit_counted_as_or_overrule_a_defence_and_undo_takes_it_back(hunt):
    await hunt.of("Fen-Wraith")
    hit = await hunt.attack("Ada", "Fen-Wraith", STICK)
    for mods, vitality in (("salt damage", 6), ("none", 10), ("without Ethereal", 8)):
        await hunt.act(GM, fixing.fix, hit.number, mods=mods)
        assert (await hunt.sheet("Fen-Wraith")).vitality == vitality
    await hunt.act(GM, undoing.undo, hit.number)
    assert (await hunt.sheet("Fen-Wraith")).vitality == 10


async def test_a_player_can_neither_drop_a_defence_nor_learn_of_it_by_trying(hunt):
    await hunt.of("Fen-Wraith")
    with pytest.raises(Refusal, match=r"does not add .* It adds Reliable\.$"):
        await hunt.act(ANN, attack_actions.attack, "Fen-Wraith", mods="without Ethereal")


@pytest.mark.parametrize(("face", "damage"), [(4, 0), (5, 3 - 1)])
async def test_phase_shift_misses_on_a_d8_of_1_to_4_which_no_revision_throws_again(hunt, face, damage):
    await having(hunt, "Threadripper", "Phase-Shift")
    miss = await hunt.attack("Ada", "Threadripper", steps=-1)
    await hunt.scripted([face], GM, fixing.fix, miss.number, mods="none")
    assert (await hunt.sheet("Threadripper")).vitality == 12 - damage
    await hunt.act(GM, fixing.fix, miss.number, mods="+1")
    assert (await hunt.sheet("Threadripper")).vitality == 12 - damage


@pytest.mark.parametrize(
    "foe", ["Consortium Rail-Guard", "Redeemer Purifier", "Redeemer Inquisitor", "Ironbrand Contractor"]
)
async def test_hardened_plate_stops_only_the_first_grievous_wound(hunt, foe):
    await having(hunt, foe, "Hardened Plate")
    assert (await hunt.dealt(steps=3, then=[FLESH_WOUND]), await hunt.conditions()) == (3 + 3 - 1, [])
    await hunt.act(GM, track_actions.adjust, Track.VITALITY, "+5", foe)
    assert (await hunt.dealt(steps=3, then=[FLESH_WOUND]), await hunt.conditions()) == (5, ["Flesh Wound"])


@pytest.mark.parametrize(
    ("foe", "ability"),
    [
        ("Hollow Man", "Relentless Husk"),
        ("Clockwork Hound", "Construct"),
        ("Bone Sentinel", "Construct"),
        ("Walking Dead", "Undead"),
        ("Iron Revenant", "Spectral Machine"),
        ("Ashborn", "Dust Form"),
    ],
)
async def test_what_has_no_blood_does_not_bleed(hunt, foe, ability):
    await having(hunt, foe, ability)
    await hunt.act(GM, characters.edit, foe, "Vitality 40")
    await hunt.attack("Ada", foe, CANNON, then=[ARTERIAL_HIT])
    cut = await hunt.attack("Ada", foe, "Bowie Knife", dice=CRITICAL)
    await hunt.act(GM, benefits.take_benefit, cut.number, Benefit.QUALITY)
    assert await hunt.conditions() == []
    await hunt.attack("Ada", foe, CANNON, then=[3])
    assert await hunt.conditions() == ["Broken Bone"]


@pytest.mark.parametrize(
    ("foe", "ability", "quality", "left"),
    [
        ("Captain Beulah Stetzell", "Ironjaw", "Stun", []),
        ("Captain Beulah Stetzell", "Ironjaw", "Knockdown", ["Prone"]),
        ("Hollow Man", "Relentless Husk", "Stun", []),
        ("Walking Dead", "Undead", "Stun", []),
        ("The Red Mother's Maw", "Living Terrain", "Stun", []),
        ("The Red Mother's Maw", "Living Terrain", "Knockdown", []),
        ("Ironbrand Shock-Trooper", "Unstoppable", "Knockdown", []),
        ("Ironbrand Shock-Trooper", "Unstoppable", "Stun", ["Stunned"]),
        ("Ashborn", "Dust Form", "Knockdown", []),
    ],
)
async def test_a_condition_that_a_critical_would_give(hunt, foe, ability, quality, left):
    await having(hunt, foe, ability)
    hit = await hunt.attack("Ada", foe, f"Club (WR 1, Tempo 4, melee, {quality})", dice=CRITICAL)
    await hunt.act(GM, benefits.take_benefit, hit.number, Benefit.QUALITY)
    assert await hunt.conditions() == left


@pytest.mark.parametrize(
    ("foe", "held"), [("Ashborn", []), ("Fen-Wraith", []), ("The Red Mother's Maw", []), ("Hollow Man", ["Grappled"])]
)
async def test_what_cannot_be_held_leaves_nobody_grappled(hunt, foe, held):
    await hunt.of(foe)
    await line_up(hunt, Ada=0, **{foe: 19})
    await hunt.scripted([HIGH], ANN, named_actions.act, "Grapple", target=foe)
    assert (await hunt.conditions(), "Grappled" in await hunt.conditions("Ada")) == (held, bool(held))


@pytest.mark.parametrize(
    ("foe", "ability", "talent"),
    [
        ("Khan Draven Ash-Blood", "Monster's Constitution", "Fearmonger"),
        ("Redeemer Purifier", "Purifier's Zeal", "The Fatal Reading"),
        ("Redeemer Inquisitor", "Purity of Purpose", "Fearmonger"),
        ("Grand Inquisitor Silas Vane", "Burning Faith", "The Fatal Reading"),
        ("Grand Inquisitor Silas Vane", "Burning Faith", "Boil Blood"),
        ("Captain Beulah Stetzell", "Ironjaw", "Puppet Strings"),
        ("Hollow Man", "Relentless Husk", "Phantom Pain"),
        ("Hollow Man", "Relentless Husk", "Surface Read"),
        ("Hollow Man", "Relentless Husk", "The Fatal Reading"),
        ("The Red Mother's Maw", "Living Terrain", "Life Leech"),
        ("Clockwork Hound", "Clockwork", "Life Leech"),
        ("Bone Sentinel", "Construct", "Puppet Strings"),
        ("Walking Dead", "Undead", "Phantom Pain"),
        ("Iron Revenant", "Spectral Machine", "Puppet Strings"),
    ],
)
async def test_a_talent_that_cannot_touch_it(hunt, foe, ability, talent):
    await having(hunt, foe, ability)
    before = await hunt.sheet(foe)
    cast = await hunt.cast(talent)
    assert cast.roll.success and any(each.immune for each in cast.roll.fired)
    assert (await hunt.sheet(foe), await hunt.last_roll()) == (before, None)


@pytest.mark.parametrize(
    ("foe", "talent", "bonus"),
    [
        ("Khan Draven Ash-Blood", "Paralytic Touch", {"Monster's Constitution": 2}),
        ("Redeemer Acolyte", "Fearmonger", {"Zealous": 2}),
        ("Redeemer Acolyte", "Paralytic Touch", {}),
        ("Redeemer Purifier", "The Nudge", {"Purifier's Zeal": 1}),
        ("Redeemer Inquisitor", "Implant Sensation", {"Purity of Purpose": 2, "Holy Vestments": 2}),
        ("Redeemer Inquisitor", "Weight of Reality", {}),  # Rank 2, but no Mindweaver's
        ("Grand Inquisitor Silas Vane", "Memory Hole", {"Burning Faith": 4}),
        ("Ironbrand Contractor", "Fearmonger", {"Steady Under Contract": 2}),
        ("Circle Guardian", "Paralytic Touch", {"Psi-Resistant": 2}),
        ("The Red Mother's Maw", "Mass Hysteria", {}),  # It takes many targets.
    ],
)
async def test_what_it_adds_to_a_roll_to_resist(hunt, foe, talent, bonus):
    await hunt.of(foe)
    await hunt.cast(talent, then=[USUAL])
    roll = await hunt.last_roll()
    assert {each.name: each.value for each in roll.declaration.modifiers} == bonus
    assert roll.outcome.final_sum == 11 + sum(bonus.values())


async def test_an_immunity_to_psionics_leaves_a_psionic_shot_a_plain_bullet(hunt):
    await hunt.of("Clockwork Hound")
    assert (await hunt.cast("The Golden Gun")).roll.damage == 3 - 2
    hound = await hunt.sheet("Clockwork Hound")
    assert (hound.vitality, hound.sheet.armor) == (9, 2)


async def test_a_construct_takes_no_strain(hunt):
    await hunt.of("Bone Sentinel", "Skin-Changer")
    for name in ("Bone Sentinel", "Skin-Changer"):
        await hunt.cast("Witch-Fire", name)
    assert [(await hunt.sheet(name)).strain for name in ("Bone Sentinel", "Skin-Changer")] == [0, 1]


@pytest.mark.parametrize("foe", ["Khan Draven Ash-Blood", "Hollow Man", "Bone Sentinel", "Walking Dead"])
async def test_poison_is_not_even_resisted(hunt, foe):
    await hunt.of(foe, carrying=["Knockout Poison"])
    await hunt.act(ANN, item_use.use, "Knockout Poison", on=(await hunt.sheet(foe)).number)
    assert (await hunt.conditions(), await hunt.last_roll()) == ([], None)


async def test_a_hollow_man_is_not_suppressed_and_feels_no_pain(hunt):
    await hunt.of("Hollow Man")
    await hunt.cast("Thunder-Clap", then=[LOW])
    await hunt.attack("Ada", "Hollow Man")
    assert await hunt.conditions() == []
    grab = await hunt.attack("Hollow Man", "Ben")
    assert (await hunt.sheet("Hollow Man")).health and len(grab.roll.dice) == 4


async def test_vane_cannot_be_blinded_and_sees_in_the_dark(hunt):
    await having(hunt, "Grand Inquisitor Silas Vane", "Eyes of White Fire")
    touch = await hunt.attack(hunt.foe, "Ben", "White-Fire Touch", "total darkness")
    assert touch.roll.outcome.margin == 0


@pytest.mark.parametrize(
    ("foe", "ability", "talent", "margin"),
    [
        ("Consortium Psi-Hunter", "Null-Iron Guards", "Ghost Bullet", 14 - (10 + 2)),
        ("Vein Crawler", "Tiny Body", "Ghost Bullet", 14 - 2 - 9),  # Rank 1 has TN 9.
    ],
)
async def test_what_makes_it_harder_to_hit(hunt, foe, ability, talent, margin):
    await having(hunt, foe, ability)
    await hunt.act(GM, grant, "Ada", talent)
    view = await hunt.scripted([HIGH], ANN, talent_actions.use, talent, foe)
    assert view.entry.roll.outcome.margin == margin
    assert (await hunt.attack("Ada", foe, STICK)).roll.outcome.margin == 0


async def test_fire_hardened_adds_2_to_a_roll_to_resist_fire(hunt):
    await having(hunt, "Redeemer Purifier", "Fire-Hardened")
    await brew_in(hunt, '[Flash]\nrules = [{ on = "use", counts_as = "fire", resist = "QUICK", do = { damage = 4 } }]')
    await hunt.act(GM, grant, "Ada", own=[("Flash", 0)])
    await hunt.scripted([USUAL], GM, talent_actions.use, "Flash", "Redeemer Purifier", "Ada")
    assert ((await hunt.last_roll()).outcome.final_sum, (await hunt.sheet(hunt.foe)).vitality) == (11 + 2, 9)


@pytest.mark.parametrize(("mods", "size"), [("", 6), ("salt damage", 6 - 1)])
async def test_a_horde_of_the_ethereal_loses_nobody_to_lead(hunt, mods, size):
    await hunt.of("Hollow Man")
    await line_up(hunt, Ada=0, Ben=19)
    await hunt.act(GM, count.add, "Fen-Wraith", horde=6)
    await hunt.act(GM, placing.move, "Fen-Wraith Horde", 18)
    await hunt.attack("Ada", "Fen-Wraith Horde", None, mods)
    assert (await hunt.sheet("Fen-Wraith Horde")).size == size


async def test_an_interceptor_meets_a_hit_with_their_own_defences(hunt):
    await hunt.of("Redeemer Acolyte")
    await hunt.give("Ben", "Veil-Born")
    hit = await hunt.attack("Redeemer Acolyte", "Ada", "Salt Pouch", steps=2)
    await hunt.scripted([FLESH_WOUND], BOB, intercepts.intercept, hit.number)
    assert [(await hunt.sheet(name)).vitality for name in ("Ada", "Ben")] == [30, 30 - (1 + 2) * 2]


async def test_a_defence_that_lasts_one_roll_is_used_up_only_by_what_it_is_for(hunt):
    await hunt.of("Redeemer Acolyte")
    wet = 'rules = [{ on = "harmed", by = "fire", do = { damage_times = 0.5 } }]'
    await brew_in(hunt, f'[Soaked]\nkind = "condition"\nends = "roll"\n{wet}')
    await hunt.give("Ben", "Soaked")
    attacks = ("Salt Pouch", "Torch", "Torch")
    assert [await hunt.dealt(each, by="Redeemer Acolyte", to="Ben") for each in attacks] == [1, 1, 2]


@pytest.mark.parametrize(
    ("rule", "refusal"),
    [
        ('on = "harmed", by = "steam", do = { damage_times = 2 }', "not a kind"),
        ('on = "hit", by = "fire", do = { damage = 2 }', "by goes with"),
        ('on = "harmed", do = { immune = "Prone" }', "only Strain and Erosion"),
        ('on = "harmed", do = { damage_times = 50 }', "damage_times"),
        ('on = "harmed", do = { damage = "1d6" }', "dice"),
    ],
)
async def test_a_homebrew_defence_that_could_not_play_is_refused(hunt, rule, refusal):
    with pytest.raises(Refusal, match=refusal):
        await brew_in(hunt, f"[Odd Hide]\nrules = [{{ {rule} }}]")


@pytest.mark.parametrize(("dice", "in_hand"), [((8, 4, 4), ""), ((8, 5, 4), "Saber")])
async def test_tar_coating_keeps_a_weapon_from_whoever_fails_quick_at_9(hunt, dice, in_hand):
    await having(hunt, "Tar Widow", "Tar Coating")
    await hunt.act(ANN, characters.edit, None, "Weapon: Saber")
    await hunt.attack("Ada", "Tar Widow", then=[dice])
    assert (await hunt.sheet("Ada")).sheet.weapon == in_hand


@pytest.mark.parametrize(("foe", "place"), [("Ironbrand Shock-Trooper", 10), ("Ironbrand Contractor", 10 + 3)])
async def test_the_unstoppable_is_not_pushed(hunt, foe, place):
    await hunt.of(foe)
    await brew_in(hunt, '[Shove]\nrules = [{ on = "use", do = { push = 3 } }]')
    await hunt.act(GM, grant, "Ada", own=[("Shove", 0)])
    await hunt.act(GM, count.start, distance=10)
    for name in ("Ada", foe):
        await hunt.act(GM, count.add, name)
    await hunt.act(GM, count.begin)
    await hunt.act(GM, talent_actions.use, "Shove", foe, "Ada")
    assert (await hunt.look(GM, fights.fighter_of, await hunt.sheet(foe))).place == place
