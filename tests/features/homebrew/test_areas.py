"""A campaign's own areas and auras."""

import pytest

from engine.actions.characters import characters
from engine.actions.homebrew import editing
from engine.actions.rolls import rerolls
from engine.errors import Refusal
from engine.text.homebrew.entries import read_pack
from tests.support.field import Field
from tests.support.world import ANN, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

PACK = """
[Flare]
rank = 1
tempo = 4
rules = [{ on = "use", area = { within = "5 m", catches = "Foes" }, do = { damage = { base = 1, step = 1 } } }]
[Banner]
timing = "passive"
rules = [{ on = "always", aura = { within = "close", catches = "side" }, do = { armor = 2 } }]
"""


@pytest.fixture
async def field(database):
    field = await Field(database).between()
    await field.act(GM, editing.save, read_pack(PACK))
    await field.act(GM, characters.edit, "Ada", "Talents: Flare, Banner")
    return field


async def test_a_push_reaches_those_whom_the_rule_caught_wherever_they_have_gone(field):
    await field.meet({"Ada": 0, "Ben": 1, "Thug": 5})
    cast = await field.use(ANN, "Flare", dice="5432")
    assert ((await field.tracks("Thug"))[0], (await field.tracks("Ben"))[0]) == (7 - 1, 12)
    await field.put("Thug", 40)
    await field.act(ANN, rerolls.push, cast.entry.number, 3, dice="7")
    assert (await field.tracks("Thug"))[0] == 7 - 2


@pytest.mark.parametrize(("place", "left"), [(5, 12 - 2), (6, 12 - 4)])
async def test_an_aura_can_lend_armor(field, place, left):
    await field.meet({"Ada": 0, "Ben": place, "Thug": place})
    await field.struck("Ben")
    assert (await field.tracks("Ben"))[0] == left


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('range = "Nearby"', 'range: a distance is "Point-blank"'),
        ("area = -1", "or 0 to 999 metres"),
        ('area = { within = 5, shape = "con" }', "Did you mean cone"),
        ('rules = [{ on = "enter", do = { strain = 1 } }]', "needs an aura"),
        ('rules = [{ on = "hit", aura = 5, do = { strain = 1 } }]', "an aura goes with these moments"),
        (
            'rules = [{ on = "turn", area = { within = 5, shape = "cone" }, do = { strain = 1 } }]',
            "no target for a cone",
        ),
    ],
)
def test_a_slip_is_refused_by_its_cause(database_url, line, reason):
    with pytest.raises(Refusal, match=reason):
        read_pack(f"[Flare]\n{line}")
