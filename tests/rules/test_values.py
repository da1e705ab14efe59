"""The quick copy of a frozen value is the one that the standard library would make."""

import dataclasses
import pickle

import pytest
from frozendict import frozendict

from engine.content.book import BOOK
from engine.rules.declaration import Declaration
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute
from engine.text import equipment
from engine.values import fields_of, replace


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


def test_a_field_that_is_not_passed_in_starts_afresh():
    assert replace(BOOK, talents={}).derived is not BOOK.derived
