"""Answer for a player who has not: plainly, through the real actions, and spending nothing that they did not order."""

from collections.abc import Callable, Sequence

from engine.actions.attacks import attack_actions, criticals, defending, reaction_prompts
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.by_post import answered
from engine.actions.by_post.waits import Need, Wait, still_waits
from engine.actions.fights import count
from engine.actions.group_rolls import answering, resistance, tallies
from engine.actions.group_rolls.resistance import Demanded, RolledForThem
from engine.actions.rolls import benefits, offers, roll_state
from engine.actions.tactics import orders
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.errors import BrokenPromise, Refusal
from engine.records.character import Character
from engine.records.entry import Entry, Unpressed
from engine.records.purposes import Attack
from engine.records.revisions import RevisionKind
from engine.rules.editions import Benefit
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.attempts import all_or_nothing
from engine.table.table import Table

TIME_IS_UP: Unpressed = "deadline"
AWAY: Unpressed = "away"
_TITLES = {TIME_IS_UP: "Time is up", AWAY: "Answered while Away"}


def give(table: Table, waits: Sequence[Wait], why: Unpressed) -> list[Wait]:
    """Answer these waits, which are all in the actor's channel, as one command that one undo takes back.

    Returns those that have no safe answer, for which nothing has changed. One that no longer waits is passed over.
    It must be the first thing that its transaction logs, and its actor is a GM who is nobody.
    """
    if table.entries or table.actor.user_id or not table.is_gm:
        raise BrokenPromise("safe answers are a command of their own, which nobody gives")
    unanswered = []
    # A cost comes first, since any other roll of that character's would close the one that it was offered for.
    for wait in sorted(waits, key=lambda each: (each.need is not Need.COST, each.card.number)):
        try:
            with all_or_nothing(table):
                _answer(table, wait, why)
        except Refusal:
            unanswered.append(wait)
    for entry in table.entries:
        entry.unpressed = why
    if table.entries:
        table.news = [answered.view(table, table.entries[0]), *filter(_needs_its_own_card, table.news)]
    return unanswered


def _answer(table: Table, wait: Wait, why: Unpressed) -> None:
    if wait.need not in ANSWERABLE or wait.player is None or wait.card.audience != "all":
        raise Refusal("That is not for the bot to answer.")
    if not _still_waits(table, wait):
        return
    character = access.numbered(table, wait.character)
    if character.npc or character.hollow:
        raise Refusal("Nothing is decided for a GM.")
    if not table.entries:
        table.log(_TITLES[why])
    _ANSWERS[wait.need](table, wait, character)
    resistance.follow_demands(table)


def _still_waits(table: Table, wait: Wait) -> bool:
    """Whether a wait holds yet. Declining a cost opens its roll's other choices afresh, and they are the same wait."""
    declined = (each for each in table.entries if each.title == RevisionKind.DECLINE)
    stage = next((each.number for each in declined if each.character == wait.character), None)
    if wait.need is Need.CHOICE and stage and still_waits(table, wait._replace(stage=stage)):
        return True
    return still_waits(table, wait)


def _needs_its_own_card(news: object) -> bool:
    """Whether a piece of news says more than the one message does, which tells every roll to resist that was made."""
    return bool(news.tally.waiting) if isinstance(news, Demanded) else not isinstance(news, RolledForThem)


def _roll(table: Table, wait: Wait, character: Character) -> None:
    with tallies.watching(table, wait.card.number):  # Nobody is looking at a contest's card to see who has won.
        answering.roll_on(table, answering.Attempt(wait.card.number, wait.stage, character.number))


def _join(table: Table, wait: Wait, character: Character) -> None:
    count.join(table, character.number, number=wait.card.number)


def _meet_the_attack(table: Table, wait: Wait, character: Character) -> None:
    weapon = reaction_prompts.prompt_for(table, wait.card.number).state.weapon
    reaction = defending.standing_answer(character, defending.guards(table, character, weapon))
    attack_actions.answer(table, wait.card.number, reaction, character.number)


def _keep_the_failure(table: Table, wait: Wait, character: Character) -> None:
    offers.answer(table, wait.card.number, accept=False)


def _pass_up(table: Table, wait: Wait, character: Character) -> None:
    """Give up one character's choices and nobody else's. A Critical's benefit is free, so it is taken first."""
    fight = fights.require_fight(table, wait.card.number)
    roll = table.rows.get(ENTRIES, character.open_roll)
    if roll and roll.audience == "all" and (benefit := _free_benefit(fight, character, roll)):
        benefits.take_benefit(table, roll.number, benefit)
    fight.set(passed=fight.state.passed.set(character.number, table.ledger.entry_number))
    table.log(answered.PASSES, character)


def _free_benefit(fight: ActiveFight, character: Character, entry: Entry) -> Benefit | None:
    """Pick a hit's benefit as the tactics do, and for any other Critical one that needs nobody to tell it."""
    offered = roll_state.view(fight.table, entry).benefits
    is_a_hit = offered and isinstance(entry.roll.purpose, Attack)
    best = criticals.with_its_best_benefit(fight, character, entry.roll).benefit if is_a_hit else None
    return next((each for each in (best, Benefit.ADRENALINE, Benefit.STEP) if each in offered), None)


def _take_the_turn(table: Table, wait: Wait, character: Character) -> None:
    made = orders.take_the_turn(fights.require_fight(table, wait.card.number), character)
    table.news += [made] if isinstance(made, ReactionPrompt) else []  # An order can attack a friend who has turned.


_ANSWERS: dict[Need, Callable[[Table, Wait, Character], None]] = {
    Need.ROLL: _roll,
    Need.JOIN: _join,
    Need.REACTION: _meet_the_attack,
    Need.COST: _keep_the_failure,
    Need.CHOICE: _pass_up,
    Need.TURN: _take_the_turn,
}
ANSWERABLE = frozenset(_ANSWERS)
"""The needs that have a safe answer. A benefit has none: it holds nobody up, and is still there when they come back."""
