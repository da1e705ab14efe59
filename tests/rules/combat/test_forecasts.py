from dataclasses import replace
from itertools import product
from statistics import fmean

import pytest

from engine.actions.attacks.panel.forecasts import forecast
from engine.records.purposes import Attack
from engine.records.roll import Roll
from engine.records.talents import Channeling, Shot
from engine.rules.checks import skill_check
from engine.rules.combat.weapons import Weapon
from engine.rules.declaration import Declaration
from engine.rules.editions import EDITIONS
from engine.rules.effects.firing import Fired
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.skills import Skill

GUN = Weapon("Gun", 3, 4)
SHOT = Shot(cast=Channeling(1, False), least_tn=9, tempo=0)
STEADY = (Modifier("", ModifierTrack.ROLL, 6),)


def planned(declaration, armor=0, shot=None, extra=0):
    attack = Attack(target=1, weapon=GUN, armor=armor, shot=shot)
    fired = (Fired(source="Boost", rule={"on": "roll", "do": {"damage": extra}}),)
    return Roll(
        check=skill_check(Skill.BALLISTICS), ranks="", declaration=declaration, fired=fired, purpose=attack, dice=()
    )


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("declared", "attack"),
    [
        ({"pool": 4, "tn": 8}, {}),
        ({"pool": 3, "tn": 9, "unskilled": True}, {"armor": 4}),
        ({"pool": 1, "tn": 11, "bleed": 3}, {"extra": 3, "armor": 2}),
        ({"pool": 3, "tn": 7, "modifiers": STEADY}, {"shot": SHOT}),
        ({"pool": 2, "tn": 13, "blaze": True}, {"shot": SHOT, "armor": 1}),
        ({"pool": 2, "tn": 17}, {}),
    ],
)
def test_the_forecast_is_the_mean_of_every_throw(edition, declared, attack):
    roll = planned(Declaration(edition=edition, **declared), **attack)
    faces = [(face,) for face in range(1, 9)]
    throws = [replace(roll, dice=dice) for dice in product(faces, repeat=roll.declaration.terms.dice)]
    likely = forecast(roll)
    assert likely.damage == pytest.approx(fmean(each.damage for each in throws))
    assert likely.odds.success == pytest.approx(fmean(each.success for each in throws))


def test_exploding_dice_are_followed_to_the_end():
    roll = planned(Declaration(pool=2, tn=14, desperation=True), shot=SHOT, armor=1)
    dice = [(8,) * eights + (last,) for eights in range(10) for last in range(1, 8)]
    expected = sum(replace(roll, dice=(a, b)).damage / 8 ** (len(a) + len(b)) for a, b in product(dice, repeat=2))
    assert forecast(roll).damage == pytest.approx(expected)
