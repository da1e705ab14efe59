import pytest

from engine.rules.combat.budgets import Budget


@pytest.mark.parametrize(
    ("points", "party", "verdict"),
    [
        (3, 4, "Below Easy"),
        (4, 4, "Easy"),
        (7, 4, "Easy to Standard"),
        (10, 4, "Standard"),
        (16, 4, "Hard"),
        (17, 4, "Hard to Deadly"),
        (99, 4, "Deadly"),
        (6, 3, "Standard"),
        (10, 5, "Standard"),
        (13, 5, "Standard to Hard"),
    ],
)
def test_the_bands_grow_with_the_party(points, party, verdict):
    assert Budget(points, party).verdict == verdict
