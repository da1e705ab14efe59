"""`make test` takes a sample of the long walks and seeds. With TEST_EVERYTHING set, as in CI, it takes them all."""

import os

EVERYTHING = bool(os.environ.get("TEST_EVERYTHING"))


def effort(*, quick, full):
    return full if EVERYTHING else quick


def sample(items, *, every):
    """Every so many of the items, or all of them."""
    return list(items)[:: effort(quick=every, full=1)]
