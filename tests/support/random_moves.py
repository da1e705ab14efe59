"""The moves that random play draws from, each made to fit the campaign as it stands."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from engine.actions.advancement import advancing
from engine.actions.attacks import attack_actions, intercepts, mettle
from engine.actions.attacks.panel import attack_panel
from engine.actions.attacks.panel.drafts import Draft, code_of
from engine.actions.by_post import speaking
from engine.actions.campaign import setup, tension
from engine.actions.characters import builder, builder_rules, character_files, characters, memories, portraits
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import (
    count,
    count_view,
    holding,
    morale_actions,
    move_panel,
    named_actions,
    placing,
    rousing,
    treatment_actions,
)
from engine.actions.foes import encounter_actions, npcs
from engine.actions.gear import gear, item_use
from engine.actions.group_rolls import answering, contests, extended, requests, reveals, tallies
from engine.actions.homebrew import editing, explaining
from engine.actions.journal import pictures, playing, writing
from engine.actions.overview import closing
from engine.actions.rolls import benefits, offers, plain_rolls, rerolls, roll_actions, roll_state, saved_rolls
from engine.actions.rolls.answer_offers import code_of as code_of_a_talent
from engine.actions.rolls.declaring import RollInput
from engine.actions.scenes import rests, scene_actions
from engine.actions.tactics import foe_play, order_actions
from engine.actions.talents import answer_actions, applying, channeling, talent_actions
from engine.actions.turns import fights
from engine.actions.undo import fixing
from engine.content.talents import TALENTS
from engine.content.weapons import UNARMED
from engine.files.characters import read_characters
from engine.records.orders import Order, OrderKind
from engine.rules.combat.moves import ALONG_THE_LINE, Way
from engine.rules.consequences import Price
from engine.rules.sheets.advancement import Downtime
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import Reaction, Stance
from engine.rules.sheets.tracks import SHEET_TRACKS, Health, Track
from engine.rules.stakes import Stakes
from engine.store.log import history
from engine.text.gear import equipment
from engine.text.homebrew.entries import read_pack
from tests.support.declared import Call
from tests.support.pictures import PORTRAITS
from tests.support.world import ANN, BOB

RECENT = 12  # how many entries still have a card that someone might press
PLAYING = [name for name, each in TALENTS.items() if each.rules]
OUT_OF_TURN = [name for name, each in TALENTS.items() if each.is_an_answer or each.waits_for_an_event]


class NoChance(Exception):
    """The table has nothing that this move could be about."""


class Scene:
    """The table as it stands, for moves to draw their arguments from."""

    def __init__(self, table, snapshot, chance):
        self.chance, self.number, self.snapshot = chance, chance.randint, snapshot
        self.last = snapshot.last_entry
        self.everyone = [each for each in snapshot.characters if not each.deleted]
        self.living = [each for each in self.everyone if each.health is not Health.DEAD]
        recent = history.page(table.rows, None, None, self.last + 1, RECENT, older=True)
        self.entries = [each for each in recent if not each.undone_by]
        self.rolls = [roll_state.view(table, each) for each in self.entries if each.kind == "roll"]
        self.boards = [each for each in snapshot.boards if each.open]
        self.cards = [tallies.tally(table, each.number) for each in self.open("request", "extended", "contest")]
        fight = fights.fight_here(table)
        self.fight = count_view.view(fight, behind_the_screen=True) if fight else None
        self.fighters = self.fight.order if fight else []

    @property
    def hidden(self):
        return [each for each in self.fighters if self.fight.state.fighters[each.number].hidden]

    def turn_of(self, fighter):
        return fighter.number, self.fight.state.fighters[fighter.number].tick

    def pick(self, among):
        if not (among := list(among)):
            raise NoChance
        return self.chance.choice(among)

    def only_if(self, condition, call):
        if not condition:
            raise NoChance
        return call

    def maybe(self, odds=0.5):
        return self.chance.random() < odds

    def open(self, *kinds):
        return [each for each in self.boards if each.kind in kinds]

    def someone(self, suits=lambda character: True):
        return self.pick(filter(suits, self.living))

    def name(self, suits=lambda character: True):
        return self.someone(suits).name

    def up(self):
        """Usually whoever's turn it is."""
        return self.fighters[0] if self.fighters and self.maybe(0.7) else self.pick(self.fighters or self.living)

    def bystander(self):
        return self.only_if(self.fight, self.name(lambda each: each not in self.fighters))

    def roll(self, suits=lambda view: True):
        """A roll's view, which says what buttons its card has."""
        return self.pick(filter(suits, self.rolls))

    def roll_with(self, button):
        return self.roll(lambda view: getattr(view, button)).entry.number

    def stakes(self):
        blaze = self.pick(Pillar) if self.maybe(0.1) else None
        return Stakes(self.pick([0, 0, 0, 1, 2, 3]), self.maybe(0.1), blaze)

    def typed(self, **fields):
        check, tn = self.pick(["2", "focus", "resilience", "stealth"]), self.pick(["9", "13"])
        return RollInput(check=check, tn=tn, stakes=self.stakes(), character=self.name(), **fields)


class Move(NamedTuple):
    weight: int  # high for one whose chance seldom comes, or soon passes
    draw: Callable[[Scene], Call]
    by: int | None = None  # None: a GM, or now and then a player where a player may


def take_benefit(s):
    view = s.roll(lambda view: view.benefits)
    return Call(benefits.take_benefit, view.entry.number, s.pick(view.benefits))


def push(s):
    entry = s.roll(lambda view: view.push).entry
    return Call(rerolls.push, entry.number, s.pick(range(len(entry.roll.dice))))


def use_an_item(s):
    who = s.someone(lambda each: True)
    usable = [name for name in who.sheet.items if name in USABLE]
    if not usable:
        return Call(gear.add, s.pick(USABLE), 1, who.name)
    return Call(item_use.use, s.pick(usable), who.name)


def unleash(s):
    rolled = s.pick(each for each in s.entries if getattr(each.detail, "rupture", None))
    return Call(tension.unleash, rolled.number)


def remove_condition(s):
    who = s.someone(lambda each: each.conditions)
    return Call(condition_actions.remove, s.pick(who.conditions).name, s.pick([who.name, who.name, "party"]))


def ember(s):
    who = s.someone(lambda each: each.mettle < each.sheet.mettle)
    return Call(memories.ember, s.pick(who.sparks), who.name)


def pay(s):
    who = s.someone(lambda each: each.owed)
    return Call(memories.pay, who.number, s.pick(who.intact), len(who.intact))


def restore(s):
    who = s.someone(lambda each: len(each.intact) < len(Pillar))
    return Call(memories.restore, s.pick(each for each in Pillar if each not in who.intact), who.name)


def edit(s):
    text = f"GRIT {s.number(1, 5)}, IRON {s.number(1, 5)}, ECHO {s.number(1, 3)}, Lore {s.number(0, 2)}"
    return Call(characters.edit, s.name(), text)


def import_file(s):
    rows = f"Name,IRON,GRIT\n{s.pick([s.name(), f'Guest {s.last}'])},{s.number(1, 4)},{s.number(2, 4)}\n"
    return Call(character_files.import_file, read_characters("party.csv", rows.encode()), replace=True)


def roll_on(s):
    card = s.pick(each for each in s.cards if each.waiting)
    turn = getattr(card, "interval", 0)
    return Call(answering.roll_on, answering.Attempt(card.entry.number, turn, s.pick(card.waiting), stakes=s.stakes()))


def end_interval(s):
    card = s.pick(each for each in s.cards if isinstance(each, tallies.ExtendedTally) and not each.result)
    return Call(answering.end_interval, card.entry.number, card.interval)


def attack(s):
    attacker = s.up()
    target = s.name(lambda each: each.number != attacker.number)
    return Call(
        attack_actions.attack,
        target,
        weapon=s.pick(["Gatling", "Saber", "Derringer"]),
        stakes=s.stakes(),
        named=attacker.name,
    )


def _let_morale_pass(s):
    offered = s.pick([each for each in s.open("fight") if False in each.state.morale.values()])
    return Call(morale_actions.let_pass, offered.number, sum(offered.state.morale.values()))


PLAIN_ACTIONS = ["Aim", "Crawl", "Wait", "Take Cover", "Speed Reload", "Clear a Jam", "Break Free"]


HOUSE_RULES = {
    "Dead Eye": 'rules = [{{ on = "roll", if = "attack", do = {{ damage = {} }} }}]',
    "Suppressed": 'ends = "scene"\nrules = [{{ on = "roll", do = {{ dice = -{}, group = "suppressed" }} }}]',
    "Duster": "price = 5\narmor = {}",
}


def edit_a_note(s):
    board = s.pick(s.open("note"))
    draft = writing.Draft(s.pick("ABCD"), f"First, {s.last}\n{board.state.text}")
    return Call(writing.save, writing.Opened.showing(board.number, board.state), draft)


def house_rule(s):
    name = s.pick(list(HOUSE_RULES))
    return Call(editing.save, read_pack(f'["{name}"]\n' + HOUSE_RULES[name].format(s.number(1, 3))))


def attack_again(s):
    who = s.pick(each for each in s.fighters if s.fight.state.fighters[each.number].last_attack)
    return Call(attack_actions.again, *s.turn_of(who))


def heading(s):
    up = s.up()
    s.only_if(up in s.fighters and s.fight.state.distance is not None, None)
    return move_panel.Heading(*s.turn_of(up), way=s.pick([None, *Way]))


def is_a_player(character):
    return not character.npc


def give_an_order(s):
    kind = s.pick(OrderKind)
    target = s.pick(each.number for each in s.fighters if each.npc) if kind is OrderKind.ATTACK else None
    return Call(order_actions.give, s.pick(filter(is_a_player, s.fighters)).number, Order(kind, target))


def charge(s):
    places = {each.number: s.fight.state.fighters[each.number].place for each in s.fighters}
    pairs = (
        (one, other) for one in s.fighters for other in places if 2 < abs(places[one.number] - places[other]) <= 10
    )
    mover, mark = s.pick(pairs)
    return Call(move_panel.charge, move_panel.Heading(*s.turn_of(mover), mark))


def attack_from_the_panel(s):
    attacker = s.up()
    target = s.someone(lambda each: each.number != attacker.number)
    draft = Draft(character=attacker.number, target=target.number, weapon=code_of(UNARMED), stakes=s.stakes())
    return Call(attack_panel.attack, draft)


def intercept(s):
    entry = s.roll(lambda view: view.intercept).entry
    ally = s.someone(lambda each: each.number not in entry.involved)
    return Call(intercepts.intercept, entry.number, ally.number)


def stabilize(s):
    patient = s.pick(count_view.bleeding(s.fight) if s.fight else [])
    return Call(named_actions.act, "Stabilize", s.up().name, target=patient.name)


def channel(s):
    who = s.up()
    return Call(channeling.channel, s.number(1, 2), RollInput(character=who.name), resonant=s.maybe())


USABLE = ["Salt Pouch", "Medical Kit", "Laudanum"]
ITEMS = ["Saber", "Hatchet", "Duster", "Rope"]


def part_with(s, function, *to):
    who = s.someone(lambda each: equipment.carried(each.sheet))
    return Call(function, s.pick(equipment.carried(who.sheet)), *to, 1, who.name)


def equip(s):
    who = s.someone(lambda each: equipment.weapons(each.sheet))
    return Call(gear.equip, s.pick([*list(equipment.weapons(who.sheet))[1:], "Unarmed"]), who.name)


def advance(s):
    who = s.name(lambda each: each.value(Track.XP) >= 10)
    return Call(advancing.advance, s.pick(["SWAY", "Lore", "Mettle", "Erosion", "Scar", "Whittler (Talent)"]), who)


def learn_talents(s):
    """Some of the book's Talents, whichever they are by now, with some that answer a roll or wait for an event."""
    learnt = dict.fromkeys((*s.chance.sample(PLAYING, 8), *s.chance.sample(OUT_OF_TURN, 5)))
    return Call(characters.edit, s.name(), "ECHO 5\nTalents: " + ", ".join(learnt))


def answer_with_a_talent(s):
    view = s.roll(lambda view: view.answers)
    offer = s.pick(view.answers)
    return Call(answer_actions.answer, view.entry.number, offer.character, code_of_a_talent(offer.talent), offer.victim)


def use_talent(s):
    who = s.up() if s.maybe() else s.someone(lambda each: each.sheet.talents)
    return Call(talent_actions.use, s.pick(who.sheet.talents), s.name() if s.maybe(0.7) else None, who.name)


def apply_talent(s):
    used = s.pick(each for each in s.entries if each.is_a_talent)
    effect = s.pick(
        [{"amounts": "1d3 damage"}, {"amounts": "heal 1, 1 Strain"}, {"condition": "Suppressed", "ends": "5 Ticks"}]
    )
    return Call(applying.apply, used.number, s.name(), **effect)


def build(s):
    draft = builder_rules.finished_by_dice(builder_rules.Draft(), lambda dice, sides: [s.number(1, sides)])
    return Call(builder.build, f"Built {s.last}", draft.names, {s.pick(Pillar): "The long road"})


MOVES = (
    Move(12, lambda s: Call(roll_actions.roll, s.typed(secret=s.maybe(0.2)))),
    Move(3, lambda s: Call(saved_rolls.save, (it := s.roll().entry).character, it.number, s.pick(["Sneak", "Gird"]))),
    Move(
        3,
        lambda s: Call(saved_rolls.remove, (who := s.someone(lambda it: it.saved_rolls)).number, min(who.saved_rolls)),
    ),
    Move(2, lambda s: Call(roll_actions.again, s.roll_with("again"))),
    Move(6, push),
    Move(12, lambda s: Call(rerolls.steel, s.roll_with("steel"))),
    Move(12, take_benefit),
    Move(20, lambda s: Call(offers.offer, s.roll_with("offer"), s.pick([Price.STRAIN, Price.TIME]))),
    Move(30, lambda s: Call(offers.answer, s.roll_with("answer"), accept=s.maybe(0.7))),
    Move(3, lambda s: Call(fixing.fix, s.roll().entry.number, str(s.number(5, 20)))),
    Move(2, lambda s: Call(roll_actions.roll, s.typed(secret=True, mods="-10"))),
    Move(20, lambda s: Call(reveals.apply, s.roll(lambda view: view.entry.awaits_apply).entry.number)),
    Move(3, lambda s: Call(reveals.reveal, s.roll_with("reveal"))),
    Move(2, channel),
    Move(2, lambda s: Call(speaking.say, f"Words\n\n{s.last}", s.pick([s.name(), "narrator"]))),
    Move(1, lambda s: Call(writing.write, writing.Draft(s.pick("AB"), f"Clue {s.last}")), by=ANN),
    Move(1, lambda s: Call(writing.write, writing.Draft(s.pick("BC"), "Soon", "1/2"), s.pick([None, *PORTRAITS]))),
    Move(1, edit_a_note),
    Move(1, lambda s: Call(playing.tick, s.pick(s.open("note")).number, s.pick([1, -1]), s.last)),
    Move(1, lambda s: Call(s.pick([playing.post_again, pictures.remove]), s.pick(s.open("note")).number)),
    Move(1, lambda s: Call(writing.delete, s.pick(s.open("note")).number)),
    Move(1, lambda s: Call(plain_rolls.roll, "2d6+1", secret=s.maybe())),
    Move(1, lambda s: Call(fixing.fix, s.pick(s.cards).entry.number, str(s.number(5, 20)))),
    Move(2, lambda s: Call(tension.add, s.number(1, 4))),
    Move(1, lambda s: Call(tension.remove, 1)),
    Move(1, lambda s: Call(tension.set_to, s.number(0, 3))),
    Move(2, lambda s: Call(tension.roll, town=s.maybe(0.2))),
    Move(8, unleash),
    Move(1, lambda s: Call(rests.camp, s.pick([None, s.name()]))),
    Move(1, lambda s: Call(rests.short_rest, s.pick([None, s.name()]))),
    Move(1, lambda s: Call(rests.start_session)),
    Move(1, lambda s: Call(scene_actions.end)),
    Move(1, lambda s: Call(scene_actions.start, None, s.pick([None, s.name()]))),
    Move(1, lambda s: Call(closing.close_waiting, s.last)),
    Move(1, lambda s: Call(setup.setup, None, "short" if s.snapshot.edition == "full" else "full")),
    Move(4, lambda s: Call(track_actions.adjust, s.pick(SHEET_TRACKS), f"{s.pick('++-=')}{s.number(1, 6)}", s.name())),
    Move(1, lambda s: Call(track_actions.adjust, s.pick(SHEET_TRACKS), f"{s.pick('+-=')}1d6", f"{s.name()}, party")),
    Move(1, lambda s: Call(track_actions.adjust, Track.EROSION, "+9", s.name())),
    Move(4, lambda s: Call(condition_actions.add, s.pick(["Suppressed", "Drunk"]), s.pick([s.name(), "party"]))),
    Move(1, remove_condition),
    Move(2, lambda s: Call(mettle.react, s.pick(Reaction), s.name())),
    Move(6, lambda s: Call(mettle.shake_off, s.name(lambda each: each.condition("Suppressed")))),
    Move(1, lambda s: Call(mettle.my_turn, s.name())),
    Move(1, lambda s: Call(memories.write, s.pick(Pillar), f"Text {s.last}", s.name())),
    Move(2, ember),
    Move(6, pay),
    Move(1, lambda s: Call(memories.burn, s.pick(Pillar), s.name())),
    Move(1, restore),
    Move(1, lambda s: Call(characters.create, f"Extra {s.last}", "IRON 2, GRIT 2", npc=s.maybe(0.3))),
    Move(1, edit),
    Move(1, lambda s: Call(npcs.add, f"Foe {s.last}", s.pick(["Ashborn", "Circle Guardian"]))),
    Move(3, lambda s: Call(npcs.introduce, s.name(lambda each: each.npc and not each.revealed))),
    Move(1, lambda s: Call(attack_actions.set_stance, s.pick(get_args(Stance)), s.name())),
    Move(3, lambda s: Call(treatment_actions.treat, s.name(lambda each: each.health), named=s.up().name)),
    Move(1, build),
    Move(2, learn_talents),
    Move(5, use_talent),
    Move(30, answer_with_a_talent),
    Move(6, apply_talent),
    Move(1, lambda s: Call(portraits.set_portrait, s.name(), s.pick([*PORTRAITS, None]))),
    Move(2, lambda s: Call(advancing.award, s.number(10, 20), s.number(60, 100), split=s.maybe(0.3))),
    Move(3, advance),
    Move(2, lambda s: Call(rests.downtime, s.pick(Downtime), s.name())),
    Move(2, lambda s: Call(gear.add, s.pick(ITEMS), s.number(1, 3), s.name())),
    Move(3, lambda s: Call(gear.buy, s.pick(ITEMS), 1, s.name(lambda each: each.value(Track.SCRIP) >= 60))),
    Move(2, lambda s: part_with(s, gear.remove)),
    Move(4, use_an_item),
    Move(2, lambda s: part_with(s, gear.give, s.name())),
    Move(2, lambda s: part_with(s, gear.give, "stash")),
    Move(4, lambda s: Call(gear.give, s.pick(s.snapshot.stash.items), s.name(), 1, "stash")),
    Move(3, lambda s: part_with(s, gear.sell)),
    Move(3, lambda s: Call(gear.pay, "3", s.pick(["stash", s.name()]), s.name(lambda each: each.value(Track.SCRIP)))),
    Move(2, equip),
    Move(1, import_file),
    Move(1, lambda s: Call(characters.use, s.name())),
    Move(1, lambda s: Call(characters.give, s.name(), s.pick([ANN, BOB]))),
    Move(1, lambda s: s.only_if(len(s.living) > 2, Call(characters.delete, s.pick(s.everyone).number))),
    Move(1, lambda s: Call(requests.ask, "stealth")),
    Move(1, lambda s: Call(extended.start, "Dig", 3, 3, check="labor")),
    Move(2, lambda s: Call(contests.start, s.typed(), s.pick(["3", s.name()]))),
    Move(6, roll_on),
    Move(2, end_interval),
    Move(1, lambda s: Call(answering.close, s.pick(s.cards).entry.number)),
)

FIGHT_MOVES = (
    Move(20, lambda s: s.only_if(not s.fight, Call(count.start, s.pick([None, 2, 6])))),
    Move(
        10,
        lambda s: s.only_if(
            not any(each.npc for each in s.living),
            Call(characters.create, f"Thug{s.last}", "Pool 4, Armor 1, Vitality 20", npc=True),
        ),
    ),
    Move(8, lambda s: Call(count.join, s.bystander(), stakes=s.stakes())),
    Move(6, lambda s: Call(count.add, s.bystander())),
    Move(1, lambda s: s.only_if(s.fight, Call(count.add, s.name(lambda each: each.npc), 2))),
    Move(2, lambda s: Call(placing.move, s.pick(s.fighters).name, s.number(0, 19))),
    Move(6, lambda s: s.only_if(s.fighters, Call(named_actions.act, s.pick(PLAIN_ACTIONS), s.up().name))),
    Move(6, stabilize),
    Move(8, lambda s: Call(move_panel.go, heading(s), s.pick(each for each in ALONG_THE_LINE if each != "Charge"))),
    Move(60, charge),
    Move(2, lambda s: Call(placing.put, s.pick(s.fighters).name, s.pick([None, 7]), s.number(-8, 8))),
    Move(8, lambda s: Call(foe_play.play, *s.turn_of(s.pick(s.fighters[:1])))),
    Move(2, lambda s: s.only_if(s.fight, Call(foe_play.leave_on, None, on=s.maybe(0.8)))),
    Move(
        8, lambda s: Call(foe_play.pass_up, *s.turn_of(s.pick(each for each in s.fighters[:1] if s.fight.plays_itself)))
    ),
    Move(8, give_an_order),
    Move(4, lambda s: Call(order_actions.cancel, s.pick(s.fight.state.orders if s.fight else ()))),
    Move(2, lambda s: Call(order_actions.set_away, (who := s.someone(is_a_player)).number, away=not who.away)),
    Move(2, lambda s: s.only_if(s.fighters, Call(holding.hold, "Soon", s.up().name))),
    Move(
        4,
        lambda s: Call(
            holding.act_now, s.pick([each for each in s.fighters if s.fight.state.fighters[each.number].held_in]).name
        ),
    ),
    Move(
        8, lambda s: Call(attack_actions.take_opening, *s.pick(list(s.fight.state.openings.items()) if s.fight else []))
    ),
    Move(2, lambda s: Call(placing.place, s.pick(s.fighters).name, s.number(-3, 8))),
    Move(3, lambda s: s.only_if(s.fight and not s.fight.state.begun, Call(count.begin))),
    Move(2, lambda s: s.only_if(s.fight, Call(count.add, "Ashborn", s.number(1, 2), hidden=True))),
    Move(6, lambda s: Call(placing.reveal, s.pick(s.hidden).name)),
    Move(6, lambda s: Call(placing.stay_hidden, *s.turn_of(s.pick(s.hidden)))),
    Move(8, lambda s: Call(count.clear_copies, s.someone(lambda each: each.copied_for and not s.fight).copied_for)),
    Move(2, lambda s: Call(encounter_actions.save, f"Ambush {s.last}", "2 Ashborn")),
    Move(2, lambda s: Call(encounter_actions.start, s.pick(s.open("encounter")).number, hidden=s.maybe())),
    Move(2, lambda s: Call(encounter_actions.delete, s.pick(s.open("encounter")).number)),
    Move(2, house_rule),
    Move(2, lambda s: Call(editing.delete, explaining.code_of(s.pick(list(HOUSE_RULES))))),
    Move(12, attack_again),
    Move(
        3, lambda s: Call(attack_actions.attack, s.name(), weapon="Carbine", mods="-9", named=s.pick(s.fighters).name)
    ),
    Move(3, lambda s: Call(attack_actions.attack, s.name(), weapon="Repeater", named=s.pick(s.fighters).name)),
    Move(60, lambda s: Call(attack_actions.second_shot, s.roll_with("second_shot"))),
    Move(8, lambda s: Call(attack_actions.attack, s.name(), weapon="Derringer", mods="-10", named=s.up().name)),
    Move(60, lambda s: Call(attack_actions.jam, s.roll_with("jam"))),
    Move(30, attack),
    Move(25, lambda s: Call(attack_actions.answer, s.pick(s.open("standoff")).number, s.pick([None, Reaction.DODGE]))),
    Move(20, lambda s: Call(attack_actions.call_off, s.pick(s.open("standoff")).number)),
    Move(4, attack_from_the_panel),
    Move(90, intercept),
    Move(2, lambda s: Call(track_actions.adjust, Track.VITALITY, "=0", s.pick(s.fighters).name)),
    Move(2, lambda s: s.only_if(s.fight, Call(count.add, "Dust Vulture Raider", horde=s.number(3, 5)))),
    Move(3, lambda s: s.only_if(s.fight, Call(morale_actions.check, s.pick(["9", "13", "15"])))),
    Move(8, _let_morale_pass),
    Move(
        3,
        lambda s: Call(
            named_actions.act, "Intimidate", s.up().name, target=s.pick([each for each in s.fighters if each.npc]).name
        ),
    ),
    Move(
        6,
        lambda s: s.only_if(
            s.fighters and any(map(rousing.can_be_rallied, s.fighters)), Call(named_actions.act, "Rally", s.up().name)
        ),
    ),
    Move(2, lambda s: Call(count.leave, s.pick(s.fighters).name)),
    Move(2, lambda s: s.only_if(s.fight, Call(count.end))),
)
