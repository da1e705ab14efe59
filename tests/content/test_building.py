"""Every way through the builder's cards ends in a legal character."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.answering import render
from bot.features.characters.cards.builder import Typed, builder_card, memories_form, name_form
from bot.features.characters.ids import ShowDraft, SurpriseMe, codes_of, draft_from
from bot.kit.control import read_custom_id
from bot.kit.parts import Menu
from engine.actions.characters import builder_rules
from engine.actions.characters.builder_rules import Draft
from engine.content.beginnings import CALLINGS, ORIGINS, TRAGEDIES
from engine.content.gear import GEAR
from engine.content.talents import TALENTS
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.errors import Refusal
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.starters import starter_remark
from engine.text.gear import equipment
from tests.support.effort import effort
from tests.support.script import is_a_starter
from tests.support.standin import walk

LAST_CAMPAIGN = 2**63 - 1
LONGEST = Typed("n" * 60, dict.fromkeys(Pillar, "m" * 300))
PSIONICS = {"Psy-Slinger", "Mindweaver", "Seer", "Flesh Shaper", "Bastion Soul"}


def dice(chance):
    return lambda count, sides: [chance.randint(1, sides) for _ in range(count)]


def assert_legal(sheet):
    """The book's rules, written apart from the builder's."""
    origin, calling = ORIGINS[sheet.origin], CALLINGS[sheet.calling]
    attributes, skills = Counter({each: sheet.attribute(each) for each in Attribute}), Counter(sheet.skills)
    assert attributes.total() == 10 and max(attributes.values()) <= 4
    assert skills.total() == 11 and max(skills.values()) <= 2
    fixed = [*Attribute, TRAGEDIES[sheet.tragedy].attribute]
    assert any(Counter([*fixed, born, prime]) <= attributes for born in origin.attributes for prime in calling.primes)
    besides_the_origins = [skills - Counter([each]) for each in origin.skills if skills[each]]
    assert any(sum(rest[each] for each in calling.skills) >= 6 for rest in besides_the_origins)

    first, second = (TALENTS[name] for name in sheet.talents)
    assert first.list == sheet.calling and second.list in ("combat", "non-combat")
    assert sheet.talents[first.name] == builder_rules.starting_erosion(sheet) == (1 if sheet.calling in PSIONICS else 0)
    assert len(sheet.gear) == len(calling.kit)
    assert all(len(sheet.gear.keys() & set(choice)) == 1 for choice in calling.kit)
    assert [name for name in sheet.gear if name in WEAPONS_BY_ANY_NAME] == ([sheet.weapon] if sheet.weapon else [])


def taps_on(card):
    """Where each button and option leads, once the card is known to fit Discord's limits."""
    parts = list(walk(render.message(card, LAST_CAMPAIGN)["view"].to_components()))
    ids = [each["custom_id"] for each in parts if "custom_id" in each]
    assert len(parts) <= 40 and len(set(ids)) == len(ids) and max(map(len, ids)) <= 100
    menus = [each for each in card.blocks if isinstance(each, Menu)]
    options = [option for menu in menus for option in menu.options]
    assert all(1 <= len(menu.options) <= 25 for menu in menus)
    assert all(1 <= len(each.value) <= 100 and len(each.description) <= 100 for each in options)
    buttons = [each for each in map(read_custom_id, ids) if isinstance(each, ShowDraft | SurpriseMe)]
    return buttons + [ShowDraft(each.value) for each in options]


@settings(max_examples=effort(quick=15, full=80))
@given(st.integers(), st.sampled_from([0, 0.05]))
def test_every_path_ends_in_a_legal_character(seed, odds_of_a_surprise):
    chance, draft, by_hand = Random(seed), Draft(), None
    while True:
        taps = taps_on(builder_card(LONGEST, draft, by_hand))
        if draft.step is None:
            assert_legal(draft.sheet)
            for form in (name_form, memories_form):
                drawn = form(LONGEST, codes_of(draft.names), len(draft.picks))
                assert len(replace(drawn.control, serial=99_990).custom_id(LAST_CAMPAIGN)) <= 100
            if chance.random() < 0.7:
                return
        else:
            offered = {ShowDraft(codes_of([*draft.names, name])) for name in builder_rules.options(draft)}
            assert len(offered) > 1 and offered <= set(taps)
        if chance.random() >= odds_of_a_surprise:
            taps = [each for each in taps if isinstance(each, ShowDraft)]
        tap = chance.choice(taps)
        draft, by_hand = draft_from(tap.codes), None
        if isinstance(tap, SurpriseMe):
            draft, by_hand = builder_rules.finished_by_dice(draft, dice(chance)), len(draft.picks)


def test_every_surprise_is_legal_and_every_callings_kit_turns_up():
    carried = {name: set() for name in CALLINGS}
    for seed in range(400):
        draft = builder_rules.finished_by_dice(Draft(), dice(Random(seed)))
        sheet = draft.sheet
        assert_legal(sheet)
        assert is_a_starter(sheet) and draft_from(codes_of(draft.names)) == draft
        assert sheet.calling not in PSIONICS or sheet.skill(Skill.CHANNEL)
        assert bool(sheet.weapon) == bool(equipment.in_hand(sheet))
        carried[sheet.calling] |= sheet.gear.keys()
    for name, calling in CALLINGS.items():
        assert carried[name] == {item for choice in calling.kit for item in choice}
        assert carried[name] <= GEAR.keys() | WEAPONS_BY_ANY_NAME.keys()


def test_an_attribute_at_four_is_not_offered_the_freebie():
    picks = ["Dust-Born", "IRON", "Frontier", "The Raid", "Gunhand", "IRON", *["Ballistics", "Brawl", "Ride"] * 2]
    assert builder_rules.options(builder_rules.replay(picks)) == ["GRIT", "QUICK", "SAVVY", "SWAY", "ECHO"]
    with pytest.raises(Refusal, match="can't be picked"):
        builder_rules.replay([*picks, "IRON"])


def test_no_two_names_share_a_code():
    names = {*ORIGINS, *TRAGEDIES, *CALLINGS, *Attribute, *Skill, *TALENTS, *GEAR, *WEAPONS_BY_ANY_NAME}
    assert len({codes_of([name]) for name in names}) == len(names)


def test_a_posted_id_outlives_new_rows_and_stops_at_a_row_that_has_gone(monkeypatch):
    posted = read_custom_id("vl1:1:draft:0qx4CcuXuk1b")
    monkeypatch.setattr(builder_rules, "ORIGINS", {"Sea-Born": ORIGINS["Dust-Born"], **ORIGINS})
    assert draft_from(posted.codes).names == ["Rail-Rider", "QUICK", "Finesse", "The Debt"]
    monkeypatch.setattr(builder_rules, "TRAGEDIES", {name: TRAGEDIES[name] for name in ("The Raid", "The Duel")})
    assert draft_from(posted.codes).names == ["Rail-Rider", "QUICK", "Finesse"]


def test_the_remark_on_a_sheets_points():
    starter = builder_rules.finished_by_dice(Draft(), dice(Random(0))).sheet
    assert starter_remark(starter) == "These points match a starter's."
    assert starter_remark(Sheet({Attribute.IRON: 5}, {Skill.LORE: 2})) == (
        "Not a starter's points: the highest attribute is 5, over 4; skills total 2, not 11."
    )
    assert not is_a_starter(replace(starter, attributes={}))
    assert starter_remark(Sheet(overrides={Figure.POOL: 4})) == ""
