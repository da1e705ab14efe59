"""Attacks in a fight with a line. The figures are from Chapters 4 and 5."""

from engine.actions.attacks import attack_actions
from engine.actions.fights import placing
from engine.records.campaign import Actor
from tests.support.fighting import BANDIT, first_card

FOURS = "4" * 12


async def street(club, *places):
    """Start a fight on a line. Each fighter is given as a name, a Tick and a place, and takes what comes."""
    gm, roller = club.gm, club.game.roller
    actor = Actor(guild_id=club.guild.id, user_id=gm.id, manages_server=True, channel_id=club.channel.id)
    await gm.do("count start", distance=20)
    club.game.roller = lambda dice, sides: [6] * dice
    for name, tick, metres in places:
        if name in ("Caleb", "Mara"):
            await gm.do("character edit", character=name, sheet="Weapons: Peacemaker, Saber, Coach Gun")
            await club.game.act(actor, lambda table, name=name: attack_actions.set_stance(table, "take it", name))
        else:
            await gm.do("character create", name=name, sheet=f"{BANDIT}, Mettle 1", npc=True)
        await gm.do("count add", npc=name, mods="+5")
        await gm.do("count move", character=name, tick=tick)
        await club.game.act(actor, lambda table, name=name, metres=metres: placing.place(table, name, metres))
    club.game.roller = roller
    await gm.press(club.count, "Begin")
    return club.count


async def test_the_range_is_worked_out_and_only_a_gm_overrules_it(club):
    await street(club, ("Caleb", 0, 0), ("Bandit", 19, 21))
    (await club.ann.do("attack", target="Bandit", range="near")).refuses("21 m away, which is Far")
    (await club.ann.do("attack", target="Bandit", weapon="Saber")).refuses("21 m away, and Saber reaches 2 m", "closer")
    panel = (await club.ann.press(club.count, "Attack")).says("21 m", "far range").lacks("Near range")
    (await club.ann.press(panel, "Roll", FOURS[:6])).says("far range", "vs TN 10")
    (await club.gm.do("attack", FOURS[:6], target="Bandit", character="Caleb", range="near")).says("vs TN 8")
    (await club.ann.press(club.count, "Again", FOURS[:6])).says("vs TN 10")


async def test_an_enemy_at_arms_length_engages_a_shooter_and_may_strike_for_a_mettle(club):
    card = await street(club, ("Caleb", 0, 0), ("Bandit", 19, 2), ("Thug", 19, 3))
    (await club.ann.do("attack", FOURS[:4], target="Thug")).says("Engaged")
    assert [each for each in card.buttons if each.startswith("Free")] == ["Free Attack: Bandit · 1 Mettle"]
    (await club.ann.press(card, "Free Attack")).refuses()
    (await club.gm.press(card, "Free Attack", "7622")).says("Free Attack", "damage")
    card.says("Tick 19 · Bandit").lacks("Free Attack")
    (await club.gm.do("attack", target="Caleb", character="Bandit", weapon="Unarmed", mods="Free Attack")).refuses(
        "no opening"
    )
    await club.ann.do("attack", FOURS[:4], target="Thug")
    (await club.gm.press(card, "Free Attack")).refuses("Mettle")


async def test_an_opening_closes_when_someone_else_acts(club):
    card = await street(club, ("Bandit", 0, 2), ("Mara", 1, -10), ("Caleb", 19, 0))
    await club.gm.do("attack", "32", target="Mara")
    card.says("Free Attack: Caleb")
    await club.bob.do("count act", action="aim")
    card.lacks("Free Attack")


async def test_the_fallen_and_the_hidden_engage_nobody(club):
    await street(club, ("Caleb", 0, 0), ("Bandit", 19, 1), ("Thug", 19, 10))
    await club.gm.do("track", what="vitality", change="=0", character="Bandit")
    await club.gm.do("count add", FOURS[:5], npc="Ashborn", hidden=True)
    await club.gm.do("count move", character="Ashborn (hidden 1)", tick=19)
    actor = Actor(guild_id=club.guild.id, user_id=club.gm.id, manages_server=True, channel_id=club.channel.id)
    await club.game.act(actor, lambda table: placing.place(table, "Ashborn (hidden 1)", 1))
    (await club.ann.do("attack", FOURS[:6], target="Thug")).lacks("Engaged", "Free Attack")


async def test_allies_on_both_sides_flank(club):
    await street(club, ("Caleb", 0, 0), ("Mara", 19, 4), ("Bandit", 19, 2), ("Thug", 19, -1))
    (await club.ann.do("attack", FOURS[:4], target="Bandit", weapon="Saber")).says("Flanking", "vs TN 6")
    (await club.ann.do("attack", FOURS[:4], target="Thug")).lacks("Flanking").says("vs TN 8")
    (await club.ann.do("attack", FOURS[:4], target="Bandit", mods="without Flanking")).says("vs TN 8")


async def test_a_near_miss_into_melee_may_hit_the_ally_and_a_push_takes_that_back(club):
    await street(club, ("Caleb", 0, 0), ("Mara", 19, 9), ("Bandit", 19, 10))
    shot = first_card(await club.ann.do("attack", "4322" + "3", target="Bandit"))
    shot.says("Firing into Melee", "Stray die [3]", "3 damage to Mara")
    (await club.bob.sheet()).says("Vitality 6/9")
    await club.gm.do("gm fix", entry=shot.number, mods="+1")
    shot.says("3 damage to Bandit").lacks("Stray")
    (await club.bob.sheet()).says("Vitality 9/9")


async def test_which_misses_stray(club):
    await street(club, ("Caleb", 0, 0), ("Mara", 19, 9), ("Bandit", 19, 10))
    (await club.ann.do("attack", "4322" + "4", target="Bandit")).says("Stray die [4]: no ally is hit")
    (await club.ann.do("attack", "2222" + "1", target="Bandit")).lacks("Stray")
    (await club.ann.do("attack", "43" + "1", target="Bandit", mods="Called Shot")).lacks("Stray")
    (await club.ann.do("attack", "2222" + "4", target="Bandit", weapon="Coach Gun")).says("4 damage to Mara")


async def test_an_ally_intercepts_from_within_two_metres(club):
    await street(club, ("Bandit", 0, 10), ("Caleb", 19, 0), ("Mara", 19, -3))
    hit = first_card(await club.gm.do("attack", "7622", target="Caleb"))
    (await club.bob.press(hit, "Intercept")).refuses("more than 2 m")
    question = await club.gm.pick(await club.gm.press(hit, "Intercept"), "Mara")
    await club.gm.press(question.asks("too far"), "Intercept anyway")
    hit.says("to Mara, who Intercepts")
