"""Carry out a choice through the actions that a person would use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine.actions.attacks import attacking, psionic_shots
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.effects.choosing import NO_MORE
from engine.actions.effects.ground.reaching import CATCHING_FRIENDS
from engine.actions.fights import breaking_free, morale, moving, plain_actions, strides, treating
from engine.actions.tactics.choices import CheckMorale, Choice, Deed, Move, Plain, Strike, Treat, Use
from engine.actions.talents import talent_actions
from engine.actions.talents.answer_actions import Answered
from engine.actions.turns import turns
from engine.actions.turns.fights import ActiveFight
from engine.answers import Answers
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.combat.count import BREAK_FREE
from engine.rules.combat.weapons import Weapon
from engine.rules.stakes import Stakes
from engine.table.table import Report
from engine.values import replace

T = TypeVar("T")
_NO_STAKES = Stakes()


@dataclass(frozen=True)
class _Decided(Answers):
    """Answers for a turn with nobody to ask: the option that was chosen, or else the least."""

    option: str = ""
    catches_friends: bool = True

    def choose(self, question: str, options: Mapping[str, T]) -> T:
        return options[next(each for each in (self.option, NO_MORE, *options) if each in options)]

    def confirm(self, question: str, label: str = "Confirm") -> None:
        """Agree to catch friends, if the choice has weighed that. Any other doubt is for a person to settle."""
        if label != CATCHING_FRIENDS:
            raise Refusal(question)
        if not self.catches_friends:  # The log keeps this, and a name in it would outlast its player's erasure.
            raise Refusal("That attack would also catch a friend.")


def carry_out(
    fight: ActiveFight,
    character: Character,
    choice: Choice,
    *,
    catches_friends: bool = True,
    as_it_is_done: Callable[[], None] | None = None,
) -> Report | ReactionPrompt:
    """Take a fighter's turn. It checks whose turn it is, but not that the actor may play them.

    What `as_it_is_done` changes is logged with the deed, after any move that comes before it.
    """
    table, deed = fight.table, choice.deed
    actor = table.actor
    option = deed.option if isinstance(deed, Use) else ""
    table.actor = replace(actor, answers=_Decided(option=option, catches_friends=catches_friends))
    try:
        if choice.before:
            moved = _done(fight, character, choice.before, deed.weapon if isinstance(deed, Strike) else None)
            if table.demanded:  # The move has brought someone into an aura. The turn goes on after that roll.
                return moved
        if as_it_is_done:
            as_it_is_done()
        return _done(fight, character, deed)
    finally:
        table.actor = actor


def _done(
    fight: ActiveFight, character: Character, deed: Deed, ending_with: Weapon | None = None
) -> Report | ReactionPrompt:
    table = fight.table
    match deed:
        case Strike((first, *also), weapon, talent):
            shot = None
            if talent and talent.is_a_shot:
                shot = psionic_shots.shot_of(
                    talent, psionic_shots.channeling_of(table, character, talent, first), weapon
                )
            mods = talent.name if talent and not shot else None
            return attacking.attack(
                table, character, first, weapon, mods, _NO_STAKES, shot, also=also, picks_its_benefit=True
            )
        case Use(talent, targets):
            used = talent_actions.use(table, talent.name, [each.number for each in targets], character.number)
            assert not isinstance(used, Answered)
            return used
        case CheckMorale(owed):
            return table.report(morale.roll_due(fight, owed))
        case Treat(patient, care):
            return treating.treat(table, character, patient, care, None)
    assert isinstance(deed, Plain | Move)
    turns.check_turn(table, character, deed.action)
    if isinstance(deed, Move):
        return moving.take(fight, character, strides.plan(fight, character, *deed, ending_with))
    if deed.action == BREAK_FREE:
        return breaking_free.break_free(fight, character)
    return plain_actions.take(fight, character, deed.action)
