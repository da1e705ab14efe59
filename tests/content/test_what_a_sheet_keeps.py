"""A parsed sheet lasts for many transactions, so what it remembers must neither grow without end nor hold a book."""

import gc
import weakref
from dataclasses import replace

from engine.content.book import BOOK, once_for_each_value
from engine.rules.sheets.sheet import Sheet


class Result:
    pass


@once_for_each_value
def derived(book, sheet, typed):
    return Result()


def test_it_works_a_thing_out_again_for_another_book_and_lets_the_old_one_go():
    sheet, book = Sheet(), replace(BOOK)
    first, old = derived(book, sheet, "a"), weakref.ref(book)
    assert derived(book, sheet, "a") is first
    del book
    gc.collect()
    assert old() is None
    assert derived(replace(BOOK), sheet, "a") is not first


def test_it_forgets_most_of_a_thousand_typed_things():
    sheet = Sheet()
    results = [weakref.ref(derived(BOOK, sheet, typed)) for typed in range(1000)]
    assert 0 < sum(each() is not None for each in results) < 100
