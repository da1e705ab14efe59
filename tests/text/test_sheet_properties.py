from dataclasses import replace

from frozendict import frozendict
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import limits
from engine.errors import Refusal
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.gear.equipment import armor_of, defense_of, outfitted
from engine.text.sheet_draft import sheet_text
from engine.text.sheet_syntax.fields import ROW_OF, TRACKS
from engine.text.sheets import parse_sheet
from tests.support.effort import effort
from tests.support.sheet_texts import PRIVATE, free_texts, sheets, typed_sheets


def figures(sheet):
    derived = sheet.mettle, sheet.strain_cap, sheet.erosion_cap, sheet.vitality, sheet.speed
    return *derived, defense_of(sheet), armor_of(sheet), sheet.overrides.get(Figure.POOL)


def read_back(name, sheet, memories):
    draft = parse_sheet(sheet_text(name, sheet, memories))
    return draft.name, draft.laid_over(Sheet()), draft.memories


@settings(max_examples=effort(quick=30, full=300))
@given(free_texts(limits.NAME), sheets(), st.dictionaries(st.sampled_from(Pillar), free_texts(limits.NOTE)))
def test_a_written_sheet_reads_back(name, sheet, memories):
    read_name, read, read_memories = read_back(name, sheet, memories)
    assert (read_name, read_memories) == (name, memories)
    assert replace(read, overrides=sheet.overrides) == sheet
    # A figure that equals its formula is no longer fixed, and reads the same.
    assert read.overrides.items() <= sheet.overrides.items() and figures(read) == figures(sheet)


@given(
    free_texts(limits.NOTES),
    st.fixed_dictionaries({track: st.integers(1, ROW_OF[label].allowed[-1]) for label, track in TRACKS.items()}),
)
def test_notes_and_tracks_read_back(notes, tracks):
    draft = parse_sheet(sheet_text("Jo", Sheet(), {}, notes=notes, tracks=tracks))
    assert (draft.notes, draft.tracks) == (notes, tracks)


def test_the_longest_sheet_reads_back():
    short, memories = '"' * limits.NAME, dict.fromkeys(Pillar, '"' * limits.NOTE)
    ranks = frozendict.fromkeys(Attribute, 5), frozendict.fromkeys(Skill, 4)
    sheet = Sheet(*ranks, frozendict.fromkeys(Skill, short))
    names = [f"{number:03}{short[3:]}" for number in range(limits.ITEMS)]
    talents, gear = frozendict.fromkeys(names[: limits.TALENTS], 5), frozendict.fromkeys(names, limits.ITEM_COUNT)
    sheet = outfitted(replace(sheet, origin=short, tragedy=short, calling=short, talents=talents), gear, short)
    assert parse_sheet(sheet_text(short, sheet, memories, notes='"' * limits.NOTES)).notes == '"' * limits.NOTES
    assert read_back(short, sheet, memories) == (short, sheet, memories)


@settings(max_examples=effort(quick=100, full=1000))
@given(typed_sheets())
def test_every_word_of_a_memory_is_kept_private_or_the_sheet_is_refused(typed):
    try:
        draft = parse_sheet(typed)
    except Refusal:
        return
    assert PRIVATE not in f"{draft.name} {draft.laid_over(Sheet())}".lower()
    assert " ".join([*draft.memories.values(), draft.notes or ""]).lower().count(PRIVATE) == typed.lower().count(
        PRIVATE
    )
