"""Who may do what. The tables here are written apart from the declarations, so that a change to one shows."""

import ast
import importlib
import inspect
import pkgutil
from dataclasses import replace
from typing import NamedTuple

import pytest
import pytest_asyncio

from bot import features
from engine.actions.advancement import advancing, awards, prospects
from engine.actions.attacks import attack_actions, intercepts, mettle, modifier_suggestions, weapon_suggestions
from engine.actions.attacks.panel import attack_panel
from engine.actions.attacks.panel.drafts import Draft, code_of
from engine.actions.by_post import speaking
from engine.actions.campaign import campaign_data, campaigns, exports, setup, tension
from engine.actions.characters import builder, character_files, characters, memories, portraits, sheets
from engine.actions.chronicle import chronicles
from engine.actions.effects import condition_actions, condition_suggestions, track_actions, track_suggestions
from engine.actions.fights import (
    count,
    holding,
    morale_actions,
    move_panel,
    named_actions,
    placing,
    treatment_actions,
    turn_menus,
)
from engine.actions.fights.move_panel import Heading
from engine.actions.foes import encounter_actions, npcs
from engine.actions.foes import encounter_lists as encounter_queries
from engine.actions.gear import belongings, gear, item_use
from engine.actions.group_rolls import answering, contests, extended, requests, reveals
from engine.actions.homebrew import editing, explaining, shelf
from engine.actions.journal import pictures, playing, reading, writing
from engine.actions.lookup import searching
from engine.actions.overview import catch_up, closing, live_cards, log, party, recap, screen, standing
from engine.actions.rolls import (
    answer_offers,
    benefits,
    check_suggestions,
    offers,
    panels,
    plain_rolls,
    previews,
    pushes,
    rerolls,
    roll_actions,
    saved_rolls,
    stats,
)
from engine.actions.rolls.declaring import RollInput
from engine.actions.scenes import casts, rests, scene_actions
from engine.actions.tactics import foe_play, order_actions
from engine.actions.talents import answer_actions, applying, channeling, foe_answers, talent_actions
from engine.actions.talents import talent_lists as talent_queries
from engine.actions.turns import name_suggestions
from engine.actions.undo import fixing, undoing, unsaying
from engine.actions.why import explaining as why
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.files.campaign import CampaignFile
from engine.files.characters import CharacterFile, read_characters
from engine.records.orders import Order, OrderKind
from engine.rules.consequences import Price
from engine.rules.editions import Benefit
from engine.rules.sheets.advancement import Downtime
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.tracks import Track
from engine.store.connect import connect
from engine.table.permissions import ANYONE, OWNER
from engine.table.permissions import GM as GMS
from engine.text.checks import parse_check
from engine.text.homebrew.entries import read_pack
from tests.support.declared import EVERYTHING, Call, name_of
from tests.support.pictures import PORTRAITS
from tests.support.world import ANN, BOB, GM, World

pytestmark = pytest.mark.asyncio(loop_scope="module")

DEPUTY, GUEST, GM_ROLE = 103, 104, 55  # a GM by role alone, and a player with no character
CALEB, THUG = 1, 3
POSTED = 900  # the message that shows a case's first entry
SETTINGS, FIRST, SECOND = 4, 5, 6


class Server(World):
    """Ann plays Caleb and Bob plays Mara. The Thug is an NPC whom nobody has met."""

    face = 5  # of every die

    def actor(self, user):
        return replace(super().actor(user), role_ids=frozenset([GM_ROLE] if user == DEPUTY else []))

    async def prepared(self, steps):
        self.game.roller = lambda dice, sides: [self.face] * dice
        await self.seated()
        await self.act(GM, characters.create, "Thug", "Pool 4, Vitality 20", npc=True)
        await self.act(GM, setup.setup, GM_ROLE)
        await self.after(steps)
        campaign = await self.look(GM, lambda table: table.campaign.id)
        self.game.cards.note(self.guild, campaign, FIRST, 7, POSTED, first=True)
        await self.game.cards.save()
        return self

    async def after(self, steps):
        for step in steps:
            self.face = step.face
            await step.call.make(self, step.user)
        self.face = Server.face

    async def refuses(self, user, call, words):
        before = await self.look(GM, exports.export)
        with pytest.raises(Refusal, match=words):
            await call.make(self, user)
        assert await self.look(GM, exports.export) == before


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    database = await connect(f"sqlite:///{tmp_path_factory.mktemp('permissions') / 'game.db'}")
    yield database
    await database.close()


class Step(NamedTuple):
    user: int
    call: Call
    face: int


def by(user, function, *args, face=Server.face, **options):
    return (Step(user, Call(function, *args, **options), face),)


def sheet_file(name):
    return read_characters("party.csv", f"Name,IRON\n{name},4\n".encode())


FOCUS = RollInput(check="focus", tn="11", character="Caleb")
SECRET_FOCUS = replace(FOCUS, secret=True)
NPC_FILE = CharacterFile([replace(each, npc=True) for each in sheet_file("Wren").characters])
EMPTY_CAMPAIGN = CampaignFile(
    guild_id=1,
    edition="full",
    gm_role_id=None,
    tension=0,
    tension_generation=0,
    last_entry=0,
    last_character=0,
    characters=[],
    seats={},
    boards=[],
)
ATTEMPT = answering.Attempt(FIRST, character=CALEB)

NEAR_MISS = by(ANN, roll_actions.roll, FOCUS)
CRITICAL = by(ANN, roll_actions.roll, replace(FOCUS, check="stealth"), face=8)
OFFERED = NEAR_MISS + by(GM, offers.offer, FIRST, Price.TIME)
SECRET = by(ANN, roll_actions.roll, SECRET_FOCUS)
SHEETLESS = by(GUEST, roll_actions.roll, RollInput(check="2"))
BARE_POOL = by(ANN, contests.start, FOCUS, "3")  # the card, Caleb's roll, then the pool's
TENSE = by(GM, tension.add, 1)
RUPTURE = TENSE + by(GM, tension.roll, face=1)
SPENT = by(GM, track_actions.adjust, Track.METTLE, "-1", "Caleb")
OWING = by(GM, track_actions.adjust, Track.EROSION, "+7", "Caleb")
BURNT = by(GM, memories.burn, Pillar.SCAR, "Caleb", tapping=["Confirm"])
SUPPRESSED = by(GM, condition_actions.add, "Suppressed", "Caleb")
ASKED = by(GM, requests.ask, "stealth", who="Caleb")
DIGGING = by(GM, extended.start, "Dig", 3, 3, check="labor")
COUNT = by(GM, count.start)
ARMED = by(GM, characters.edit, "Caleb", "Weapon: Saber")
ON_A_LINE = by(GM, count.start, 20) + by(ANN, count.join, face=7) + by(GM, count.add, "Thug", face=3)
TO_MOVE = ON_A_LINE + by(GM, placing.put, "Caleb", 0, 12)
SHOT_AT_CLOSE_QUARTERS = (
    ON_A_LINE
    + by(GM, placing.place, "Thug", 1)
    + by(ANN, attack_actions.set_stance, "take it")
    + by(GM, attack_actions.attack, "Caleb", weapon="Peacemaker", named="Thug", face=2)
)
FIGHTING = COUNT + by(ANN, count.join, face=7) + by(GM, count.add, "Thug", face=3) + by(GM, placing.move, "Caleb", 0)
LURKING = COUNT + by(GM, count.add, "Thug", hidden=True)
A_FOE_IS_UP = FIGHTING + by(GM, placing.move, "Thug", 1) + by(ANN, named_actions.act, "Interact")
LEFT_ON = A_FOE_IS_UP + by(GM, foe_play.leave_on, None, on=True)
HAS_ATTACKED = FIGHTING + by(ANN, attack_actions.attack, "Thug")
SEEN_TO_FAIL = by(GM, characters.edit, "Thug", "Talents: Future Echo") + HAS_ATTACKED
ATTACKING = by(ANN, attack_actions.attack, "Mara", weapon="Saber")
ATTACKED = by(GM, attack_actions.attack, "Caleb", weapon="Saber", named="Thug")
MARA_HIT = by(GM, track_actions.adjust, Track.METTLE, "=0", "Mara") + by(
    GM, attack_actions.attack, "Mara", weapon="Saber", named="Thug", face=7
)
THUG_IS_KNOWN = by(GM, roll_actions.roll, RollInput(check="2", character="Thug"))
HOLLOW = tuple(step for pillar in Pillar for step in by(GM, memories.burn, pillar, "Caleb", tapping=["Confirm"]))
BREW = read_pack('[Dazzled]\nkind = "condition"')
BREWED = by(GM, editing.save, BREW)
CLUE, CLOCKED = writing.Draft("Clue", "A boot"), writing.Draft("Posse", "Riding", "1/4")
NOTED, PLOTTED = by(ANN, writing.write, CLUE), by(GM, writing.write, CLOCKED)
HANDED_OUT = PLOTTED + by(GM, playing.show, FIRST)
PLANNED = by(GM, encounter_actions.save, "Ambush", "2 Ashborn")
AWARDED = by(GM, advancing.award, 10, 100)
TALENTED = by(GM, characters.edit, "Caleb", "Talents: Gun Kata")
LUCKY = by(GM, characters.edit, "Caleb", "Talents: Lucky Break")
CAST = by(ANN, channeling.channel, 1, RollInput(character="Caleb"), face=7)
GUNHAND = [
    *["Rail-Rider", "QUICK", "Ride", "The Illness", "Gunhand", "QUICK", *["Ballistics", "Awareness", "Force"] * 2],
    *["SAVVY", "Stealth", "Resilience", "Athletics", "Brawl", "The Draw", "Dead Eye", "Badge"],
]

ANNS_CAMPAIGN = by(GM, campaigns.create, "Salt") + by(GM, campaigns.choose_gm, ANN)

NOT_A_GM, NOT_ITS_GM, NOT_A_MANAGER = "^Only a GM can", "^Only a GM of “Salt”", "Manage Server"
NOT_THEIRS = "^Caleb is another player's character"
NOT_ASKED, NOT_THEIR_ROLL, NOT_THEIR_SECRET = "does not ask you", "someone else's roll", "^That roll is secret"


class Case(NamedTuple):
    call: Call
    given: tuple[Step, ...]
    entitled: int
    refused: tuple[int, ...]
    words: str
    permission: object = None  # None: the check depends on an argument
    plays: bool = False  # a Hollow character's player may not


def anyone(function, *args, given=(), **options):
    return Case(Call(function, *args, **options), given, BOB, (), "", ANYONE)


def owner(function, *args, given=(), words=NOT_THEIRS, **options):
    return Case(Call(function, *args, **options), given, ANN, (BOB,), words, OWNER)


def player(function, *args, **options):
    """For the owner of a character that is not Hollow."""
    return owner(function, *args, **options)._replace(plays=True)


def gm(function, *args, given=(), **options):
    return Case(Call(function, *args, **options), given, DEPUTY, (ANN, BOB), NOT_A_GM, GMS)


class DeleteThisCampaign(Call):
    async def make(self, world, user):
        return await world.act(user, lambda table: self.function(table, table.campaign.id, 0))


def only(entitled, refused, words, function, *args, given=(), **options):
    return Case(Call(function, *args, **options), given, entitled, (refused,), words)


DECLARATIONS = [
    gm(setup.setup, None, "short"),
    gm(campaigns.create, "Salt"),
    Case(Call(campaigns.choose_gm, BOB), ANNS_CAMPAIGN, ANN, (BOB, DEPUTY), NOT_ITS_GM, GMS),
    Case(Call(campaigns.bind, "Main"), ANNS_CAMPAIGN, GM, (ANN, BOB, DEPUTY), "^Only a GM", OWNER),
    Case(Call(campaigns.unbind), ANNS_CAMPAIGN, GM, (ANN, BOB, DEPUTY), "^Only a GM", OWNER),
    Case(Call(campaigns.deletable, "Salt"), ANNS_CAMPAIGN, ANN, (BOB, DEPUTY), NOT_ITS_GM, OWNER),
    Case(DeleteThisCampaign(campaigns.delete), ANNS_CAMPAIGN, ANN, (BOB, DEPUTY), NOT_ITS_GM, OWNER),
    anyone(campaigns.listed),
    anyone(campaigns.names, ""),
    only(DEPUTY, ANN, NOT_A_GM, campaign_data.size)._replace(permission=GMS),
    gm(campaign_data.question_before_restoring, EMPTY_CAMPAIGN, confirmed=False, as_of=None),
    gm(campaign_data.restore, EMPTY_CAMPAIGN, confirmed=True),
    gm(campaign_data.erase),
    anyone(campaign_data.forget),
    gm(exports.export),
    gm(undoing.undo, given=NEAR_MISS),
    gm(undoing.redo, SECOND, given=NEAR_MISS + by(GM, undoing.undo)),
    gm(rests.start_session),
    gm(scene_actions.end),
    gm(scene_actions.start, "The mine", "Caleb"),
    anyone(casts.show),
    gm(recap.recap),
    anyone(chronicles.scope_of),
    anyone(chronicles.chronicle, chronicles.Scope(False, frozenset(), False)),
    owner(chronicles.printable, CALEB),
    anyone(reading.contents),
    anyone(reading.read, "Clue", given=NOTED),
    anyone(reading.suggestions, "C"),
    anyone(reading.to_edit, FIRST, given=NOTED),
    anyone(writing.write, CLUE, given=NOTED),
    anyone(playing.post_again, FIRST, given=HANDED_OUT),
    owner(writing.save, writing.Opened(FIRST), CLUE, given=HANDED_OUT, words="only a GM")._replace(entitled=DEPUTY),
    owner(writing.delete, FIRST, given=NOTED, words="whoever started", tapping=["Confirm"]),
    gm(playing.show, FIRST, given=PLOTTED),
    gm(playing.tick, FIRST, 1, FIRST, given=PLOTTED),
    gm(pictures.may_add),
    gm(pictures.remove, FIRST, given=PLOTTED),
    gm(closing.close_waiting, FIRST, given=ASKED),
    gm(rests.camp, "Caleb"),
    gm(rests.short_rest, "Caleb"),
    anyone(tension.show),
    gm(tension.add, 1),
    gm(tension.remove, 1, given=TENSE),
    gm(tension.set_to, 2),
    gm(tension.roll, given=TENSE),
    gm(tension.unleash, SECOND, given=RUPTURE),
    # Rolls
    player(roll_actions.roll, FOCUS),
    player(roll_actions.again, FIRST, given=NEAR_MISS),
    player(previews.preview, FOCUS),
    player(pushes.pushable, FIRST, given=NEAR_MISS),
    player(rerolls.push, FIRST, 0, given=NEAR_MISS),
    player(rerolls.steel, FIRST, given=NEAR_MISS),
    player(benefits.take_benefit, FIRST, Benefit.QUALITY, given=CRITICAL),
    player(channeling.channel, 1, RollInput(character="Caleb")),
    gm(offers.offerable, FIRST, given=NEAR_MISS),
    gm(offers.offer, FIRST, Price.TIME, given=NEAR_MISS),
    player(offers.answer, FIRST, accept=True, given=OFFERED),
    gm(fixing.fix, FIRST, "5", given=NEAR_MISS),
    anyone(why.explain, FIRST, given=NEAR_MISS),
    owner(reveals.view, FIRST, given=SECRET, words=NOT_THEIR_SECRET),
    owner(reveals.reveal, FIRST, given=SECRET, words=NOT_THEIR_SECRET),
    # Group rolls
    gm(requests.ask, "stealth"),
    gm(extended.start, "Dig", 3, 3),
    player(contests.start, FOCUS, "3"),
    owner(answering.candidates, ATTEMPT, given=ASKED, words=NOT_ASKED),
    owner(answering.options, ATTEMPT, given=ASKED, words=NOT_ASKED),
    player(answering.roll_on, ATTEMPT, given=ASKED, words=NOT_ASKED),
    gm(answering.end_interval, FIRST, 1, given=DIGGING),
    gm(answering.close, FIRST, given=ASKED),
    # Combat
    gm(count.start),
    anyone(count.show, given=COUNT),
    player(count.join, "Caleb", given=COUNT),
    gm(count.add, "Caleb", given=COUNT),
    player(named_actions.act, "Aim", "Caleb", given=FIGHTING),
    gm(placing.move, "Caleb", 9, given=FIGHTING),
    gm(foe_play.play, THUG, 1, given=A_FOE_IS_UP),
    gm(foe_play.leave_on, None, on=True, given=COUNT),
    only(ANN, BOB, "^Play is waiting for someone else", foe_play.pass_up, THUG, 1, given=LEFT_ON)._replace(
        permission=OWNER
    ),
    player(order_actions.panel, CALEB),
    anyone(order_actions.panel_in, FIRST, given=FIGHTING),
    player(order_actions.give, CALEB, Order(OrderKind.HOLD_ON), given=FIGHTING),
    player(order_actions.cancel, CALEB, given=A_FOE_IS_UP + by(ANN, order_actions.give, CALEB, Order(OrderKind.COVER))),
    player(order_actions.set_away, CALEB, away=True),
    gm(placing.place, "Caleb", 9, given=ON_A_LINE),
    gm(placing.put, "Caleb", 3, 9, given=ON_A_LINE),
    player(move_panel.shown, Heading(CALEB, 0), given=TO_MOVE),
    player(move_panel.go, Heading(CALEB, 0), "Rush", given=TO_MOVE),
    player(move_panel.charge, Heading(CALEB, 0), given=TO_MOVE),
    player(holding.require_able, CALEB, 0, given=FIGHTING),
    player(holding.hold, "When he draws", "Caleb", given=FIGHTING),
    player(holding.act_now, "Caleb", given=FIGHTING + by(ANN, holding.hold)),
    player(attack_actions.take_opening, CALEB, THUG, given=SHOT_AT_CLOSE_QUARTERS),
    owner(count.leave, "Caleb", given=FIGHTING),
    gm(count.end, given=COUNT),
    gm(count.begin, given=FIGHTING),
    gm(morale_actions.offer, given=FIGHTING),
    gm(morale_actions.check, "11", given=FIGHTING),
    gm(
        morale_actions.let_pass,
        FIRST,
        0,
        given=FIGHTING + by(GM, count.begin) + by(GM, track_actions.adjust, Track.VITALITY, "=2", "Thug"),
    ),
    player(turn_menus.marks, CALEB, 0, given=FIGHTING),
    gm(count.behind_the_screen, given=COUNT),
    gm(placing.reveal, "Thug", given=LURKING),
    gm(placing.stay_hidden, THUG, 6, given=LURKING),
    gm(count.clear_copies, FIRST, given=COUNT + by(GM, count.add, "Thug", 2) + by(GM, count.end)),
    player(attack_actions.again, CALEB, 3, given=HAS_ATTACKED),
    gm(
        attack_actions.jam,
        FIRST + 4,
        given=FIGHTING + by(GM, attack_actions.attack, "Thug", weapon="Carbine", mods="-5", named="Caleb", face=1),
    ),
    player(
        attack_actions.second_shot,
        FIRST + 4,
        given=FIGHTING + by(GM, attack_actions.attack, "Thug", weapon="Volcanic (Tempo 9)", named="Caleb", face=2),
    ),
    owner(attack_actions.set_stance, "take it", "Caleb"),
    player(
        treatment_actions.treat, "Mara", named="Caleb", given=by(GM, track_actions.adjust, Track.VITALITY, "-1", "Mara")
    ),
    player(turn_menus.rack, CALEB, 0, given=ARMED + FIGHTING),
    player(turn_menus.ward, CALEB, 0, given=by(GM, track_actions.adjust, Track.VITALITY, "-1", "Caleb") + FIGHTING),
    anyone(name_suggestions.fighters, ""),
    gm(reveals.apply, FIRST, given=by(GM, roll_actions.roll, SECRET_FOCUS, face=1)),
    gm(reveals.tally, FIRST, given=ASKED),
    gm(screen.may_use),
    gm(screen.show),
    gm(screen.nudge, given=ASKED),
    gm(npcs.add, "Ashborn"),
    gm(npcs.introduce, "Thug"),
    gm(npcs.foe_names, ""),
    gm(npcs.stranger_names, ""),
    player(attack_actions.targets, CALEB, 0, given=ARMED + FIGHTING),
    player(attack_panel.opened, CALEB),
    player(attack_panel.changed, Draft(character=CALEB, weapon=code_of(UNARMED))),
    player(attack_panel.attack, Draft(character=CALEB, target=CALEB + 1, weapon=code_of(UNARMED))),
    anyone(weapon_suggestions.weapons_of, ""),
    player(attack_actions.attack, "Mara", weapon="Saber", named="Caleb"),
    player(attack_actions.answer, FIRST, Reaction.DODGE, given=ATTACKED),
    owner(attack_actions.call_off, FIRST, given=ATTACKING, words="^Only the attacker or a GM"),
    player(intercepts.intercept, SECOND, CALEB, given=MARA_HIT),
    # Sheets
    anyone(characters.free_name, "Wren", npc=False),
    anyone(characters.create, "Wren", "IRON 2"),
    owner(characters.editable, "Caleb"),
    owner(characters.edit, "Caleb", "IRON 4"),
    owner(characters.use, "Caleb"),
    owner(characters.deletable, "Caleb"),
    owner(characters.delete, CALEB),
    owner(characters.give, "Caleb", BOB),
    anyone(character_files.import_file, sheet_file("Wren")),
    owner(character_files.export, "Caleb"),
    owner(track_actions.adjust, Track.STRAIN, "+1", "Caleb"),
    owner(condition_actions.add, "Drunk", "Caleb"),
    owner(condition_actions.remove, "Suppressed", "Caleb", given=SUPPRESSED),
    player(mettle.react, Reaction.DODGE, "Caleb"),
    player(mettle.shake_off, "Caleb", given=SUPPRESSED),
    player(mettle.my_turn, "Caleb"),
    owner(memories.write, Pillar.ROOT, "The farm", "Caleb"),
    player(memories.ember, Pillar.ROOT, "Caleb", given=SPENT),
    owner(memories.debtor, CALEB, given=OWING),
    owner(memories.pay, CALEB, Pillar.ROOT, len(Pillar), given=OWING),
    owner(memories.burn, Pillar.ROOT, "Caleb", tapping=["Confirm"]),
    gm(memories.restore, Pillar.SCAR, "Caleb", given=BURNT),
    # Looking things up
    anyone(sheets.sheet, "Caleb"),
    anyone(sheets.roster),
    anyone(searching.explain, "Mettle"),
    anyone(searching.names, ""),
    anyone(searching.marked, searching.mark_of("Mettle")),
    anyone(searching.for_the_table, searching.mark_of("Mettle")),
    anyone(stats.recent_rolls, "Caleb"),
    anyone(party.party),
    anyone(standing.standing),
    anyone(log.log),
    owner(catch_up.catch_up, CALEB),
    anyone(party.still_open),
    anyone(plain_rolls.roll, "2d6"),
    player(speaking.say, "Evening.", "Caleb"),
    owner(unsaying.take_back, FIRST, given=by(ANN, speaking.say, "Evening."), words="^Those are another's words"),
    anyone(speaking.speakers, ""),
    anyone(unsaying.own_speech_on, POSTED),
    anyone(live_cards.show, FIRST, given=NEAR_MISS),
    anyone(live_cards.posted, FIRST, given=NEAR_MISS),
    anyone(live_cards.turn_card, FIRST, given=NEAR_MISS),
    anyone(live_cards.every_copy, FIRST, given=NEAR_MISS),
    anyone(check_suggestions.checks, ""),
    anyone(check_suggestions.check_label, None, parse_check("focus")),
    anyone(modifier_suggestions.modifiers, ""),
    anyone(name_suggestions.playable, ""),
    anyone(name_suggestions.known, ""),
    anyone(name_suggestions.several, ""),
    anyone(name_suggestions.readable, ""),
    anyone(condition_suggestions.condition_targets, ""),
    anyone(track_suggestions.bearers, ""),
    anyone(name_suggestions.targets, ""),
    anyone(name_suggestions.several_targets, ""),
    owner(condition_suggestions.held_conditions, "", "Caleb"),
    anyone(builder.surprise),
    anyone(builder.build, "Wren", GUNHAND),
    owner(portraits.sitter, "Caleb"),
    owner(portraits.set_portrait, "Caleb", PORTRAITS[0]),
    anyone(sheets.sheet_of, ANN),
    owner(sheets.own, CALEB),
    gm(fixing.require_fixable, FIRST, given=NEAR_MISS),
    gm(live_cards.entry_on, POSTED, given=NEAR_MISS),
    owner(gear.add, "Rope", 1, "Caleb"),
    owner(gear.buy, "Rope", 1, "Caleb", given=AWARDED),
    owner(gear.remove, "Saber", 1, "Caleb", given=ARMED),
    owner(gear.give, "Saber", "Mara", 1, "Caleb", given=ARMED),
    owner(gear.sell, "Saber", 1, "Caleb", given=ARMED),
    owner(gear.pay, "5", "stash", "Caleb", given=AWARDED),
    owner(gear.equip, "Unarmed", "Caleb", given=ARMED),
    owner(item_use.use, "Rations", "Caleb", given=by(ANN, gear.add, "Rations", 1, "Caleb")),
    player(advancing.advance, "Lore", "Caleb", given=AWARDED),
    player(rests.downtime, Downtime.WORK, "Caleb"),
    gm(advancing.award, 1),
    gm(encounter_actions.save, "Ambush", "2 Ashborn"),
    gm(encounter_actions.start, "Ambush", given=PLANNED),
    gm(encounter_actions.delete, "Ambush", given=PLANNED),
    gm(encounter_queries.every),
    gm(encounter_queries.one, "Ambush", given=PLANNED),
    gm(encounter_queries.names, ""),
    gm(encounter_queries.foe_names, ""),
    gm(encounter_queries.matchup, "Ambush", given=PLANNED),
    gm(editing.preview, BREW),
    gm(editing.save, BREW),
    gm(editing.delete, explaining.code_of("Dazzled"), given=BREWED),
    gm(shelf.one, explaining.code_of("Dazzled"), given=BREWED),
    gm(shelf.text_of, explaining.code_of("Dazzled"), given=BREWED),
    gm(shelf.export, given=BREWED),
    gm(shelf.every),
    gm(shelf.starting_text, "Dead Eye"),
    gm(shelf.names, ""),
    gm(awards.checklist),
    anyone(belongings.kit, "Caleb"),
    anyone(belongings.holder_names, ""),
    owner(belongings.at_the_stash, "Caleb"),
    owner(belongings.carried_names, "", "Caleb"),
    owner(belongings.priced_names, "", "Caleb"),
    player(prospects.prospects, "Caleb"),
    player(prospects.purchase_names, "", "Caleb"),
    player(talent_actions.use, "Gun Kata", None, "Caleb", given=TALENTED),
    gm(foe_answers.to_the_latest_roll, given=SEEN_TO_FAIL),
    player(answer_actions.answer, SECOND, CALEB, answer_offers.code_of("Lucky Break"), given=LUCKY + NEAR_MISS),
    gm(applying.applicable, FIRST, given=CAST),
    gm(applying.apply, FIRST, "Mara", "1 damage", given=CAST),
    owner(talent_queries.talent_list, CALEB),
    player(talent_queries.pick, CALEB, "Gun Kata", given=TALENTED),
    player(talent_queries.names, "", "Caleb"),
    player(panels.panel, FOCUS),
    anyone(check_suggestions.rolls, "", "Caleb"),
    player(saved_rolls.listed, CALEB),
    player(saved_rolls.save, CALEB, FIRST, "Gird", given=NEAR_MISS),
    player(
        saved_rolls.remove,
        CALEB,
        "gird",
        given=NEAR_MISS + by(ANN, saved_rolls.save, CALEB, FIRST, "Gird"),
        tapping=["Confirm"],
    ),
]

BY_ARGUMENT = [
    only(DEPUTY, ANN, NOT_A_GM, chronicles.scope_of, full=True),
    only(DEPUTY, ANN, NOT_A_GM, chronicles.chronicle, chronicles.Scope(True, frozenset(), True)),
    only(GM, DEPUTY, NOT_A_MANAGER, setup.setup, GM_ROLE + 1),
    only(DEPUTY, ANN, NOT_A_GM, characters.free_name, "Wren", npc=True),
    only(DEPUTY, ANN, NOT_A_GM, characters.create, "Wren", "Pool 3", npc=True),
    only(DEPUTY, ANN, NOT_A_GM, character_files.import_file, sheet_file("Wren"), npc=True),
    only(DEPUTY, ANN, NOT_A_GM, character_files.import_file, NPC_FILE),
    only(ANN, BOB, "can't replace", character_files.import_file, sheet_file("Caleb"), replace=True),
    only(DEPUTY, ANN, NOT_A_GM, condition_actions.add, "Drunk", "party"),
    only(DEPUTY, ANN, NOT_A_GM, condition_actions.remove, "Suppressed", "party", given=SUPPRESSED),
    only(DEPUTY, ANN, NOT_A_GM, condition_suggestions.held_conditions, "", "party"),
    only(DEPUTY, ANN, NOT_A_GM, sheets.sheet, "Thug", given=THUG_IS_KNOWN),
    only(DEPUTY, ANN, NOT_A_GM, stats.recent_rolls, "Thug", given=THUG_IS_KNOWN),
    only(DEPUTY, ANN, "^Thug is an NPC", roll_actions.again, FIRST, given=THUG_IS_KNOWN),
    only(DEPUTY, ANN, "^That is an NPC", characters.delete, THUG),
    only(GM, DEPUTY, NOT_A_MANAGER, undoing.undo, SETTINGS),
    only(DEPUTY, ANN, NOT_THEIR_ROLL, roll_actions.again, SECOND + 1, given=BARE_POOL),
    only(GUEST, BOB, NOT_THEIR_ROLL, roll_actions.again, FIRST, given=SHEETLESS),
    only(ANN, BOB, NOT_THEIR_SECRET, why.explain, FIRST, given=SECRET),
    only(ANN, BOB, NOT_THEIR_SECRET, rerolls.push, FIRST, 0, given=SECRET),
    only(DEPUTY, ANN, NOT_THEIR_SECRET, rerolls.push, FIRST, 0, given=by(GM, roll_actions.roll, SECRET_FOCUS)),
    only(DEPUTY, ANN, NOT_THEIR_SECRET, reveals.view, FIRST, given=by(GM, roll_actions.roll, SECRET_FOCUS)),
    only(DEPUTY, ANN, "^Caleb is Hollow", roll_actions.roll, FOCUS, given=HOLLOW),
    only(DEPUTY, ANN, "^Caleb is Hollow", gear.equip, "Unarmed", "Caleb", given=ARMED + FIGHTING + HOLLOW),
    only(DEPUTY, ANN, NOT_A_GM, contests.start, SECRET_FOCUS, "3"),
    only(DEPUTY, ANN, NOT_A_GM, reveals.reveal, FIRST, given=by(GM, requests.ask, "stealth", who="Caleb", hide="tn")),
    only(ANN, BOB, NOT_THEIRS, previews.preview, RollInput(character="Caleb")),
]


def label(case):
    return name_of(case.call.function)


@pytest.mark.parametrize("case", DECLARATIONS + BY_ARGUMENT, ids=label)
async def test_only_the_entitled_may(shared, case):
    server = await Server(shared).prepared(case.given)
    for user in case.refused:
        await server.refuses(user, case.call, case.words)
    await case.call.make(server, case.entitled)


@pytest.mark.parametrize("case", [each for each in DECLARATIONS if each.plays], ids=label)
async def test_a_hollow_character_is_not_its_players_to_play_until_a_memory_returns(shared, case):
    server = await Server(shared).prepared(case.given + HOLLOW)
    await server.refuses(ANN, case.call, "^Caleb is Hollow")
    await server.act(GM, memories.restore, Pillar.ROOT, "Caleb")
    await case.call.make(server, ANN)


async def test_what_is_kept_from_another_player_without_a_refusal(shared):
    server = await Server(shared).prepared(())
    pools = [await server.look(user, check_suggestions.checks, "stealth", "Caleb") for user in (ANN, BOB)]
    assert "dice" in pools[0][0] and pools[1] == ["Stealth"]
    assert [(await server.look(user, sheets.sheet, "Caleb")).with_memories for user in (ANN, BOB)] == [True, False]
    await server.act(GM, characters.edit, "Caleb", "Talents: Saboteur")
    offers = [
        await server.look(user, modifier_suggestions.modifiers, "sabo", "Caleb", "finesse") for user in (ANN, BOB)
    ]
    assert ["Saboteur" in each for each in offers] == [True, False]


async def test_the_table_and_the_declarations_agree():
    expected = sorted((label(case), case.permission.name) for case in DECLARATIONS)
    assert sorted((name_of(function), how.permission.name) for function, how in EVERYTHING.items()) == expected


def named_by_the_features():
    """Everything that a command or control names: bare, or as a member of a module."""
    for found in pkgutil.walk_packages(features.__path__, "bot.features."):
        module = importlib.import_module(found.name)
        for node in ast.walk(ast.parse(inspect.getsource(module) if not found.ispkg else "")):
            if isinstance(node, ast.Name):
                yield getattr(module, node.id, None)
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                owner = getattr(module, node.value.id, None)
                yield getattr(owner, node.attr, None) if inspect.ismodule(owner) else None


async def test_the_bot_reaches_a_table_only_through_declared_functions():
    undeclared = {
        name_of(function)
        for function in filter(inspect.isfunction, named_by_the_features())
        if function.__module__.startswith("engine.") and function not in EVERYTHING
        if list(inspect.signature(function).parameters)[:1] == ["table"]
    }
    # These only check or wrap what a declared action beside them does.
    taps = ("require_a_side_down", "require_condition", "undo_as_shown", "name_meaning")
    assert undeclared == {"joining.joined", *(f"screen_taps.{each}" for each in taps)}
