"""Seeded fights in which everyone holds Talents drawn from the whole book, so that a new entry is covered by itself."""

import random
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace

from frozendict import frozendict

from engine.actions.attacks import attack_actions
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.characters import sheet_changes
from engine.actions.group_rolls import answering, tallies
from engine.actions.rolls import answer_offers, rerolls, roll_actions, roll_state
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import answer_actions, talent_actions
from engine.actions.turns import fights
from engine.content.talents import TALENTS
from engine.errors import Question, Refusal
from engine.rules.effects.tags import choices
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from tests.support.random_fights import RandomFight, Turn
from tests.support.world import ANN, BOB, GM

ADEPT = (
    "IRON 2, GRIT 2, QUICK 2, SAVVY 2, SWAY 1, ECHO 5, Ballistics 2, Melee 2, Brawl 2, Medicine 2, Channel 1, "
    "Resilience 1, Focus 1, Defense 9, Mettle 12, Vitality 10\nWeapon: {}\nGear: Bowie Knife, Derringer"
)
PARTY = {
    "Caleb": (ANN, ADEPT.format("Peacemaker")),
    "Mara": (BOB, ADEPT.format("Coach Gun")),
    "Silas": (ANN, ADEPT.format("Saber") + "\nArmor 1"),
}
FOES = {"Thug": ADEPT.format("Peacemaker"), "Brute": ADEPT.format("Sledgehammer")}
PLAYING = [each for each in TALENTS.values() if each.rules]
OUT_OF_TURN = [each for each in PLAYING if each.is_an_answer or each.waits_for_an_event]
SPARE_WEAPONS = ("Bowie Knife", "Derringer", "Unarmed")
HELD = 6  # besides those, and the one whose turn it is to be tried


async def agreeing(world, action, *args):
    """Run an action as the GM. Each question gets an answer that rests on its words alone, as it would at any table."""
    taps = []
    while True:
        try:
            return await world.act(GM, action, *args, tapping=taps)
        except Question as question:
            taps.append(question.labels[zlib.crc32(str(question).encode()) % len(question.labels)])


@dataclass(frozen=True)
class Deal:
    """Each fighter's Talents and Vitality for a turn. Their other tracks are eased, so that they can go on paying."""

    hands: dict[str, tuple[str, ...]]
    vitality: dict[str, int]
    cured: tuple[str, ...]  # who lose their conditions

    async def take(self, world):
        return await agreeing(world, self._deal)

    def _deal(self, table):
        for who in fights.require_fight(table).people.values():
            talents = frozendict({name: TALENTS[name].rank for name in self.hands[who.name]})
            sheet_changes.refit(table, who, replace(who.sheet, talents=talents))
            for track, value in ((Track.METTLE, 7), (Track.STRAIN, 0), (Track.EROSION, 0), (Track.OWED, 0)):
                table.ledger.shift(who, track, value - who.value(track))
            table.ledger.shift(who, Track.VITALITY, self.vitality.get(who.name, who.vitality) - who.vitality)
            for condition in who.conditions if who.name in self.cured else ():
                table.ledger.set_condition(who, condition.name, None)
            for name in talents.keys() & who.uses.keys():
                table.ledger.set_uses(who, name, None)
        table.log("Dealt", audience="gm")


@dataclass(frozen=True)
class TalentTurn(Turn):
    """A turn that may also be a plain check, or the use of a Talent, which `mods` then names."""

    check: str = ""

    async def take(self, world):
        return await agreeing(world, self._take)

    def _declare(self, table):
        if self.kind == "check":
            return roll_actions.roll(table, RollInput(check=self.check, tn="11", mods=self.mods, character=self.who))
        if self.kind != "talent":
            return super()._declare(table)
        return talent_actions.use(table, self.mods, self.target, self.who)

    def _take(self, table):
        result = super()._take(table)
        while isinstance(result, ReactionPrompt):
            result = attack_actions.answer(table, result.entry.number, None)
        return result


async def first_that_works(world, turns):
    """Take the first of these turns that is not refused. Returns it with its result, or None twice."""
    for turn in turns:
        with suppress(Refusal):
            return turn, await turn.take(world)
    return None, None


def _roll_to_resist(table):
    """Roll for the first player whom an effect waits on. Returns whether there was one."""
    for board in reversed(table.rows.open_boards("request")):
        if waiting := tallies.tally(table, board.number).waiting:
            answering.roll_on(table, answering.Attempt(board.number, character=waiting[0]))
            return True
    return False


async def resist_all(world):
    """Yields after each command."""
    while await agreeing(world, _roll_to_resist):
        yield


def rolls_since(table, number):
    """The standing rolls from this entry on, oldest first."""
    later = history.page(table.rows, None, None, number - 1, 200, older=False)
    return [each for each in later if each.kind == "roll" and not each.undone_by]


class TalentFight(RandomFight):
    """Each turn tries the next Talent of the book. So many seeds of so many turns between them try every one."""

    party, foes = PARTY, FOES

    def __init__(self, database, seed, turns):
        super().__init__(database, seed)
        order = random.Random(0).sample(PLAYING, len(PLAYING))
        self._to_try = iter((order * (seed * turns // len(order) + 3))[seed * turns :])

    async def next_deal(self, world):
        return await world.look(GM, self._next_deal)

    def _next_deal(self, table):
        people, self._tried = fights.require_fight(table).people.values(), next(self._to_try)
        hands = {}
        for who in people:
            held = (*self.chance.sample(PLAYING, HELD), *(each for each in OUT_OF_TURN if self._maybe(0.4)))
            hands[who.name] = tuple(dict.fromkeys(each.name for each in (self._tried, *held)))
        is_redrawn = (each for each in people if self._maybe(0.6 if each.vitality <= 0 else 0.15))
        vitality = {each.name: self.chance.choice([1, 2, 3, 6, 7, 10]) for each in is_redrawn}
        return Deal(hands, vitality, tuple(each.name for each in people if self._maybe(0.25)))

    def _next_turn(self, table):
        """Ways to take the turn with its Talent, and then without. The first that is not refused is the one."""
        if (plain := super()._next_turn(table)) is None:
            return []
        talent, turn = self._tried, TalentTurn(**vars(plain) | {"weapon": None})
        others = [each.name for each in fights.require_fight(table).order if each.name != turn.who]
        target = turn.target if turn.target in others else self.chance.choice(others)
        attacks = [replace(turn, kind="attack", target=target, weapon=each) for each in (None, *SPARE_WEAPONS)]
        if talent in OUT_OF_TURN or (talent.applies_by_itself and not talent.is_a_boost):
            return [turn, *attacks] if turn.kind == "treat" else attacks
        several = ", ".join(dict.fromkeys([target, *self.chance.sample(others, min(len(others), 2))]))
        used = [replace(turn, kind="talent", mods=talent.name, target=each) for each in (several, target, None)]
        if not talent.is_a_boost or talent.lasts:
            return [*used, *attacks]
        skills = [tag for rule in talent.rules for test in rule.tests for tag in choices(test) if tag in list(Skill)]
        checks = [replace(turn, kind="check", check=each) for each in skills[:1]]
        named = [replace(each, mods=talent.name) for each in (*attacks, *checks)]
        return [*(used[:1] if talent.attacks_its_target else ()), *named, *attacks]

    async def revise(self, world, result):
        """Revise and answer the turn's roll, and those that resist or answer it. Yields after each command."""
        async for _ in resist_all(world):
            yield None
        for _ in range(self.chance.randint(1, 5)):
            with suppress(Refusal):
                before = self.chance.getstate()

                def revision(table, before=before):
                    self.chance.setstate(before)  # A question runs it again.
                    return self._any_revision(table, result.entry.number)

                yield await agreeing(world, revision)
                async for _ in resist_all(world):
                    yield None

    def _any_revision(self, table, first):
        if not (rolls := rolls_since(table, first)):
            raise Refusal("There is no roll to revise.")
        # Few rolls to resist can be Steeled, so picking among all would seldom find one.
        rare = [each for each in rolls if each.roll.resisting and roll_state.view(table, each).steel]
        if rare and self._maybe(0.7):
            return rerolls.steel(table, rare[0].number)
        entry = rolls[0] if self._maybe(0.5) else self.chance.choice(rolls)
        view = roll_state.view(table, entry)
        if view.answers and self._maybe(0.6):
            offer = self.chance.choice(view.answers)
            code = answer_offers.code_of(offer.talent)
            return answer_actions.answer(table, entry.number, offer.character, code, offer.victim).revised
        if view.steel and self._maybe(0.5):
            return rerolls.steel(table, entry.number)
        return self._revision(table, entry.number)
