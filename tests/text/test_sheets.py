import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Attribute, Figure, Sheet, Skill
from engine.text.sheet_draft import sheet_text
from engine.text.sheets import parse_sheet
from engine.text.tidy import one_line

CLEAN = parse_sheet("QUICK 3, GRIT 2, Ballistics 3 (Revolvers)").laid_over(Sheet())


def test_the_clean_sheet():
    assert (CLEAN.attribute(Attribute.QUICK), CLEAN.attribute(Attribute.IRON)) == (3, 1)
    assert (CLEAN.skills, CLEAN.specializations) == ({Skill.BALLISTICS: 3}, {Skill.BALLISTICS: "Revolvers"})


@pytest.mark.parametrize("flattened", [False, True])
@pytest.mark.parametrize(
    "typed",
    [
        "Quick: 3\nGrit: 2\nBallistics: 3 (Revolvers)",
        "quick=3; grit=2; ballistics=3 (Revolvers)",
        "QUICK3\nGRIT2\nBallistics3(Revolvers)",
        "- QUICK 3\r\n- GRIT 2\r\n\r\n• Ballistics (Revolvers) 3",
        "**QUICK** 3\n**GRIT:** 2\n* **Ballistics 3** (Revolvers)",
        "QUICK ●●●○○\nGRIT ●●○○○\nBallistics ●●●○ (Revolvers)",
        "# Caleb's sheet\nQUICK 3\nGRIT 2\nBallistics 3 (Revolvers)",
        "Character sheet 2026\nAttributes\nQUICK 3.0\nGRIT 2\nSkills:\nBallistics 3 (Revolvers)",
        "Quick Draw McGraw\nQUICK – 3\nGRIT ２\nBallistics 3 (Revolvers), QUICK 3",
        "Name: Caleb Thorne\nQUICK 3\nScar: Shot, and left for dead\nGRIT 2\nRoot: Home\nBallistics 3 (Revolvers)",
    ],
)
def test_the_same_sheet_however_it_is_written(typed, flattened):
    assert parse_sheet(" ".join(typed.split()) if flattened else typed).laid_over(Sheet()) == CLEAN


def test_free_text_stops_at_the_next_entry_and_not_before():
    draft = parse_sheet("Name: Doc Scar: I lost my grit 2 winters ago, at the mill Secret: my drive: revenge, IRON 2")
    assert draft.name == "Doc" and draft.numbers == {"IRON": 2}
    assert draft.memories == {"Scar": "I lost my grit 2 winters ago, at the mill", "Secret": "my drive: revenge"}


def test_a_stat_block():
    sheet = parse_sheet("Pool 4, Defense 8, Vitality 7, Armor 1, Weapon Peacemaker").laid_over(Sheet())
    assert (sheet.overrides[Figure.POOL], sheet.defense, sheet.vitality, sheet.armor, sheet.weapon) == (
        4,
        8,
        7,
        1,
        "Peacemaker",
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("QUICK 3, QUICK 4", "QUICK is given twice"),
        ("QUICK 9", "QUICK 9"),
        ("QUICK -1", "1 to 5"),
        ("QUICK 2.5", "whole number"),
        ("Sailing 2", "Sailing 2"),
        ("Sailing 2, QUICK 3", "Sailing 2"),
        ("Name: Doc IRON 2 Sailing 2", "Sailing 2"),
        ("Name: Doc, Sailing 2", "Sailing 2"),
        ("IRON 2\nBalistics 3", "Line 2.*Did you mean Ballistics"),
        ("IRON 2\nBallistics", "Line 2"),
        ("IRON 2\nStealth two", "Line 2"),
        ("IRON 2 (strong)", "only a skill"),
        ("Strain 2", "Strain cap"),
        ("Vitality 7/10", "/track"),
        ("Scar: " + "x" * 301, "300"),
        ("IRON 2, GRIT" + "*" * 5000, "can't read"),
        ("hello", "no entries"),
        ("", "empty"),
    ],
)
def test_a_refusal_names_the_entry(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_sheet(typed)


texts = st.text(max_size=40) | st.lists(
    st.sampled_from(["IRON 2", "Root:", '"', ",", " ", "*", "-", "Skills", "x"]), max_size=6
).map("".join)


@given(texts.map(one_line).filter(bool), texts.map(one_line).filter(bool))
def test_a_written_sheet_reads_back(name, memory):
    draft = parse_sheet(sheet_text(name, CLEAN, {Pillar.SCAR: memory}))
    assert (draft.name, draft.laid_over(Sheet()), draft.memories) == (name, CLEAN, {Pillar.SCAR: memory})
