"""Morale, Intimidate and Rally, with the book's figures. A stat block rolls its Pool, and keeps the best two dice."""

import pytest

from engine.actions.attacks import attack_actions, intercepts
from engine.actions.effects import condition_actions
from engine.actions.fights import count, joining, morale, morale_actions, named_actions, placing
from engine.actions.foes import encounter_actions, encounter_lists
from engine.actions.rolls import rerolls
from engine.actions.turns import fights
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from engine.rehearsal.stage import Stage, Understudy
from engine.rules.sheets.tracks import Track
from tests.support.duel import Duel
from tests.support.fighting import line_up, set_vitality
from tests.support.world import ANN, BOB, GM

RAIDER = "Dust Vulture Raider"  # Pool 4, Vitality 7, and no trait


class Standoff(Duel):
    """Ada acts on Tick 0 and Ben on Tick 1, before any foe."""

    async def against(self, *foes, **talents):
        await self.between(**talents)
        roller, self.game.roller = self.game.roller, lambda dice, sides: [6] * dice
        await self.act(GM, count.start)
        for name, tick in (("Ada", 0), ("Ben", 1)):
            await self.act(GM, count.add, name)
            await self.act(GM, placing.move, name, tick)
        for foe in foes:
            name, options = (foe, {}) if isinstance(foe, str) else foe
            await self.act(GM, count.add, name, **options)
        self.game.roller = roller
        await self.act(GM, count.begin)
        return self

    async def check(self, tn, face, **options):
        """Every die shows this face."""
        roller, self.game.roller = self.game.roller, lambda dice, sides: [face] * dice
        view = await self.act(GM, morale_actions.check, tn and str(tn), **options)
        self.game.roller = roller
        return view.entry

    async def due(self):
        owed = await self.look(GM, lambda table: morale.due(fights.require_fight(table)))
        return owed and owed.tn

    async def order(self):
        return [each.name for each in (await self.look(ANN, count.show)).order]


@pytest.fixture
def fight(database):
    return Standoff(database)


@pytest.mark.parametrize(
    ("tn", "left"),
    [(8, []), (9, ["Shaken"]), (11, ["Shaken"]), (12, ["Broken"]), (14, ["Broken"]), (15, ["Routed"])],
)
async def test_the_margin_says_who_is_shaken_broken_or_routed(fight, tn, left):
    await fight.against(RAIDER)
    await fight.check(tn, 4)
    is_out = left in (["Broken"], ["Routed"])
    assert await fight.conditions(RAIDER) == left
    assert (RAIDER not in await fight.order(), (await fight.look(ANN, count.show)).side_down) == (
        is_out,
        "foes" if is_out else None,
    )


@pytest.mark.parametrize(
    ("foe", "trait", "bonus"),
    [
        ("Consortium Rail-Guard", "Disciplined", 2),
        ("Circle Guardian", "Disciplined", 2),
        ("Ironbrand Contractor", "Professional", 2),  # Its +2 against fear is not added too.
        ("Ironbrand Shock-Trooper", "Professional", 2),
        ("Consortium Psi-Hunter", "Professional", 2),
        ("Vulture Sand-Rider", "Aggressive", -1),
        ("Circle Initiate", "Fragile Nerves", -2),
        ("Redeemer Inquisitor", "Fanatic", 4),
        ("Khan Draven Ash-Blood", "Fanatic", 4),
    ],
)
async def test_a_trait_adds_to_the_roll(fight, foe, trait, bonus):
    await fight.against(foe)
    roll = (await fight.check(11, 5)).roll
    assert roll.outcome.final_sum == 10 + bonus and trait in [each.name for each in roll.declaration.modifiers]


@pytest.mark.parametrize(("talents", "total"), [([], 10), (["Glimpse"], 14)])
async def test_an_acolyte_is_a_fanatic_only_against_psionics(fight, talents, total):
    await fight.against("Redeemer Acolyte", ben=talents)
    roll = (await fight.check(11, 5)).roll
    assert (roll.outcome.final_sum, "Witch-Hater" in roll.purpose.nerves[0].traits) == (total, bool(talents))


@pytest.mark.parametrize(
    ("foe", "why"),
    [
        ("Redeemer Purifier", "Fearless"),
        ("Grand Inquisitor Silas Vane", "Fearless"),
        ("Captain Beulah Stetzell", "Fearless"),
        ("Rail Baron Thaddeus Craine", "Fearless"),
        ("Clockwork Hound", "Mindless"),
        ("Hollow Man", None),
    ],
)
async def test_the_fearless_the_mindless_and_the_veil_born_never_check(fight, foe, why):
    await fight.against(foe)
    assert why is None or why in (await fight.sheet(foe)).sheet.talents
    await fight.set(foe, "vitality", 1)
    assert await fight.due() is None
    with pytest.raises(Refusal, match="No foe in sight checks"):
        await fight.check(15, 2)
    await fight.act(GM, count.add, RAIDER, dice="6666")
    await fight.check(15, 2)
    assert (await fight.conditions(foe), await fight.conditions(RAIDER)) == ([], ["Routed"])


async def test_an_enforcer_quits_at_half_and_a_fix_brings_it_back(fight):
    await fight.against(foe := "Consortium Enforcer")
    assert "Hired Muscle" in (await fight.sheet(foe)).sheet.talents
    hit = await fight.act(ANN, attack_actions.attack, foe, dice="862")  # 3 + 2 Steps − 1 leaves 3 of 7.
    assert (await fight.conditions(foe), await fight.order()) == (["Broken"], ["Ben", "Ada"])
    await fight.act(GM, fixing.fix, hit.entry.number, "11")
    assert (await fight.conditions(foe), foe in await fight.order()) == ([], True)


async def test_one_roll_serves_a_mixed_side_and_follows_a_fix_an_undo_and_a_redo(fight):
    await fight.against("Consortium Rail-Guard", RAIDER, "Circle Initiate", (RAIDER, {"hidden": True}))
    everyone = ("Consortium Rail-Guard", RAIDER, "Circle Initiate", f"{RAIDER} (hidden 1)")

    async def states():
        return [await fight.conditions(each) for each in everyone]

    entry = await fight.check(12, 5)  # 12, 10 and 8
    assert await states() == [[], ["Shaken"], ["Broken"], []]
    await fight.act(GM, fixing.fix, entry.number, "15")
    assert await states() == [["Shaken"], ["Broken"], ["Routed"], []]
    undone = await fight.act(GM, undoing.undo, entry.number)
    assert await states() == [[], [], [], []]
    await fight.act(GM, undoing.redo, undone.report.entry.number)
    assert await states() == [["Shaken"], ["Broken"], ["Routed"], []]
    assert (await fight.check(9, 8)).roll.declaration.terms.tn == 9 + 2  # An ally has fled.


async def test_each_trigger_comes_once(fight):
    await fight.against((RAIDER, {"copies": 4}), "Vulture Mirage-Weaver", ("Ashborn", {"copies": 5, "hidden": True}))
    await fight.set(f"{RAIDER} 1", "vitality", 2)
    assert await fight.due() is None
    for name, vitality, tn in (
        (f"{RAIDER} 1", 1, 9),
        (f"{RAIDER} 1", 0, None),
        ("Vulture Mirage-Weaver", 0, 11),
        (f"{RAIDER} 2", 0, 13),
        (f"{RAIDER} 3", 0, None),
    ):
        await fight.set(name, "vitality", vitality)
        assert await fight.due() == tn
        if tn:
            assert (await fight.check(None, 7)).roll.declaration.terms.tn == tn
            assert await fight.due() is None
    await fight.act(GM, undoing.undo)
    await fight.act(GM, undoing.undo)
    assert await fight.due() == 13


async def test_a_horde_counts_by_its_members(fight):
    await fight.against((RAIDER, {"horde": 8}))
    for size, tn in ((5, None), (4, 11)):
        await fight.set(f"{RAIDER} Horde", "vitality", size)
        assert await fight.due() == tn


async def test_a_check_takes_no_turn_and_leaves_a_hit_open_to_intercept(fight):
    await fight.against(RAIDER)
    hit = await fight.act(GM, attack_actions.attack, "Ada", weapon="Serrated Knife", named=RAIDER, dice="6533")
    before = await fight.fighter(RAIDER)
    await fight.check(9, 6)
    assert await fight.fighter(RAIDER) == before
    await fight.act(BOB, intercepts.intercept, hit.entry.number)
    assert (await fight.tracks("Ada"))[0] == 12


async def test_it_is_rolled_on_a_stage_with_no_database(fight):
    await fight.between()
    await fight.act(GM, encounter_actions.save, "Dunes", f"2 {RAIDER}")
    matchup = await fight.look(GM, encounter_lists.matchup, "Dunes")
    first, second = (Understudy(**vars(each)) for each in matchup.foes)
    table = Stage(matchup.campaign, [first, second], lambda dice, sides: [3] * dice)
    staged = fights.open_here(table)
    for each in (first, second):
        joining.roll_initiative(staged, each, None)
    count.begin(table, staged.board.number)
    assert morale.due(staged) is None
    table.ledger.shift(first, Track.VITALITY, -7)
    morale.roll_due(staged, morale.due(staged))  # 6 against TN 11
    assert ([each.name for each in second.conditions], morale.due(staged)) == (["Broken"], None)


# Ada has no Force, so she rolls IRON 3 and one more die, and drops the highest.
@pytest.mark.parametrize(
    ("foe", "dice", "tn", "left"),
    [
        (RAIDER, "8542" + "6522", 9, []),
        (RAIDER, "8542" + "5522", 9, ["Shaken"]),
        (RAIDER, "8542" + "2222", 9, ["Routed"]),
        (RAIDER, "8442" + "2222", 9, []),
        (RAIDER, "8882" + "8822", 9, ["Broken"]),
        ("Ironbrand Contractor", "8652" + "44222", 11, ["Shaken"]),  # "Hard to Cow", and 8 + 2 against TN 11
        ("Vulture Mirage-Weaver", "8552" + "222222", 11, []),  # ECHO 3
        ("Redeemer Acolyte", "8882", 9, []),
        ("Hollow Man", "8882", 9, []),
    ],
)
async def test_intimidate_forces_a_check_at_two_more(fight, foe, dice, tn, left):
    await fight.against(foe)
    roll = (await fight.act(ANN, named_actions.act, "Intimidate", dice=dice)).entry.roll
    assert (roll.declaration.terms.tn, await fight.conditions(foe), (await fight.fighter()).tick) == (tn, left, 4)
    assert ("Hard to Cow" in [each.name for each in roll.declaration.modifiers]) == (foe == "Ironbrand Contractor")


async def test_a_push_makes_an_intimidate_work_with_the_check_already_thrown(fight):
    await fight.against(RAIDER)
    with pytest.raises(Refusal, match="for an NPC in sight"):
        await fight.act(ANN, named_actions.act, "Intimidate", target="Ben")
    failed = await fight.act(ANN, named_actions.act, "Intimidate", dice="8442" + "3322")
    await fight.act(ANN, rerolls.push, failed.entry.number, 3, dice="6")
    assert await fight.conditions(RAIDER) == ["Broken"]


@pytest.mark.parametrize(("dice", "left"), [("552222", None), ("652222", []), ("882222", ["Rallied"])])
async def test_a_rally_restores_the_shaken_and_the_broken_but_not_the_routed(fight, dice, left):
    await fight.against((RAIDER, {"copies": 3}), leader := "Vulture Mirage-Weaver")
    with pytest.raises(Refusal, match="in need of a Rally"):
        await fight.act(GM, named_actions.act, "Rally", leader)
    states = ("Shaken", "Broken", "Routed")
    for number, state in enumerate(states, 1):
        await fight.act(GM, condition_actions.add, state, f"{RAIDER} {number}")
    await fight.act(GM, named_actions.act, "Rally", leader, dice=dice)
    after = [await fight.conditions(f"{RAIDER} {number}") for number in (1, 2, 3)]
    assert after == ([[each] for each in states] if left is None else [left, left, ["Routed"]])
    assert (f"{RAIDER} 2" in await fight.order()) == (left is not None)


async def test_whoever_flees_lets_go_and_comes_fresh_to_the_next_fight(fight):
    await fight.against("Thug")
    await fight.act(GM, named_actions.act, "Grapple", "Ada", target="Thug", dice="7766")
    await fight.check(15, 2)
    assert (await fight.conditions("Ada"), await fight.conditions("Thug")) == ([], ["Routed"])
    await fight.act(GM, count.end)
    await fight.line_up(Thug=0)
    assert await fight.order() == ["Thug"]


async def test_the_aura_of_one_who_has_fled_is_off(fight):
    await fight.against(khan := "Khan Draven Ash-Blood", RAIDER)
    await fight.act(GM, attack_actions.attack, "Ada", weapon="Serrated Knife", named=RAIDER, dice="32222")
    await fight.check(15, 2, who=khan)
    missed = await fight.act(GM, attack_actions.attack, "Ada", weapon="Serrated Knife", named=RAIDER, dice="3222")
    assert len(missed.entry.roll.dice) == 4


async def test_the_gm_is_offered_it_once_in_private_and_the_table_sees_no_sign(club):
    card = await line_up(club, ("Caleb", 0), ("Crowe", 1), ("Jessup", 2), ("Mara", 9))
    await set_vitality(club, "Crowe", 3)
    before = card.text
    offer = await club.gm.do("track", what="vitality", change="=1", character="Crowe")
    assert offer.says("A morale check is due", "a quarter of their Vitality: Crowe").private and card.text == before
    (await club.gm.do("gm screen")).says("A morale check is due")
    (await club.ann.do("count morale")).refuses("Only a GM")
    menu = await club.ann.pick(card, "Intimidate…")
    (await club.ann.pick(menu, "Jessup", "322" + "2222")).says("Intimidates Jessup").lacks("Morale", "Routed")
    (await club.gm.do("count act", action="aim")).lacks("A morale check is due")
    (await club.ann.pick(card, "GM: morale…")).refuses("Only a GM")
    again = await club.gm.pick(card, "GM: morale…")
    rolled = await club.gm.press(offer, "Losing · TN 9", "3222")
    rolled.says("Morale", "One roll for 2", "Broken, and out until rallied: Crowe, Jessup")
    (await club.gm.press(again, "Let it pass")).refuses("settled since")
    card.says("Every foe is down or has fled", "Out of the fight: Crowe (Broken), Jessup (Broken)")
    await club.gm.press(card, "End")
    card.says("is over", "has fled", "Jessup · Broken")


async def test_a_check_can_be_passed_up_or_called_for(club):
    await line_up(club, ("Caleb", 0), ("Crowe", 1), ("Jessup", 2))
    offer = await club.gm.do("track", what="vitality", change="=0", character="Crowe")
    assert (await club.gm.press(offer.says("Half of the foes"), "Let it pass")).private
    (await club.gm.do("count morale")).says("No check is due")
    (await club.gm.do("count morale", who="Caleb")).refuses("checks no morale")
    (await club.gm.do("count morale", "6622", tn="13")).says("Shaken, at −2 dice: Jessup")
