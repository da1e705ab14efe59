"""The choices that the sheet's menu has only at times: treating someone, switching character and building the next."""

import sqlalchemy as sa

from engine import limits
from engine.actions.by_post import inboxes
from engine.actions.characters import characters, sheets
from engine.actions.effects import track_actions
from engine.rules.sheets.tracks import Track
from engine.store import roster
from engine.store.precompiled import Precompiled
from engine.table import access
from engine.table.permissions import ANYONE, query
from tests.support.fighting import line_up, set_vitality
from tests.support.presses import tap_again
from tests.support.script import CALEB
from tests.support.world import ANN, GM

TREAT, SWITCH, BUILD = "Treat someone", "Switch character", "Build a new character"
GOOD, BAD = "87222", "32222"  # by Mara: 15, and 5


def choices(seen):
    return [option["label"] for _, part in seen.controls for option in part.get("options", ())]


async def test_treat_is_there_only_while_someone_can_be_helped(club):
    ann, bob = club.ann, club.bob
    (await bob.sheet()).lacks(TREAT, SWITCH, BUILD)
    await set_vitality(club, "Caleb", 0)
    (await ann.sheet()).lacks(TREAT)
    (await ann.sheet("Mara")).lacks(TREAT)
    sheet = await bob.sheet()
    menu = (await bob.pick(sheet, TREAT)).says("Medicine, TN 11").lacks("Tempo")
    assert menu.private and choices(menu) == ["Caleb: Stabilize", "Caleb: First aid"]
    await club.restart()
    assert "is stable" in (await bob.pick(menu, "Caleb: Stabilize", GOOD)).public_text
    await bob.pick(await bob.pick(sheet, TREAT), "Caleb: First aid", GOOD)
    (await bob.sheet()).lacks(TREAT)
    (await bob.pick(sheet, TREAT)).refuses("Nobody here needs treatment")


async def test_a_second_tap_on_a_patient_rolls_nothing(club):
    await club.ann.do("condition add", name="Broken Bone")
    menu = await club.bob.pick(await club.bob.sheet(), TREAT)
    (await club.bob.pick(menu, "Caleb: Broken Bone", BAD)).says("5 vs TN 13")
    (await tap_again(club.bob, menu, "Caleb: Broken Bone")).refuses("already")


async def test_a_fight_leaves_treatment_to_the_turn_card(club):
    await club.ann.do("condition add", name="Broken Bone")
    before = await club.bob.sheet()
    await line_up(club, ("Caleb", 0), ("Bandit", 9))
    for person in (club.ann, club.bob, club.bob.at(club.guild.create_text_channel("saloon"))):
        (await person.sheet()).lacks(TREAT)
    (await club.bob.pick(before, TREAT)).refuses("Press Join")


async def test_only_an_npc_who_is_here_met_and_seen_to_be_hurt_is_a_patient(club):
    gm = club.gm
    for name, vitality in (("Doc", 1), ("Scratched", 9), ("Absent", 1), ("Zorblax", 1)):
        await gm.do("character create", name=name, npc=True, sheet="Pool 4, Vitality 10")
        await set_vitality(club, name, vitality)
    await gm.do("say", text="Howdy", character="Absent")
    await gm.do("scene start", who="Caleb, Mara, Doc, Scratched")
    await set_vitality(club, "Caleb", 4)
    menu = await club.bob.pick(await club.bob.sheet(), TREAT)
    assert sorted(choices(menu)) == ["Caleb: First aid", "Doc: First aid"]


async def test_switching_among_as_many_characters_as_a_player_may_have(club):
    ann = club.ann
    names = [f"Spare {chr(65 + each)}" for each in range(limits.CHARACTERS_PER_PLAYER - 1)]
    for name in names:
        await ann.do("character create", name=name, sheet=CALEB)
    (await club.bob.sheet()).lacks(SWITCH)
    assert not choices(await club.bob.do("character list"))
    roster_card = await ann.pick(await ann.sheet(), SWITCH)
    assert choices(roster_card) == ["Caleb", *names]
    (await ann.pick(roster_card, "Caleb")).says("## Caleb").lacks("stays active")
    (await ann.sheet()).says("## Caleb")


async def test_a_switch_says_so_when_the_scene_keeps_another_active(club):
    ann = club.ann
    await ann.do("character create", name="Spare", sheet=CALEB)
    await club.gm.do("scene start", who="Caleb")
    (await ann.pick(await ann.pick(await ann.sheet(), SWITCH), "Spare")).says("## Spare", "stays active")
    (await ann.sheet()).says("## Caleb")


async def test_the_dead_lead_to_the_builder_and_are_no_reason_to_switch(club):
    ann = club.ann
    (await club.gm.do("track", what="vitality", change="-30", character="Caleb")).says("Dead")
    form = await ann.pick(await ann.sheet(), BUILD)
    (await ann.fill(form, name="Wren")).says("Wren", "Rail-Rider")
    await ann.do("character create", name="Heir", sheet=CALEB)
    (await ann.sheet()).says("## Heir").lacks(SWITCH, BUILD)


async def test_the_choices_cost_the_sheet_no_statement(world, monkeypatch):
    await world.act(ANN, characters.create, "Spare", CALEB)
    await world.act(GM, track_actions.adjust, Track.VITALITY, "-3", "Mara")
    statements = []

    def counting(run):
        return lambda *args, **options: statements.append(run) or run(*args, **options)

    monkeypatch.setattr(Precompiled, "run", counting(Precompiled.run))
    monkeypatch.setattr(sa.Connection, "execute", counting(sa.Connection.execute))

    @query(ANYONE)
    def character_and_inbox(table):
        access.active(table)
        return inboxes.of_a_player(table, roster.owned_by(table.rows, ANN))

    await world.look(ANN, character_and_inbox)
    without_them = len(statements)
    view = await world.look(ANN, sheets.sheet, None)
    assert view.can_treat and view.can_switch and len(statements) == 2 * without_them > 0
