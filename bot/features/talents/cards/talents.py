"""The card for a Talent that was used."""

from typing import Any

from bot.features.attacks.cards.attacks import attack_card, attack_receipt
from bot.features.rolls.ids import OpenApply
from bot.features.talents.cards.answers import answered_by_command, answered_from_menu
from bot.kit.changes import change_lines, own_doing
from bot.kit.happenings import happening_lines, immunity_lines, left_line, on_whom
from bot.kit.parts import Button, Card, Reply
from bot.kit.replies import openly, private_with_notice
from bot.kit.reports import undone_card
from bot.kit.text import dotted, fitted, footer, lines, name_of, plain, plural, small, when
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.rolls.roll_state import RollView
from engine.actions.talents.answer_actions import Answered
from engine.actions.talents.terms import of_a_use
from engine.actions.talents.using import TalentView
from engine.records.talents import TalentUse
from engine.rules.sheets.talents import Timing
from engine.table.secrecy import Seen

Used = RollView | ReactionPrompt | TalentView


def talent_card(view: TalentView) -> Card:
    """The card for a Talent that needed no roll."""
    entry, use = view.entry, view.entry.detail
    assert isinstance(use, TalentUse)
    talent = of_a_use(entry)
    is_passive = talent.timing is Timing.PASSIVE and not use.fired
    deed = f"{name_of(view.character)} {'has' if is_passive else 'uses'} **{plain(entry.note) or 'a Talent'}**"
    deed += when(use.target, f" on {on_whom(use.others, view.people)}")
    if entry.undone_by:
        return undone_card(entry, deed)
    terms = dotted(
        when(is_passive, "Passive"),
        when(talent.timing is Timing.REACTION, "Reaction"),
        when(use.tempo, f"Tempo {use.tempo}"),
        when(talent.also, f"Also takes {plain(talent.also)}"),
        None if use.uses_left is None else f"{plural(use.uses_left, 'use')} left this {talent.per}",
    )
    text = lines(
        deed,
        terms,
        happening_lines(use.happenings, view.people, entry.character),
        immunity_lines([(use.fired, use.occasion)], view.people),
        fitted(change_lines(own_doing(entry.changes), view.people, entry.character), 1500),
        small(when(not use.fired, plain(talent.summary))),
        left_line(use.left),
        footer(entry),
    )
    return Card([text, [Button("Apply", OpenApply(entry.number))] if view.apply else None], shows=entry.number)


def _card(result: Used) -> Card:
    return talent_card(result) if isinstance(result, TalentView) else attack_card(result)


def _receipt(result: Used) -> Card:
    return (
        Card([small(f"Posted as #{result.entry.number}.")])
        if isinstance(result, TalentView)
        else attack_receipt(result)
    )


def talent_used(seen: Seen[Any]) -> Reply:
    """Reply to a command that used a Talent, in whichever way that Talent is used."""
    return (answered_by_command if isinstance(seen.by_actor, Answered) else openly(_card))(seen)


def talent_used_from_menu(seen: Seen[Any]) -> Reply:
    return (answered_from_menu if isinstance(seen.by_actor, Answered) else private_with_notice(_receipt, _card))(seen)
