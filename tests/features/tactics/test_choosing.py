"""What the tactics choose."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import count
from engine.actions.tactics import choosing, repertoires
from engine.actions.tactics.choices import Move, Plain, Strike, Treat, Use
from engine.actions.turns import fights
from engine.rules.sheets.tracks import Track
from engine.table import access
from tests.support.homebrew import brew_in
from tests.support.world import ANN, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

THUG = "Pool 4, Defense 8, Vitality 12"


async def fight(world, foes, distance=None, **sheets):
    """Caleb and Mara against NPCs that are given by their sheets, or with None are the bestiary's."""
    world.game.roller = lambda dice, sides: [min(6, sides)] * dice
    for name, sheet in sheets.items():
        await world.act(GM, characters.edit, name, sheet)
    await world.act(GM, count.start, distance)
    for name, sheet in foes.items():
        if sheet:
            await world.act(GM, characters.create, name, sheet, npc=True)
    for name in ("Caleb", "Mara", *foes):
        await world.act(GM, count.add, name)
    await world.act(ANN, attack_actions.set_stance, "take it")


async def choice_of(world, name):
    """In words: any move, then the deed, then its targets."""

    def words(deed):
        match deed:
            case Strike(targets, weapon, talent):
                return [weapon.name, *([talent.name] if talent else []), *sorted(each.name for each in targets)]
            case Use(talent, targets):
                return [talent.name, *sorted(each.name for each in targets)]
            case Treat(patient, care):
                return [care, patient.name]
            case Move(action, _, way, metres):
                return [f"{action} {way} {metres}"]
            case Plain(action):
                return [action]
        return [] if deed is None else [type(deed).__name__]

    def chosen(table):
        choice = choosing.choose(fights.require_fight(table), access.find(table, name))
        return ", ".join([*words(choice.before), *words(choice.deed), *filter(None, [choice.stuck])])

    return await world.look(GM, chosen)


async def set_track(world, name, track, value):
    await world.act(GM, track_actions.adjust, track, f"={value}", name)


async def test_a_paid_boost_is_used_while_it_can_be_paid_for(world):
    await fight(world, {"Thug": THUG}, Caleb="Weapon: Peacemaker\nTalents: Dead Eye")
    assert await choice_of(world, "Caleb") == "Peacemaker, Dead Eye, Thug"
    await set_track(world, "Caleb", Track.METTLE, 0)
    assert await choice_of(world, "Caleb") == "Peacemaker, Thug"


async def test_the_party_goes_by_the_wounds_that_it_has_seen_and_not_by_secret_vitality(world):
    await fight(
        world, {"Ogre": "Pool 4, Defense 8, Vitality 40", "Rat": "Pool 4, Defense 8, Vitality 2"}, Caleb="Weapon: Saber"
    )
    await set_track(world, "Ogre", Track.VITALITY, 37)
    assert await choice_of(world, "Caleb") == "Saber, Ogre"


async def test_the_party_learns_of_armour_only_by_hitting_it(world):
    await fight(world, {"Wall": f"{THUG}, Armor 30", "Thug": THUG}, Caleb="Weapon: Saber")
    assert await choice_of(world, "Caleb") == "Saber, Wall"
    await world.act(GM, attack_actions.attack, "Wall", named="Caleb")
    assert await choice_of(world, "Caleb") == "Saber, Thug"


async def test_nobody_aims_at_a_hidden_fighter(world):
    await fight(world, {}, Caleb="Weapon: Saber")
    await world.act(GM, count.add, "Ashborn", hidden=True)
    assert await choice_of(world, "Caleb") == "Recover"


async def test_an_empty_gun_is_reloaded_and_the_prone_stand_up(world):
    await fight(world, {"Thug": "Pool 4, Defense 8, Vitality 40"}, Caleb="Weapon: Derringer")
    for _ in range(2):
        await world.act(GM, attack_actions.attack, "Thug", named="Caleb")
    assert await choice_of(world, "Caleb") == "Manual Reload"
    await world.act(GM, condition_actions.add, "Prone", "Caleb")
    assert await choice_of(world, "Caleb") == "Stand Up"
    await world.act(GM, condition_actions.add, "Paralyzed", "Caleb")
    assert await choice_of(world, "Caleb") == "Wait"


async def test_healing_waits_for_need_and_psionics_stop_short_of_a_break(world):
    await fight(world, {"Thug": THUG}, Mara="Talents: Knit Flesh, Boil Blood")
    assert await choice_of(world, "Mara") == "Boil Blood, Thug"
    await set_track(world, "Mara", Track.EROSION, 7)
    assert await choice_of(world, "Mara") == "Unarmed, Thug"
    await set_track(world, "Caleb", Track.VITALITY, -1)
    assert await choice_of(world, "Mara") == "Knit Flesh, Caleb"


async def test_a_friend_who_is_about_to_bleed_out_is_stabilized(world):
    await fight(world, {"Thug": THUG})
    await set_track(world, "Caleb", Track.VITALITY, -1)
    assert await choice_of(world, "Mara") == "Stabilize, Caleb"


async def test_homebrew_is_judged_by_its_rules_and_a_condition_is_not_given_twice(world):
    hex_rules = 'rules = [{ on = "use", do = { condition = "Paralyzed", ticks = 15 } }]'
    await brew_in(world, f'["Evil Eye"]\ngist = "A look."\ntempo = 4\n{hex_rules}')
    await fight(world, {"Witch": f"{THUG}\nWeapon: Saber\nTalents: Evil Eye"})
    await world.act(GM, condition_actions.add, "Paralyzed", "Caleb")
    assert await choice_of(world, "Witch") == "Evil Eye, Mara"
    await world.act(GM, condition_actions.add, "Paralyzed", "Mara")
    assert (await choice_of(world, "Witch")).startswith("Saber")


async def test_the_unused_are_named(world):
    await world.act(GM, characters.edit, "Mara", "Talents: Knit Flesh, Mind Link, Memory Hole, Quick Reload")
    unused = await world.look(GM, lambda table: repertoires.unused(table, access.find(table, "Mara")))
    assert sorted(unused) == ["Memory Hole", "Mind Link"]


@pytest.mark.parametrize(
    ("metres", "chosen"),
    [
        (2, "Saber, Thug"),
        (5, "Shift toward 3, Saber, Thug"),
        (14, "Charge toward 12, Saber, Thug"),
        (16, "Sprint toward 14"),
        (40, "Sprint toward 18"),
    ],
)
async def test_a_sword_is_brought_to_arms_length_the_quickest_way(world, metres, chosen):
    """At Speed 6 a Shift is 3 m, a Charge 12 and a Sprint 18."""
    await fight(world, {"Thug": THUG}, metres, Caleb="Weapon: Saber")
    assert await choice_of(world, "Caleb") == chosen


async def test_a_gun_fires_from_where_it_stands_and_one_who_cannot_move_is_stuck(world):
    await fight(world, {"Thug": f"{THUG}, Speed 0\nWeapon: Saber"}, 18, Caleb="Weapon: Peacemaker")
    assert await choice_of(world, "Caleb") == "Peacemaker, Thug"
    assert await choice_of(world, "Thug") == "Recover"


async def test_the_held_break_free_and_their_holder_keeps_hold(world):
    await fight(world, {"Walking Dead": None}, Caleb="IRON 4, Brawl 3")
    await world.act(GM, attack_actions.attack, "Caleb", named="Walking Dead")
    assert await choice_of(world, "Caleb") == "Break Free"
    assert await choice_of(world, "Walking Dead") == "Embrace, Caleb"


async def test_a_foe_calls_for_help_only_while_it_is_outnumbered(world):
    await fight(world, {"Rail Baron Thaddeus Craine": None})
    assert await choice_of(world, "Rail Baron") == "Call Reinforcements"
    await world.act(GM, count.add, "Consortium Enforcer", 2)
    assert "Call" not in await choice_of(world, "Rail Baron")


async def test_an_area_is_used_for_the_enemies_in_it_and_held_back_for_the_friends(world):
    await fight(world, {"Grand Inquisitor Silas Vane": None}, 18)
    assert await choice_of(world, "Grand Inquisitor Silas Vane") == "White Fire"
    await world.act(GM, count.add, "Consortium Enforcer", 4)
    assert "White Fire" not in await choice_of(world, "Grand Inquisitor Silas Vane")
