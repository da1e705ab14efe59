import pytest


async def test_a_whole_roll_on_one_line(club):
    card = await club.ann.roll("ballistics aim 2 tn 15 # the *lantern* @everyone", "765432")
    card.says("QUICK 3 + Ballistics 3", "13 + 3 Aim = 16 vs TN 15", "> the *lantern* @everyone")
    (await club.gm.roll("6d8kh2 -1 vs 11", "765432")).says("13 − 1 = 12 vs TN 11")
    (await club.ann.roll("revolvers +2 lucky charm", "765432")).says("13 + 1 Specialization + 2 lucky charm = 16")
    (await club.bob.roll("willpower", "7654", tn="17+", mods="+2 aim")).says("ECHO 3 + Focus 1", "= 15 vs TN 17")


async def test_stakes_on_the_line_are_paid_for(club):
    (await club.ann.roll("stealth 1 bleed desperation", "76543")).says("Bleed +1", "Desperation")
    (await club.ann.sheet()).says("Mettle 1/3")


@pytest.mark.parametrize(
    ("check", "options", "cause"),
    [
        ("ballistics hard", {"tn": "13"}, "the tn option has 13"),
        ("ballistics 2 bleed", {"bleed": 1}, "the bleed option has 1"),
        ("ballistics # one", {"note": "two"}, "the note option"),
        ("ballistics +2", {"mods": "+2"}, "the mods option has +2"),
        ("ballistics aim 2", {"mods": "aim"}, "the mods option has Aim (+2)"),
        ("ballistics # " + "x" * 301, {}, "300 characters"),
        ("3+3", {}, "a pool of 6"),
        ("2d6", {}, "/dice"),
        ("QUICK 4 + Ballistics 3", {}, "QUICK 3, not 4"),
    ],
)
async def test_a_doubtful_roll_is_a_private_question_and_costs_nothing(club, check, options, cause):
    (await club.ann.roll(check, desperation=True, **options)).refuses(cause)
    (await club.ann.sheet()).says("Mettle 3/3")


async def test_the_line_and_the_options_add_up_where_they_agree(club):
    card = await club.ann.roll("ballistics aim hard", "765432", tn="15", mods="aim, +1", note="the lantern")
    card.says("13 + 2 Aim + 1 = 16 vs TN 15", "the lantern")


async def test_again_keeps_the_note(club):
    first = await club.ann.roll("2 +1 luck # the lantern", "76")
    (await club.ann.press(first, "Again", "54")).says("the lantern", "9 + 1 luck")


async def test_autocomplete_shows_the_reading_and_it_reads_back(club):
    (label,) = await club.ann.suggestions("roll", "check", "revolvers aim 2 -1 die hard 1 bleed # the lantern")
    assert label == "Ballistics (6 dice), Specialization (+1), Aim (+3), −1 die, TN 15, 1 Bleed # the lantern"
    assert await club.ann.suggestions("odds", "check", label) == [label]
    (await club.ann.roll(label, "765432")).says("= 17 vs TN 15", "Bleed +1", "the lantern")


async def test_autocomplete_finishes_a_line_and_never_drops_part_of_it(club):
    endings = ["6 dice, +2, TN 15", "6 dice, +2, Hard Cover (TN +4)"]
    assert await club.ann.suggestions("roll", "check", "6d8+2, ha") == endings
    assert await club.ann.suggestions("roll", "check", "quick hard") == [
        "QUICK (4 dice, unskilled), TN 15",
        "QUICK (4 dice, unskilled), Hard Cover (TN +4)",
    ]
    assert await club.ann.suggestions("roll", "check", "ballistics 15") == []
    long = "ballistics aim # " + "x" * 80
    assert await club.ann.suggestions("roll", "check", long) == [long]
    assert await club.ann.suggestions("roll", "check", long + "x" * 10) == []


async def test_the_longest_labels_fit_a_card(club):
    labels = [f"+1 {letter * 60}" for letter in "bcfgjklmnqvwxyz"]
    check, mods = "2 " + ", ".join(labels[:10]), ", ".join(label.replace("+", "-") for label in labels)
    (await club.ann.roll(check, "76", mods=mods, note="*" * 300)).says("b" * 60, "z" * 60)


async def test_fists_are_unarmed(club):
    (await club.ann.do("attack", target="Mara", weapon="fists")).says("Unarmed", "Dodge")
    assert await club.ann.suggestions("attack", "weapon", "fists") == ["Unarmed (WR 1, Tempo 3)"]
