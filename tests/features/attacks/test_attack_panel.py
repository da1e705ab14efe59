import re

import pytest

from bot.features.attacks.ids import Aim, ChangeAim, TurnAim
from engine.content.talents import TALENTS
from engine.rules.combat.ranges import Band
from engine.rules.sheets.memories import Pillar
from tests.support.presses import tap_again
from tests.support.standin import walk

BANDIT = "Pool 4, Defense 8, Vitality 7, Armor 1, Weapon Peacemaker"
MISS = "433333"


def chosen(panel):
    return [each["label"] for _, part in panel.controls for each in part.get("options", ()) if each.get("default")]


def odds_of(panel):
    return re.search(r"Hit [\d.]+%", panel.text)[0], re.search(r"Expected damage ([\d.]+)", panel.text)[1]


@pytest.fixture
async def armed(club):
    await club.ann.do("character edit", sheet="Weapons: Peacemaker, Derringer, Bowie Knife")
    await club.gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    return club


@pytest.fixture
async def fight(armed):
    """Caleb is up, against two bandits."""
    await armed.gm.do("count start")
    await armed.ann.do("count join", "88222", mods="+10")
    await armed.gm.do("count add", "6533 6533", npc="Bandit", copies=2)
    return armed


async def calebs_turn(club):
    for _ in range(30):
        if "Caleb acts now" in (await club.gm.do("count show")).text:
            return
        await club.gm.do("count act", action="wait")
    raise AssertionError("Caleb's turn never came")


async def test_the_usual_attack_is_two_taps_and_is_made_once(fight):
    ann = fight.ann
    panel = await ann.press(await fight.gm.press(await ann.do("count show"), "Begin"), "Attack")
    assert panel.says("Caleb · Peacemaker 6/6 at Bandit 1", "TN 8", "before armor", "Tempo 4").private
    await fight.restart()
    assert "11 vs TN 8" in (await ann.press(panel, "Roll", "654322")).public_text
    assert not panel.says("Rolled as").controls
    (await tap_again(ann, panel, "Roll")).refuses("done already")


async def test_a_panel_is_refused_once_its_turn_is_over(fight):
    ann = fight.ann
    panel = await ann.press(await ann.sheet(), "Attack")
    await ann.do("count act", action="wait")
    await calebs_turn(fight)
    for label in ("Roll", "More"):
        (await ann.press(panel, label)).refuses("turn of Caleb's is over")


@pytest.mark.slow
async def test_every_choice_reaches_the_roll_and_only_the_free_ones_come_back(fight):
    ann = fight.ann
    await ann.do("character edit", sheet="Talents: Brutal Strike, Signature Weapon, Ghost Bullet")
    panel = (await ann.do("attack")).says("Ghost Bullet").lacks("Brutal Strike")
    for label in ("Bandit 2", "Signature"):
        await ann.pick(panel, label)
    await ann.press(panel, "More")
    for label in ("Far range", "Braced"):
        await ann.pick(panel, label)
    for label in ("Quick Shot", "Called Shot", "1 Bleed", "Desperation"):
        await ann.press(panel, label)
    panel.says("5 dice", "TN 10", "Tempo 6", "Called Shot ✓").lacks("Quick Shot ✓")
    (await ann.press(panel, "Roll", "6532 3")).says("13 vs TN 10", "3 damage to Bandit 2", "far range", "Mettle 1/3")
    await calebs_turn(fight)
    again = (await ann.do("attack")).says("Called Shot", "Braced", "Signature Weapon ✓", "far range").lacks("With ")
    assert chosen(again) == ["Bandit 2", "Peacemaker 5/6"]

    await ann.pick(again, "Bowie Knife")
    again.says("Brutal Strike", "Called Shot").lacks("Braced", "far range", "Ghost Bullet")
    await ann.pick(again, "Brutal Strike")
    (await ann.press(again, "Roll", "65 1 66")).says("3 Brutal Strike", "Mettle 0/3")
    await calebs_turn(fight)
    third = (await ann.do("attack")).says("Brutal Strike (unavailable)", "costs 1 Mettle").lacks("Brutal Strike ✓")
    assert chosen(third)[:2] == ["Bandit 1", "Bowie Knife"]
    await ann.pick(third, "Brutal Strike")
    assert "Roll" not in third.says("Unavailable: Brutal Strike costs 1 Mettle").buttons


async def test_an_empty_gun_is_marked_and_a_drawn_weapon_comes_first(fight):
    ann = fight.ann
    for _ in range(2):
        await ann.do("attack", MISS, target="Bandit 1", weapon="Derringer", range="near")
        await calebs_turn(fight)
    panel = (await ann.do("attack")).says("Derringer 0/2 (empty)", "Reload, or Draw another")
    assert "Roll" not in (await ann.press(panel, "More")).says("Near range").lacks("Far range").buttons
    await ann.press(panel, "Back")
    await ann.pick(panel, "Unarmed")
    assert "Roll" in panel.buttons
    await ann.do("gear equip", item="Bowie Knife")
    await calebs_turn(fight)
    (await ann.do("attack")).says("Caleb · Bowie Knife at Bandit 1")


async def test_nothing_of_one_fight_is_remembered_after_it(fight):
    await fight.ann.do("attack", MISS, target="Bandit 1", weapon="Derringer", mods="darkness")
    await fight.gm.do("count end")
    (await fight.ann.do("attack")).says("Caleb · Derringer", "Pick a target").lacks("Darkness")


async def test_a_psionic_shot(fight):
    ann = fight.ann
    await ann.do("character edit", sheet="Channel 2\nTalents: Ghost Bullet, Seeking Round")
    panel = (await ann.do("attack")).says("for 1 Strain", "Seeking Round (unavailable) Rank 3 needs ECHO 3")
    await ann.pick(panel, "Ghost Bullet")
    (await ann.press(panel, "More")).says("ECHO 2 + Channel 2", "TN 9", "No Focus")
    await ann.pick(panel, "No Focus")
    (await ann.press(panel, "Roll", "65")).says("11 vs TN 9", "Ghost Bullet", "Strain 1/6")
    await calebs_turn(fight)
    (await ann.do("attack")).says("Ballistics 3", "for 0 Strain").lacks("Ghost Bullet ✓", "No Focus")
    (await ann.do("channel", talent="Ghost Bullet", range="far")).refuses("Only a shot at a target")
    (await ann.do("channel", "6533", talent="Ghost Bullet", target="Bandit 2", range="far")).says("11 vs TN 10")


async def test_typed_options_are_kept(fight):
    ann = fight.ann
    typed = {"weapon": "Old *Betsy* (WR 4, Tempo 5)", "mods": "quick shot, +1 luck", "range": "far", "blaze": "scar"}
    panel = await ann.do("attack", bleed=2, **typed)
    await fight.restart()
    await ann.pick(panel, "Bandit 2")
    assert chosen(panel) == ["Bandit 2", "Old *Betsy*"]
    assert chosen(await ann.press(panel, "More")) == ["Far range", "Blaze: Scar"]
    panel.says("Quick Shot ✓", "2 Bleed ✓", "Tempo 4")
    (await ann.press(panel, "Roll", "333333 33")).says("Old *Betsy* at Bandit 2", "luck", "Scar is Sparked")


async def test_bad_options(fight):
    ann = fight.ann
    (await ann.do("attack", weapon="laser")).refuses("no weapon")
    (await ann.do("attack", mods="???")).refuses("modifier")
    (await ann.do("attack", character="Mara")).refuses("another player")
    (await fight.bob.do("attack")).refuses("not in it")
    (await ann.do("attack", target="Bandit 1", weapon="Derringer", range="far")).refuses("reaches Near")
    panel = (await ann.do("attack", weapon="Derringer", range="far")).says("reaches Near")
    assert "Roll" not in panel.buttons
    await ann.pick(panel, "Peacemaker")
    assert "Roll" in panel.says("far range", "TN 10").buttons


async def test_a_weapon_that_is_gone(armed):
    ann = armed.ann
    panel = await ann.do("attack", weapon="Derringer")
    assert "Roll" not in panel.says("Pick a target.").buttons  # the only one known is a friend
    await ann.pick(panel, "Mara")
    await ann.do("gear remove", item="Derringer")
    (await ann.press(panel, "Roll")).refuses("no longer carries")
    await ann.press(panel, "More")
    panel.says("Caleb · Peacemaker at Mara")


async def test_an_npcs_sheet_does_not_move_a_players_odds(fight):
    ann, gm = fight.ann, fight.gm
    await gm.do("count add", "6533", npc="Bandit", hidden=True, copies=1)
    before = odds_of(await ann.do("attack", weapon="knife"))
    await gm.do("character edit", character="Bandit 1", sheet="Armor 3, QUICK 4, Mettle 2")
    await gm.do("character edit", character="Bandit 1", sheet="Defense 8")
    await gm.do("mettle", action="dodge", character="Bandit 1")
    panel = (await ann.do("attack", weapon="knife")).says("before a Reaction").lacks("Dodge", "hidden")
    assert odds_of(panel) == before
    assert len(panel.controls[0][1]["options"]) == 2
    (await gm.do("attack", weapon="knife", character="Caleb")).says("Dodge +4", "hidden")


async def test_against_a_player_armour_and_a_standing_answer_count(armed):
    ann, gm = armed.ann, armed.gm
    bare = odds_of((await gm.do("attack", character="Bandit")).says("at Mara", "before a Reaction").lacks("armor"))
    await armed.bob.do("character edit", sheet="Armor 2")
    panel = await gm.do("attack", character="Bandit")
    assert odds_of(panel)[0] == bare[0] and odds_of(panel)[1] < bare[1]
    assert "how do you meet it" in (await gm.press(panel, "Roll")).public_text
    await ann.pick(await ann.sheet(), "When attacked: always react")
    await gm.do("character create", name="Thug", sheet=BANDIT, npc=True)
    panel = await gm.do("attack", character="Thug")
    await gm.pick(panel, "Caleb")
    panel.says("TN 13").lacks("before a Reaction")
    (await gm.press(panel, "Roll", "6533")).says("11 vs TN 13")


async def test_the_largest_panel_fits_and_reaches_everything(fight):
    ann, gm = fight.ann, fight.gm
    fight.game.roller = lambda count, sides: [5] * count
    for _ in range(3):
        await gm.do("count add", npc="Bandit", copies=9)
    names = [f"Gun {a}{b}" for a in "abcdefghij" for b in "klmnopqrst"][:99]
    gear = ", ".join(f"{name} (WR 1, Tempo 4)" for name in names)
    await ann.do("character edit", sheet=f"Weapons: {gear}\nTalents: Ghost Bullet")
    panel = await ann.do("attack", weapon="WR 2 Tempo 5", mods="+1")
    assert len(list(walk(panel.messages[0].components))) <= 40
    first = {each["label"] for each in panel.controls[0][1]["options"]}
    await ann.press(panel, "Next")
    rest = [each["label"] for each in panel.controls[0][1]["options"]]
    assert len(first | set(rest)) == 29
    await ann.pick(panel, rest[-1])
    while names[-1] not in panel.text:
        await ann.pick(panel, "Others")
    await ann.pick(panel, names[-1])
    assert chosen(panel)[:2] == [rest[-1], names[-1]]
    (await ann.press(panel, "Roll")).says(f"{names[-1]} at {rest[-1]}")


def test_ids_fit():
    shot = max((name for name, each in TALENTS.items() if each.is_a_shot), key=len)
    aim = Aim(999_999, 999_999, 999_999, "f" * 8, Band.POINT_BLANK, shot, 3, True, Pillar.ANCHOR)
    assert max(len(each.custom_id(2**31)) for each in (ChangeAim("target", aim), TurnAim(-1, aim))) <= 100


async def test_carried_weapons_are_suggested_first(armed):
    ann = armed.ann
    await ann.do("gear add", item="Superior Saber")
    offered = await ann.suggestions("attack", "weapon")
    assert [each.split(" (")[0] for each in offered[:4]] == ["Peacemaker", "Derringer", "Bowie Knife", "Superior Saber"]
    assert len(set(offered)) == len(offered) > 20
    assert (await ann.suggestions("attack", "weapon", "sab"))[0] == "Superior Saber"
    assert "Superior Saber" not in await armed.bob.suggestions("attack", "weapon", character="Caleb")
