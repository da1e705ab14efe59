"""What waits on you, at the top of your sheet and of the GM's screen."""

from tests.support.fighting import MISS, first_card, line_up

HOUR = 3600


def ago(club, hours=0):
    return f"<t:{int(club.clock.now - hours * HOUR)}:R>"


def above_the_name(sheet):
    return sheet.text.partition("## ")[0]


async def test_a_sheet_opens_with_its_readers_waits_in_any_channel_oldest_first(club):
    assert (await club.ann.sheet()).text.startswith("## Caleb")
    await club.ann.do("character create", name="Zed", sheet="GRIT 2")
    thread = club.thread()
    first = await club.gm.at(thread).do("gm ask", check="lore", who="Zed")
    club.clock.now += 5 * HOUR
    second = await club.gm.do("gm ask", check="stealth", who="Caleb, Mara")
    await club.game.cards.save()
    place = f"https://discord.com/channels/{club.guild.id}"
    assert above_the_name(await club.ann.sheet("Caleb")).splitlines() == [
        "⏳ Waiting on you",
        f"[Lore roll #4](<{place}/{thread.id}/{first.messages[0].id}>): Zed",
        f"-# {ago(club, 5)}",
        f"[Stealth roll #5](<{place}/{club.channel.id}/{second.messages[0].id}>): Caleb",
        f"-# {ago(club)}",
    ]
    await club.ann.press(second, "Roll", "6522")
    (await club.ann.sheet("Caleb")).says("Lore roll").lacks("Stealth roll")
    await club.gm.do("gm undo")
    (await club.ann.sheet("Caleb")).says("Stealth roll")


async def test_no_other_reader_of_a_sheet_is_shown_them(club):
    await club.gm.do("gm ask", check="stealth")
    for sheet in (
        await club.ann.do("sheet", public=True),
        await club.bob.sheet("Caleb"),
        await club.gm.sheet("Caleb"),
        await club.bob.apps("Sheet", club.ann),
    ):
        sheet.lacks("Waiting on", "Catch up")
    own = (await club.ann.apps("Sheet", club.ann)).says("Waiting on you", "Catch up")
    (await club.ann.pick(own, "When attacked: take it")).says("Waiting on you", "Catch up", "Standing answer")


async def test_a_turn_is_as_old_as_its_start_and_a_reaction_as_its_attack(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    club.clock.now += HOUR
    (await club.gm.do("gm screen")).says(f"Bandit's turn\n-# {ago(club, 1)}")
    prompt = first_card(await club.gm.do("attack", target="Caleb"))
    club.clock.now += HOUR
    (await club.ann.sheet()).says("A Reaction", f"Caleb\n-# {ago(club, 1)}")
    await club.ann.press(prompt, "Take it", MISS)
    club.clock.now += 3 * HOUR
    (await club.ann.sheet()).says(f"/{club.channel.id}>): Caleb's turn\n-# {ago(club, 3)}").lacks("A Reaction")
    (await club.bob.sheet()).lacks("Waiting on")


async def test_an_extended_check_is_as_old_as_its_interval(club):
    club.game.roller = lambda dice, sides: [6] * dice
    card = await club.gm.do("gm extended", name="The map", threshold=20, limit=5, check="stealth")
    for hours, person in ((1, club.ann), (2, club.bob), (4, club.ann)):
        club.clock.now += hours * HOUR
        await person.press(card, "Roll")
    (await club.bob.sheet()).says(f"Mara\n-# {ago(club, 4)}")
    club.clock.now += HOUR
    await club.gm.press(card, "End interval")
    club.clock.now += 2 * HOUR
    (await club.bob.sheet()).says(f"Mara\n-# {ago(club, 2)}")


async def test_an_owed_memory_waits_until_it_is_burnt(club):
    await club.gm.do("track", what="erosion", change="+20", character="Caleb")
    club.clock.now += HOUR
    await club.ann.do("track", what="strain", change="+1")
    (await club.ann.sheet()).says("to burn #3", f"Caleb\n-# {ago(club, 1)}")
    (await club.gm.do("gm screen")).says("Waiting on others", "to burn #3")
    await club.gm.do("gm undo", entry=3)
    (await club.ann.sheet()).lacks("to burn")


async def test_the_screen_opens_with_the_gms_own_and_then_the_rest(club):
    (await club.gm.do("gm screen")).lacks("Waiting on")
    await club.gm.do("gm ask", check="lore", who="Mara")
    club.clock.now += HOUR
    await club.ann.roll("stealth", "6422", tn="11")
    await club.gm.do("tension add", dice=6)
    own, others = (await club.gm.do("gm screen")).text.split("Waiting on others")
    assert own.startswith("### GM screen\n⏳ Waiting on you\n[A near miss #4]") and "The Tension Pool #5" in own
    assert "Lore roll" not in own and f"Mara\n-# {ago(club, 1)}" in others
    (await club.ann.sheet()).lacks("Waiting on")


async def test_a_long_list_is_cut_short_and_counted(club):
    for _ in range(8):
        await club.gm.do("gm ask", check="lore", who="Caleb")
    (await club.ann.sheet()).says("Lore roll #7", "… and 3 more, in /show", "Memories").lacks("Lore roll #8")


async def test_with_a_deadline_it_says_when_time_is_up_for_a_player_and_never_for_the_gm(club):
    await club.gm.do("character create", name="Crowe", sheet="Pool 4", npc=True)
    await club.gm.do("gm setup", deadline=24)
    await club.gm.do("gm ask", check="lore", who="Caleb, Crowe")
    club.clock.now += HOUR
    times = f"Caleb\n-# {ago(club, 1)} · ⏰ time is up {ago(club, -23)}"
    (await club.ann.sheet()).says(times)
    own, others = (await club.gm.do("gm screen")).text.split("Waiting on others")
    assert "Crowe" in own and "time is up" not in own and times in others


async def test_a_roll_that_the_bot_made_is_linked_to_the_card_that_can_show_it(club):
    await club.gm.do("gm setup", deadline=24)
    await club.gm.do("gm ask", check="stealth", tn="11", who="Caleb")
    await club.wait(23)
    club.dice.load("8822")
    answer = first_card(await club.wait(1)).says("Time is up for Caleb", "Show if you want to Push or pick a benefit.")
    await club.game.cards.save()
    assert f"/{answer.messages[0].id}>): Caleb" in above_the_name((await club.ann.sheet()).says("A benefit to pick"))
