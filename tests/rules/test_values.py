"""The quick copy of a frozen value is the one that the standard library would make."""

import dataclasses
import pickle

import pytest
from frozendict import frozendict

from engine.actions.effects import gear_sources
from engine.content.book import BOOK
from engine.rules.declaration import Declaration
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute
from engine.text.gear import equipment
from engine.text.gear.weapons import parse_weapon
from engine.values import fields_of, quickly_made, replace


def test_a_copy_forgets_what_the_original_had_worked_out():
    declared = Declaration(pool=6)
    assert declared.terms.dice == 6
    copy = replace(declared, pool=3)
    assert (copy.terms.dice, declared.terms.dice, copy) == (3, 6, dataclasses.replace(declared, pool=3))


def test_a_changed_sheet_is_read_afresh():
    sheet = equipment.outfitted(Sheet(), {"Duster": 1}, "Saber")
    assert (equipment.armor_of(sheet), equipment.held_item(sheet), sheet.vitality) == (1, "Saber", 9)
    bare = replace(sheet, items=frozendict(), held=None, attributes=frozendict({Attribute.IRON: 3}))
    assert (equipment.armor_of(bare), equipment.held_item(bare), bare.vitality) == (0, "", 11)
    assert vars(pickle.loads(pickle.dumps(sheet))) == fields_of(sheet) != vars(sheet)


@pytest.mark.parametrize("name", ["dice", "terms"])
def test_only_a_field_can_be_changed(name):
    declared = Declaration(pool=6)
    assert declared.terms
    with pytest.raises(TypeError):
        replace(declared, **{name: 3})


def test_a_quickly_made_value_takes_its_fields_as_any_dataclass_does():
    @quickly_made
    @dataclasses.dataclass(frozen=True)
    class Posse:
        boss: str
        size: int = 2
        hands: list = dataclasses.field(default_factory=list)
        hidden: bool = dataclasses.field(default=False, kw_only=True)

    assert fields_of(Posse("Kid")) == {"boss": "Kid", "size": 2, "hands": [], "hidden": False}
    assert dataclasses.astuple(Posse("Kid", 3, ["Mara"], hidden=True)) == ("Kid", 3, ["Mara"], True)
    assert Posse("Kid").hands is not Posse("Kid").hands
    with pytest.raises(TypeError):
        Posse("Kid", 3, [], True)
    with pytest.raises(dataclasses.FrozenInstanceError):
        Posse("Kid").size = 3


def test_what_is_kept_for_one_book_serves_no_other_and_is_not_pickled():
    saber = parse_weapon("Saber")
    assert [each.name for each in gear_sources.of_a_weapon(BOOK, saber)] == ["Saber", "Parry"]
    assert [each.name for each in gear_sources.of_a_weapon(replace(BOOK, weapons={}), saber)] == ["Parry"]
    assert len(pickle.dumps(saber)) < 1000


def test_a_field_that_is_not_passed_in_starts_afresh():
    assert replace(BOOK, talents={}).derived is not BOOK.derived
