"""Seeded fights between frail people, with runs of revisions on the latest roll."""

import random
from dataclasses import dataclass, replace

from engine.actions.attacks import attack_actions, intercepts
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.campaign import setup
from engine.actions.characters import characters
from engine.actions.fights import count, named_actions, treating, treatment_actions
from engine.actions.rolls import benefits, offers, rerolls, roll_state
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling
from engine.actions.turns import fights
from engine.actions.undo import fixing
from engine.errors import Refusal
from engine.records.board import Fight
from engine.rules.combat.count import Cover
from engine.rules.consequences import Price
from engine.rules.editions import Benefit
from engine.rules.sheets.mettle import reactions_to
from engine.rules.sheets.tracks import Health
from engine.rules.stakes import Stakes
from tests.support.campaign_files import snapshot_of
from tests.support.world import ANN, BOB, GM, World

SKILLS = "IRON 2, GRIT 1, QUICK 2, SAVVY 2, SWAY 1, ECHO 2, Ballistics 2, Melee 2, Brawl 2, Medicine 2, Channel 2"
PARTY = {
    "Caleb": (ANN, f"{SKILLS}, Mettle 12, Vitality 5\nWeapon: Derringer"),
    "Mara": (BOB, f"{SKILLS}, Mettle 12, Vitality 4\nWeapon: Poor Derringer"),
    "Silas": (ANN, f"{SKILLS}, Mettle 12, Vitality 7, Armor 1\nWeapon: LeMat"),
}
FOES = {
    "Thug": "Pool 4, Mettle 9, Vitality 5\nWeapon: Derringer",
    "Brute": "Pool 5, Mettle 9, Vitality 9, Armor 1\nWeapon: Peacemaker",
    "Lurker": "Pool 4, Mettle 9, Vitality 6\nWeapon: Derringer",
}
IN_HAND = None
WEAPONS = (
    *[IN_HAND] * 3,
    "Bowie Knife",
    "Brass Knuckles",
    "Sap (WR 0, Tempo 4, melee, Stun, Bleed)",
    "Bolas (WR 1, Tempo 4, Knockdown, Stun)",
    "Boiler Gun (WR 2, Tempo 7, Volatile)",
)
PLAIN_ACTIONS = ("Aim", "Aim", "Take Cover", "Take Cover", "Speed Reload", "Clear a Jam", "Recover", "Stand Up", "Wait")
FACES = (5, 3, 1, 1, 2, 2, 2, 6)  # weights, for many Fumbles and Criticals


@dataclass(frozen=True)
class Turn:
    """One action. It names no entry, so that two campaigns can both take it."""

    kind: str
    who: str
    target: str | None = None
    weapon: str | None = None
    mods: str | None = None
    stakes: Stakes = Stakes()
    guard: int | None = None  # which of the weapon's Reactions answers it

    async def take(self, world):
        return await world.act(GM, self._take)

    def _take(self, table):
        result = self._declare(table)
        if not isinstance(result, ReactionPrompt):
            return result
        guards = reactions_to(result.state.weapon)
        reaction = None if self.guard is None else guards[self.guard % len(guards)]
        return attack_actions.answer(table, result.entry.number, reaction)

    def _declare(self, table):
        match self.kind:
            case "attack":
                options = {"weapon": self.weapon, "mods": self.mods, "stakes": self.stakes, "named": self.who}
                return attack_actions.attack(table, self.target, **options)
            case "cast":
                return channeling.channel(table, 2, RollInput(character=self.who, stakes=self.stakes))
            case "treat":
                return treatment_actions.treat(table, self.target, named=self.who)
        cover = Cover.HARD if self.kind == "Take Cover" else None
        return named_actions.act(table, self.kind, self.who, target=self.target, cover=cover)


class RandomFight:
    """The GM acts for everyone, nearly always in turn."""

    party, foes = PARTY, FOES

    def __init__(self, database, seed):
        self.database, self.seed, self.chance = database, seed, random.Random(seed)

    async def seated(self):
        """A new campaign, with the same people each time."""
        world = World(self.database)
        await world.act(GM, setup.setup, None, ("full", "short")[self.seed % 2])
        for name, (owner, sheet) in self.party.items():
            await world.act(owner, characters.create, name, sheet)
        for name, sheet in self.foes.items():
            await world.act(GM, characters.create, name, sheet, npc=True)
        return world

    def loaded_dice(self):
        chance = random.Random(f"dice {self.seed}")
        return lambda dice, sides: chance.choices(range(1, sides + 1), (FACES * 3)[:sides], k=dice)

    async def open(self, world):
        """Yields after each command."""
        world.game.roller = self.loaded_dice()
        yield await world.act(GM, count.start)
        for name in (*self.party, *self.foes):
            yield await world.act(GM, count.add, name, hidden=name == "Lurker")
        yield await world.act(GM, count.begin)

    async def next_turn(self, world):
        """None once too few are left."""
        return await world.look(GM, self._next_turn)

    def _next_turn(self, table):
        pick, maybe, fight = self.chance.choice, self._maybe, fights.require_fight(table)
        if len(order := fight.order) < 2:
            return None
        who = order[0] if maybe(0.93) else pick(order)
        living = [each for each in fight.people.values() if each.health is not Health.DEAD]
        patients = [each for each in living if (each.health or each.conditions) and treating.needs(table, each, who)]
        others = [each for each in order if each is not who]
        target = others[0] if maybe(0.6) else pick(others)  # hurting whoever is next changes how their turn starts
        stakes = Stakes(pick([0, 0, 0, 1, 2]), maybe(0.05))
        guard = pick([None, None, 0, 1])
        if patients and maybe(0.3):
            return Turn("treat", who.name, pick(patients).name)
        if maybe(0.2):
            return Turn(pick(PLAIN_ACTIONS), who.name)
        if maybe(0.1):
            return Turn("cast", who.name, stakes=stakes)
        if maybe(0.1):
            return Turn("Grapple", who.name, target.name, guard=guard)
        return Turn("attack", who.name, target.name, pick(WEAPONS), pick([None, None, "called shot"]), stakes, guard)

    async def revise(self, world, result):
        """Up to four revisions of the roll, if it was one. Yields each."""
        for _ in range(self.chance.randint(0, 4) if isinstance(result, roll_state.RollView) else 0):
            try:
                revised = await world.act(GM, self._revision, result.entry.number)
            except Refusal:
                continue
            yield revised

    def _revision(self, table, number):
        pick, maybe = self.chance.choice, self._maybe
        view = roll_state.view(table, roll_state.stored_roll(table, number))
        roll = view.entry.roll
        if view.jam and maybe(0.6):
            return attack_actions.jam(table, number)
        if view.answer:
            return offers.answer(table, number, accept=maybe(0.7))
        if view.offer and maybe(0.3):
            return offers.offer(table, number, Price.STRAIN)
        if view.benefits and maybe(0.6):
            quality = Benefit.QUALITY in view.benefits and maybe(0.8)
            return benefits.take_benefit(table, number, Benefit.QUALITY if quality else pick(view.benefits))
        if view.intercept and maybe(0.4):
            allies = [each for each in fights.require_fight(table).order if not each.npc]
            return intercepts.intercept(table, number, pick(allies or [view.character]).number)
        if any(each.source == "called shot" for each in roll.declaration.modifiers) and maybe(0.4):
            return fixing.fix(table, number, None, "quick shot")
        if view.push and maybe(0.6):
            return rerolls.push(table, number, pick(range(len(roll.dice))))
        return fixing.fix(table, number, str(self.chance.randint(5, 20)))

    def _maybe(self, odds):
        return self.chance.random() < odds


async def snapshot(world):
    return await world.look(GM, snapshot_of)


def the_count(campaign):
    return next(each.state for each in reversed(campaign.boards) if isinstance(each.state, Fight))


def without_entry_numbers(campaign):
    """Every sheet and fighter, the clock and the pool, as two campaigns with different logs can agree on them."""
    fight = the_count(campaign)
    state = {"pool": campaign.tension, "clock": fight.clock, "called": fight.called, "guns": fight.guns}
    for each in campaign.characters:
        fighter, uses = fight.fighters[each.number], {name: use.count for name, use in each.uses.items()}
        sheet = replace(each, open_roll=None, generations=None, revealed=None, uses=uses, prepaid=set(each.prepaid))
        place = replace(fighter, last_action=0, last_attack=0, events=None)
        state |= {(each.name, field): value for field, value in (vars(sheet) | vars(place)).items()}
    return state
