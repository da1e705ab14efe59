"""A card stays in its channel for good, so every button, menu and form that 0.1.0 posted must keep working.

`0.1.0-controls/` is a game that 0.1.0 played up to a moment when all of them were waiting to be used. Never change
it. The phrases below may follow a card's new wording, but not a new meaning.
"""

import json
from pathlib import Path

import pytest

from tests.support.old_cards import CONTROLS, open_old_server


class Shows:
    """The phrases that prove a control did the right thing to the right subject, given these dice."""

    def __init__(self, *phrases, dice="", lacks=(), private=False):
        self.phrases, self.dice, self.lacks, self.private = phrases, dice, lacks, private


OUTCOMES = {
    # A roll's card
    "again": Shows("Pru", "13 − 2 Darkness = 11 vs TN 11", dice="7654"),
    "pushes": Shows("Push #43", private=True),
    "push": Shows("Pru Pushes 3 → 7", dice="7"),
    "steel": Shows("Stella Steels", dice="765"),
    "benefit vital": Shows("Benny takes Vital Strike"),
    "benefit surge": Shows("Benny takes Adrenaline Surge"),
    "benefit quality": Shows("Benny takes Weapon quality"),
    "benefit narrative": Shows("Benny takes Narrative advantage"),
    "benefit step": Shows("Shorty takes", "+2 Steps"),
    "offers": Shows("Success at a cost for #51", private=True),
    "offer": Shows("Nell is offered success at a cost: Time"),
    "answer yes": Shows("Otis accepts the cost", "Strain 1/6"),
    "answer no": Shows("Otis keeps the failure"),
    "burns": Shows("Bruno must burn a Memory", private=True),
    "burn": Shows("Bruno", "Root is burnt"),
    # Secret rolls
    "view": Shows("Silas", "13 vs TN 13", private=True),
    "reveal": Shows("is revealed: Silas"),
    "unveil": Shows("Zeke", "14 vs TN 13"),
    # The roll panel, which stood at Gus, Stealth, TN 11, 2 Bleed and a Blaze, with a modifier and a note
    "panel check": Shows("Gus · QUICK 3 + Ballistics 3", "−2 on the sum · TN 11"),
    "panel check2": Shows("Gus · SWAY 1 + Persuasion 0", "Bleed +2"),
    "panel tn": Shows("Gus · QUICK 3 + Stealth 1", "on the sum · TN 16"),
    "panel blaze": Shows("Gus · QUICK 3 + Stealth 1", "Blaze +2"),
    "panel bleed": Shows("Gus", "Bleed +3", "Desperation: off"),
    "panel desperation": Shows("Gus", "Bleed +2, Desperation"),
    "panel no character": Shows("3 dice · TN 13"),
    "go": Shows("Gus", "Bleed +2, Desperation", "Darkness = 12 vs TN 11", "Drive is", "Quiet `now`", dice="765432 76"),
    "go secret": Shows("Gus rolls in secret", lacks=["Desperation"], dice="765432 76"),
    "go no character": Shows("3 dice", "13 vs TN 13", dice="765"),
    # Cards that ask for rolls
    "roll request": Shows("Doc · SAVVY 2 + Medicine 2", "13 vs TN 10", dice="7654"),
    "roll contest": Shows("Ida", "Tess wins by 2", dice="7654"),
    "roll extended": Shows("Ezra · QUICK 2 + Finesse 2", "Progress 1/3", dice="7654"),
    "for": Shows("Wade · QUICK 3 + Finesse 0", "11 vs TN 12", dice="7654"),
    "options": Shows("Roll for Ezra"),
    "options pick": Shows("Roll for Ida", "Medicine"),
    "rollform own character": Shows(
        "Ida · QUICK 2", "Bleed +2, Desperation", "Darkness = 12 vs TN 12", "Drive is Sparked", dice="765432 76"
    ),
    "rollform chosen character": Shows("Wade · QUICK 3 + Finesse 0", "Bleed +1", dice="7654 3"),
    "rollform chosen check": Shows("Ida · SAVVY 3 + Medicine 2", "Progress 1/9", dice="76543"),
    "interval": Shows("The lock", "Interval 3/5"),
    "close": Shows("The lock", "closed"),
    # Attacks
    "react dodge": Shows("at Gus", "Dodge +3", dice="7654"),
    "react parry": Shows("at Gus", "Parry +2", dice="7654"),
    "react dive": Shows("at Wade", "Dive +2", dice="7654"),
    "react none": Shows("at Gus", "13 vs TN 11", dice="7654"),
    "calloff": Shows("Crowe attacks Gus", "no longer waiting"),
    "intercept": Shows("Doc steps in", "Ezra · Vitality 9/9"),
    "interceptor": Shows("Tess steps in", "Ezra · Vitality 9/9"),
    # The Count, where it is Caleb's turn, and both Mara and Yancy are bleeding out
    "join": Shows("Tick 4 · Doc", dice="765"),
    "act": Shows("Tick 5 · Caleb", "Aim +2"),
    "act stabilize": Shows("Yancy is stable", dice="877"),
    "targets": Shows("Caleb · Peacemaker", "Bandit", private=True),
    "attack": Shows("Caleb", "4 damage to Bandit", dice="765432"),
    # The Tension Pool
    "pool": Shows("Rupture", "A chill takes hold", dice="165432"),
    "pool town": Shows("Rupture", "Paranoia", dice="165432"),
    "shiver": Shows("Caleb · now Shiver"),
    # Characters
    "sheet pc": Shows("Jo is saved", "IRON 4"),
    "sheet pc with a colon": Shows("Hale: M.D. is saved", "Medicine 3"),
    "sheet npc": Shows("Marshal", "NPC", "Pool 5", private=True),
    "sheet edit": Shows("Wade", "QUICK 3 → 4"),
    "sheet from retry": Shows("Hale: M.D. is saved", "Ride 3"),
    "retry pc": Shows("Sailing 2\nScar: a `tick`"),
    "retry npc": Shows("Whistling 2"),
    "retry edit": Shows("Juggling 2"),
    "delete": Shows("Wade is deleted"),
    "cancel": Shows("Nothing changed"),
    # Forms that opened while the database was slow, so their ids hold no campaign and no character's number
    "rollform opened blind": Shows("Ida · SAVVY 3 + Insight 2", "Progress 1/9", dice="76543"),
    "sheet edit by name": Shows("Tess", "SWAY 1 → 3"),
    "sheet edit unnamed": Shows("Doc", "IRON 3 → 5"),
    # Pages
    "help": Shows("/character ", "2 of"),
    "topic": Shows("What is stored"),
    "roster": Shows("Zeke", "2 of 2", lacks=["Caleb"]),
    "party": Shows("Wade", "2 of 2", lacks=["Bruno"]),
    "log older": Shows("#70 Caleb", lacks=["#71"]),
    "log newer": Shows("#63 Tess", lacks=["#62"]),
    "log pool": Shows("Omen 6", lacks=["Omen 7", "Mile"]),
    "log character": Shows("Tess", "Mile 4", lacks=["Mile 5", "Omen"]),
    # Files and deletion
    "import pc": Shows("Wade", "QUICK 3 → 5", lacks=["NPC"]),
    "import npc": Shows("Zeke · NPC · IRON 5", "Undertaker · NPC", private=True),
    "restore": Shows("Restored 1 character"),
    "erase": Shows("erased the campaign"),
    "forget here": Shows("You are forgotten"),
    "forget everywhere": Shows("You are forgotten"),
}


@pytest.fixture
async def server(tmp_path):
    async with open_old_server(tmp_path) as opened:
        yield opened


def form_text(form):
    """A form's title, what is typed in it already, and what its menus offer."""
    fields = [label["component"] for label in form["components"]]
    offered = [option["label"] for field in fields for option in field.get("options", ())]
    return "\n".join([form["title"], *(field.get("value") or "" for field in fields), *offered])


def test_every_verb_is_recorded_and_every_record_is_replayed():
    promised = json.loads((Path(__file__).parent / "0.1.0" / "surface.json").read_text())["verbs"]
    assert {control["id"].split(":")[2] for control in CONTROLS.values()} == set(promised)
    assert OUTCOMES.keys() == CONTROLS.keys()


@pytest.mark.parametrize("name", OUTCOMES)
async def test_the_control_still_works(server, name):
    expected = OUTCOMES[name]
    seen = await server.use(name, expected.dice)
    text = form_text(seen.result.modal) if seen.result.modal else seen.text
    for phrase in ("⚠️", *expected.lacks):
        assert phrase not in text
    for phrase in expected.phrases:
        assert phrase in text
    assert seen.private or not expected.private
    assert not server.club.dice.faces, "scripted dice were left unrolled"


async def test_the_panel_blazes_the_memory_that_was_picked(server):
    panel = await server.use("panel blaze")
    (await server.people["ann"].press(panel, "Roll", "765432 76")).says("Scar is Sparked")


@pytest.mark.parametrize(
    ("name", "phrases"),
    [("retry pc", ["Hale: M.D. is saved"]), ("retry npc", ["Marshal", "NPC"]), ("retry edit", ["Wade", "IRON 2 → 4"])],
    ids=["pc", "npc", "edit"],
)
async def test_a_reopened_form_saves_the_sheet_it_was_for(server, name, phrases):
    form = await server.use(name)
    (await server.people[CONTROLS[name]["by"]].fill(form, sheet="IRON 4")).says(*phrases)


@pytest.mark.parametrize(("name", "twin_stays"), [("forget here", True), ("forget everywhere", False)])
async def test_forgetting_reaches_as_far_as_was_asked(server, name, twin_stays):
    await server.use(name)
    (await server.people["gm"].do("character list")).says("Mara").lacks("Caleb")
    assert ("Twin" in (await server.elsewhere("ann").do("character list")).text) == twin_stays


async def test_its_campaign_is_the_default_and_keeps_its_buttons_beside_a_new_one(server):
    gm = server.people["gm"]
    (await gm.do("campaign list")).says("Main · played here · every channel")
    (await gm.do("gm setup")).says("Gritty: off")
    (await gm.do("campaign create", name="Salt")).says("A new campaign")
    (await gm.do("gm setup")).says("Gritty: on")
    (await gm.do("character list")).lacks("Pru")
    (await server.use("again", "7654")).says("Pru", "vs TN 11")
