"""`/lookup`, through the real bot. The figures here are the book's."""

import pytest

from engine.content.book import BOOK, foes_by_any_name
from tests.support.club import raw_text

FIGURES = {
    "Mettle": ["half of SAVVY + GRIT", "1 Mettle buys a Push", "Desperation costs 2", "Chapter 4"],
    "Steps": ["each full 3 points of Margin, up to 4"],
    "Tempo": ["Tempo 3 or less leaves you Exposed", "Chapter 5: The Count"],
    "Strain": ["GRIT + 3"],
    "Erosion": ["ECHO + 5", "From 3: −2 dice on Awareness."],
    "Downed": ["−(IRON + 2)"],
    "Initiative": ["QUICK + Awareness against TN 11", "Tick 2 with a Margin of 7"],
    "Resonance": ["nothing at Rank 1", "2 Strain at Rank 3", "Ruling: A failed cast"],
    "Dead Eye": ["Combat Talent", "1 Mettle", "+2 damage", "4 XP, and needs Ballistics 2", "Chapter 7"],
    "Knit Flesh": ["Flesh Shaper Talent", "Rank 1 · 1 Strain · TN 9"],
    "Frontier Hospitality": ["Persuasion 2 and either Frontier 2 or Medicine 1"],
    "Surface Read": ["Left to the GM"],
    "Suppressed": ["−2 dice on every roll", "ended by Recover"],
    "Broken Bone": ["Medicine at TN 13", "Left to the GM"],
    "Dragoon": ["WR 4 · Tempo 5 · 6 rounds · 180 Scrip", "Far (TN +2)", "Breaker: Ignores 1 Armor", "Chapter 3"],
    "Ironbrand Hardsuit": ["Armour", "Armor 3", "Defense −1", "Hardened", "1500 Scrip"],
    "Volatile": ["Weapon quality", "1d3", "Fumble"],
    "Bleed": ["Condition", "1 damage a turn", "Weapon quality", "Ruling: It is a Critical's benefit"],
    "Collapse": ["Rupture", "4 in a town", "2d6 damage"],
    "Medical Kit": ["5 uses · 50 Scrip", "+2 to the roll on Medicine"],
    "Rope": ["10 Scrip"],
    "Aim": ["Tempo 2", "+2, then +3, then +4", "leaves you Exposed"],
    "Recover": ["Tempo 6", "It ends Suppressed"],
    "First Aid": ["TN 11 to heal 1", "It ends Bleed"],
    "Flanking": ["Modifier", "TN −2"],
    "Tiny": ["TN +4", "does not stack with Massive"],
    "Stealth": ["Skill", "rolled with QUICK"],
    "Seer": ["Calling", "starts with Glimpse and 1 Erosion"],
}
TYPED = {
    "  METTLE ": "Mettle",
    "mettel": "Mettle",
    "ticks": "Tick",
    "memories": "Memory",
    "count": "The Count",
    "hp": "Vitality",
    "sabre": "Saber",
    "pitch black": "Total Darkness",
    "duelist’s instinct": "Duelist's Instinct",
    "fan ham": "Fan the Hammer",
    "what is tempo?": "Tempo",
    "Hard Cover (TN +4)": "Hard Cover",
}
BY_EDITION = {
    "Blaze": ("add 2 dice", "keep 3 dice"),
    "Ember": ("regain 1 Mettle", "regain 2 Mettle"),
    "Dim Light": ("−2 to the roll", "−1 to the roll"),
    "Vital Strike": ("ignores Armor", "1 more damage"),
    "Fumble": ("together with most of your dice showing 1 or 2.", "or else most of your dice showing 1."),
    "Critical": ("on a success", "Margin of 9 or more"),
    "Pool": ("4 dice at most", "5 dice at most"),
    "Contest": ("the defender", "started it"),
}


async def test_each_kind_of_entry_gives_its_figures_in_private(empty_club):
    for name, phrases in FIGURES.items():
        seen = await empty_club.ann.do("lookup", name=name)
        assert seen.says(f"### {name}\n", *phrases).private
        assert "](<https://veil-and-lead.pages.dev>)" in raw_text(seen.messages[0])


async def test_a_name_is_found_as_people_type_it(empty_club):
    for typed, name in TYPED.items():
        (await empty_club.ann.do("lookup", name=typed)).says(f"### {name}\n")


async def test_figures_are_those_of_the_campaigns_edition(empty_club):
    for position, edition in enumerate(("full", "short")):
        await empty_club.gm.do("gm setup", edition=edition)
        for name, phrases in BY_EDITION.items():
            (await empty_club.ann.do("lookup", name=name)).says(phrases[position]).lacks(phrases[1 - position])


async def test_part_of_several_names_offers_them(empty_club):
    offer = (await empty_club.ann.do("lookup", name="rounds")).says("“rounds” fits", "Salt Rounds", "Tracer Rounds")
    assert (await empty_club.ann.pick(offer, "Salt Rounds")).says("### Salt Rounds", "60 Scrip").private


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("zzyzx", "no entry called “zzyzx”"), ("\u200b", "Type part of"), ("(*[", "no entry"), ("x" * 500, "120")],
)
async def test_bad_names_are_refused(empty_club, typed, reason):
    (await empty_club.ann.do("lookup", name=typed)).refuses(reason)


async def test_suggestions_start_with_what_a_newcomer_meets(empty_club):
    suggested = empty_club.ann.suggestions
    assert (await suggested("lookup", "name"))[:3] == ["Mettle", "Steps", "Tempo"]
    assert (await suggested("lookup", "name", "dead e"))[0] == "Dead Eye"
    assert "Peacemaker" in await suggested("lookup", "name", "peecemaker")


async def test_the_table_is_shown_an_entry_even_after_a_restart(club):
    seen = await club.ann.do("lookup", name="Push")
    await club.restart()
    shown = await club.ann.press(seen, "Show the table")
    assert "### Push" in shown.public_text
    assert not shown.says("Shown by @ann").buttons

    followed = await club.bob.pick(shown, "Breach")
    assert followed.says("### Breach", "at least 12").private
    assert "### Push" in shown.public_text


async def test_a_gm_gets_a_foes_figures_and_no_way_to_show_them(empty_club):
    assert "Consortium Enforcer" in await empty_club.gm.suggestions("lookup", "name", "enfor")
    seen = await empty_club.gm.do("lookup", name="consortium enforcer")
    seen.says("Foe (Minion)", "Pool 4 · Defense 8 · Vitality 7 · Armor 1", "Billy Club (WR 2, Tempo 3)", "Chapter 10")
    assert seen.private and not seen.buttons


async def test_no_foe_reaches_a_player_by_its_name_a_slip_or_a_suggestion(empty_club):
    ann = empty_club.ann
    for typed in ("Ashborn", "ashbor", "ashburn", "consortium", "hollow m", "Fen-Wraith", "wraith", ""):
        answer = (await ann.do("lookup", name=typed or "Rupture")).text.replace(f"“{typed}”", "")
        told = "\n".join([answer, *await ann.suggestions("lookup", "name", typed)])
        assert [name for name in foes_by_any_name(BOOK) if name in told] == []
    foe, nothing = [(await ann.do("lookup", name=name)).text.replace(name, "") for name in ("Threadripper", "Qqqq")]
    assert foe == nothing
