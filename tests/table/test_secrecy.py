"""What a card is given. `tests/play/test_secrets.py` checks what people are shown."""

from dataclasses import dataclass

import pytest

from engine.actions.characters import characters, memories
from engine.actions.effects import track_actions
from engine.actions.overview import log
from engine.errors import BrokenPromise
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.table.secrecy import Stub, for_the_table, redacted_by_field, seen
from tests.support.world import ANN, BOB, GM


@redacted_by_field
@dataclass(frozen=True)
class NewKindOfResult:
    anything: object


@pytest.fixture
async def secretive(world):
    await world.act(GM, characters.create, "Crowe", "IRON 5, Lore 4, Vitality 77, Strain cap 1", npc=True)
    await world.act(GM, track_actions.adjust, Track.STRAIN, "=1", "Crowe")
    await world.act(BOB, memories.write, Pillar.SECRET, "Buried gold")
    return world


async def test_a_new_kind_of_view_is_redacted_field_by_field(secretive):
    def everyone(table):
        return NewKindOfResult({"people": [access.find(table, name) for name in ("Crowe", "Mara")]})

    result = await secretive.look(GM, lambda table: seen(table, everyone(table)))
    crowe, mara = result.by_table.anything["people"]
    assert (crowe.name, hasattr(crowe, "sheet"), mara.memory(Pillar.SECRET).text) == ("Someone", False, "")
    assert "Buried gold" in repr(result.by_actor)


async def test_an_npcs_roll_keeps_its_dice_and_loses_its_ranks_and_tracks(secretive):
    whole = await secretive.roll(GM, "lore", "6655", character="Crowe")
    public = await secretive.look(GM, for_the_table, whole)
    assert public.entry.roll.outcome == whole.entry.roll.outcome and public.character.name == "Crowe"
    for secret in ("Lore 4", "Depleted", "depleted", "vitality=77"):
        assert secret in repr(whole) and secret not in repr(public)


async def test_a_secret_roll_has_no_tn_dice_verdict_or_buttons_for_the_table(secretive):
    whole = await secretive.roll(ANN, "2", "88", secret=True, note="Sneaking")
    public = await secretive.look(GM, for_the_table, whole)
    assert whole.benefits and type(public) is Stub
    assert (public.entry.detail, public.entry.note, public.entry.changes) == (None, "", ())
    with pytest.raises(BrokenPromise):
        _ = (await secretive.look(ANN, seen, whole)).by_table


async def test_the_log_holds_no_memorys_text(secretive):
    assert "Buried gold" in repr(await secretive.look(ANN, log.log))
    assert "Buried gold" not in repr(await secretive.look(ANN, lambda table: seen(table, log.log(table))))
