from tests.support.club import Seen


def side_of(contest, name):
    """The same card, with only that side's buttons."""

    class Side(Seen):
        @property
        def controls(self):
            return [each for each in contest.controls if each[1]["custom_id"].split(":")[3] == str(name)]

    return Side(contest.club, None, contest.messages)


async def test_a_contest_is_one_message(club):
    contest = await club.ann.do("contest", "8822 65", opponent="2", check="stealth")
    assert len(contest.messages) == 1
    contest.says("Caleb wins by 5", "[8]  [8]  2  2", "[6]  [5]", "Critical", "Pick one benefit")
    await club.restart()
    await club.ann.press(contest, "Narrative")
    assert contest.says("Caleb wins by 5", "Benefit: Narrative advantage").buttons == []


async def test_a_late_answer_joins_the_card_and_each_side_keeps_its_buttons(club):
    ann, bob = club.ann, club.bob
    contest = await ann.do("contest", "77", opponent="Mara", check="2", against="focus")
    contest = Seen(club, None, contest.messages[:1])
    await club.restart()
    before = len(club.messages(club.channel))
    await bob.press(contest, "Roll", "5432")
    assert len(club.messages(club.channel)) == before
    contest.says("Caleb wins by 5", "[7]  [7]", "[5]  [4]")
    calebs, maras = side_of(contest, 4), side_of(contest, 5)
    assert (calebs.buttons, maras.buttons) == (
        ["Push: reroll a die · 1 Mettle"],
        ["Push: reroll a die · 1 Mettle", "Steel: reroll all · 1 Mettle"],
    )
    (await ann.press(maras, "Steel")).refuses("another player")
    (await bob.press(maras, "Steel", "8732")).says("Mara wins by 1")
    contest.says("Mara wins by 1", "[7]  [7]", "Steeled")
    await ann.roll("2", "55")
    assert (calebs.buttons, maras.buttons) == ([], ["Push: reroll a die · 1 Mettle"])
    (await ann.do("show", entry=5)).says("Mara wins by 1", "[7]  [7]")
    (await club.gm.apps("Undo", contest)).says("Undid #3", "2 rolls")


async def test_a_gm_answers_for_an_absent_player_on_the_same_card(club):
    contest = await club.ann.do("contest", "77", opponent="Mara", check="2", against="2")
    assert (await club.gm.pick(await club.gm.press(contest, "Roll"), "Mara", "55")).private
    contest.says("Caleb wins by 4", "by the GM")


async def test_a_secret_contest(club):
    gm, ann = club.gm, club.ann
    (await ann.do("contest", opponent="Mara", kind="stealth", secret=True)).refuses("Only a GM")
    await gm.do("character create", name="Zorblax", sheet="Pool 3", npc=True)
    own = await club.bob.roll("2", "55")
    options = {"opponent": "Mara", "kind": "deception", "character": "Zorblax", "secret": True}
    contest = await gm.do("contest", "765 21111", **options)
    assert contest.says("Zorblax wins by 10", "Fumble").private and contest.buttons == ["Reveal", "Close"]
    await club.tension("0/6")
    assert (await gm.do("gm fix", entry=contest.number, tn="12")).private
    for command in ("log", "party", "show", "character list"):
        (await ann.do(command)).lacks("Zorblax", "Deception", "Insight")
    (await ann.do("show", entry=6)).refuses("no card")
    await club.restart()
    (await gm.do("gm screen")).says("Deception to reveal #5")
    shown = await gm.press(await gm.do("show", entry=5), "Reveal")
    (card,) = shown.public
    card = Seen(club, None, [card]).says("Zorblax wins by 10", "vs TN 12", "Tension 1/6").lacks("Pool 3")
    assert "Push: reroll a die · 1 Mettle" in own.buttons
    await club.bob.pick(await club.bob.press(side_of(card, 7), "Push"), "1", "8")
    card.says("Zorblax wins by 3")
    await club.tension("0/6")
