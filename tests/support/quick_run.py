"""Which tests a run without TEST_EVERYTHING leaves out. The store's own tests all run, on every database."""

import zlib
from collections import defaultdict

FEWEST_CASES_SAMPLED = 4
ONE_CASE_IN = 5
ONE_POSTGRES_COPY_IN = 20
MOST_FROM_A_FILE = 4


def left_out(tests, *, whole_suite):
    tests = [each for each in tests if each.path.parent.name != "store"]
    slow = {each for each in tests if _is_slow(each)}
    copies = {each for each in tests if _is_a_copy_on_postgres(each)}
    spare_copies = {each for each in copies if zlib.crc32(each.nodeid.encode()) % ONE_POSTGRES_COPY_IN}
    spare = slow | spare_copies | set(_spare_cases(each for each in tests if each not in copies))
    return spare | set(_past_a_files_share(each for each in tests if each not in spare)) if whole_suite else spare


def _is_slow(test):
    """Every test in `wire/` starts processes, so those are slow unless they are marked quick."""
    if test.path.parent.name == "wire":
        return not test.get_closest_marker("quick")
    return bool(test.get_closest_marker("slow"))


def _is_a_copy_on_postgres(test):
    """Whether it is on PostgreSQL only because `database_url` repeats each test there."""
    names_its_databases = any("database_url" in mark.args[0] for mark in test.iter_markers("parametrize"))
    return _parameters(test).get("database_url") == "postgres" and not names_its_databases


def _spare_cases(tests):
    """Of a test with many cases that each need a database or a folder, all but a sample. Seeds are set by `effort`."""
    by_function = defaultdict(list)
    for test in tests:
        if _needs_a_disk(test) and "seed" not in _parameters(test):
            by_function[test.function].append(test)
    for cases in by_function.values():
        if len(cases) >= FEWEST_CASES_SAMPLED:
            yield from (case for position, case in enumerate(cases) if position % ONE_CASE_IN)


def _past_a_files_share(tests):
    """Of each file's tests that need a database or a folder, all but a few from across the file."""
    by_file = defaultdict(list)
    for test in filter(_needs_a_disk, tests):
        by_file[test.path].append(test)
    for cases in by_file.values():
        kept = {share * len(cases) // MOST_FROM_A_FILE for share in range(MOST_FROM_A_FILE)}
        yield from (case for position, case in enumerate(cases) if position not in kept)


def _needs_a_disk(test):
    return bool({"tmp_path", "tmp_path_factory"} & set(test.fixturenames))


def _parameters(test):
    return test.callspec.params if hasattr(test, "callspec") else {}
