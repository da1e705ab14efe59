"""What goes on by itself after an action. `Game.go_on` takes each step in a transaction of its own."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from engine.actions.by_post import away_answers
from engine.actions.tactics import setting_off
from engine.actions.turns import fights
from engine.table.table import Table


class Sequel(NamedTuple):
    """Something to do as a GM who is nobody. It must look again whether it is due, since others may act first."""

    key: object  # A step that is waiting already is not queued again.
    channel_id: int | None  # where it acts, and where its news is posted
    take: Callable[[Table], object]
    give_up: Callable[[Table], object]  # if it is refused or fails, so that a person is awaited instead


def due(table: Table) -> list[Sequel]:
    """At the end of an action, list what is to follow it. Nothing follows an undo or a fix."""
    if setting_off.is_a_mend(table):
        return []
    return _for_the_away(away_answers.due(table)) + [
        Sequel(
            ("fight", number := fight.board.number),
            fight.entry.channel_id,
            partial(setting_off.go_on, number=number),
            partial(setting_off.pause, number=number),
        )
        for fight in fights.running(table)
        if fight.board.goes_on
    ]


def unmarked(table: Table) -> list[Sequel]:
    """At a start, list the steps that a crash cut off and that `due` cannot find, since no board is marked for them."""
    return _for_the_away(away_answers.offers_unanswered(table))


def _for_the_away(by_channel: Mapping[int | None, tuple[int, ...]]) -> list[Sequel]:
    return [
        Sequel(
            ("away", cards),
            channel_id,
            partial(away_answers.give, cards=cards),
            partial(away_answers.leave, cards=cards),
        )
        for channel_id, cards in by_channel.items()
    ]
