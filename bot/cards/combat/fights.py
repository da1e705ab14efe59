"""The Count's live card, and the call to each turn."""

from bot.cards.kit.changes import change_lines
from bot.cards.kit.parts import Block, Button, Card, Menu, Option, Tone
from bot.cards.kit.replies import openly
from bot.cards.kit.reports import report_card
from bot.cards.kit.text import dotted, fitted, lines, mention, name_of, small, when
from bot.cards.rolls.dice import dice_line
from bot.cards.rolls.purposes import place_on_count
from bot.cards.rolls.roll import BACKLASH_WORDS, roll_card
from bot.ids.combat import JoinFight, OpenTargets, TakeAction
from engine.mechanics.combat.turns import FightView, TurnCalled, bleeding
from engine.mechanics.rolls.roll_state import RollView
from engine.records.calls import turn_call
from engine.records.changes import ConditionChange
from engine.records.character import Character
from engine.rules.catalog import counted
from engine.rules.combat.count import LOOP, STABILIZE, TEMPOS, on_loop
from engine.rules.sheets.tracks import Health
from engine.table.table import Report

ROW = 10
EMPTY, NOW, PLAYER, FOE = "⬛", "🟨", "🟦", "🟥"


def fight_card(fight: FightView) -> Card:
    number, order = fight.entry.number, fight.order
    if not fight.open:
        return Card(
            [lines("### The Count is over", small(dotted(f"#{number}", "undone" if fight.entry.undone_by else None)))],
            Tone.BAD,
        )
    join = Button("Join", JoinFight(number), "success")
    if not order:
        opening = change_lines(fight.entry.changes, {})
        return Card(
            [lines("### The Count", "Join to roll initiative.", *opening, small(f"#{number}")), [join]],
            Tone.DIRE,
            shows=number,
        )
    dead = [name_of(each) for each in fight.people.values() if each.health is Health.DEAD]
    blocks = [
        lines(f"### The Count · Tick {on_loop(fight.state.fighters[order[0].number].tick)}", _loop(fight)),
        fitted((_place(fight, each, position) for position, each in enumerate(order)), 2800),
        lines(
            f"Dead: {fitted(dead, 600, ', ')}" if dead else None,
            small(dotted(f"#{number}", None if fight.state.begun else "starts with the first action")),
        ),
        *_controls(fight, join),
    ]
    return Card(blocks, Tone.DIRE, shows=number)


def _square(character: Character, position: int) -> str:
    if position == 0:
        return NOW
    return FOE if character.npc else PLAYER


def _loop(fight: FightView) -> str:
    squares = [EMPTY] * LOOP
    for position, each in reversed(list(enumerate(fight.order))):
        squares[on_loop(fight.state.fighters[each.number].tick)] = _square(each, position)
    return lines(
        *(small(f"{''.join(squares[start : start + ROW])} {start}–{start + ROW - 1}") for start in range(0, LOOP, ROW))
    )


def _place(fight: FightView, character: Character, position: int) -> str:
    fighter = fight.state.fighters[character.number]
    downed = character.health is Health.DOWNED
    states = (
        f"{character.health}, {'stable' if fighter.stable else 'bleeding'}" if downed else character.health,
        when(fighter.surprised, "Surprised"),
        when(fighter.exposed, "Exposed"),
        f"Aim +{counted('Aim', fighter.aim).value}" if fighter.aim else None,
        when(character.reacted, "Reaction used"),
    )
    turn = {0: "acts now", 1: "next"}.get(position)
    return dotted(f"{_square(character, position)} Tick {on_loop(fighter.tick)}", name_of(character), turn, *states)


def _controls(fight: FightView, *more: Button) -> list[Block]:
    acting = fight.order[0]
    turn = acting.number, fight.state.fighters[acting.number].tick
    actions = [Option(name, name, f"Tempo {tempo}") for name, tempo in TEMPOS.items() if name != STABILIZE]
    aid = [
        Option(f"{STABILIZE} {each.name}", f"{STABILIZE}:{each.number}", f"Tempo {TEMPOS[STABILIZE]}")
        for each in bleeding(fight)
        if each is not acting
    ]
    return [
        Menu("Another action", TakeAction(*turn), actions + aid),
        [Button("Attack", OpenTargets(*turn), "primary"), *more],
    ]


def turn_call_card(news: TurnCalled) -> Card:
    fight, acting = news.fight, news.fight.order[0]
    tick = on_loop(fight.state.fighters[acting.number].tick)
    bleeding_now = (each for each in news.changes if each.character and not isinstance(each, ConditionChange))
    passing = [
        *(
            f"A tenth Tick passes · {line}"
            for line in change_lines((c for c in news.changes if c.character is None), {})
        ),
        *(f"🩸 Bleeding · {line}" for line in change_lines(bleeding_now, fight.people)),
        *change_lines((each for each in news.changes if isinstance(each, ConditionChange)), fight.people),
    ]
    call = f"🟨 Tick {tick}: {name_of(acting)} {'acts now' if fight.state.begun else 'is first so far'}"
    text = lines(
        fitted(passing, 1500),
        dotted(call, when(acting.owner_id, mention(acting.owner_id))),
    )
    return Card(
        [text, *_controls(fight)],
        tone=None,
        ping_users=[acting.owner_id] if acting.owner_id else [],
        shows=turn_call(acting.number, fight.state.fighters[acting.number].tick),
    )


def _initiative_card(rolls: list[RollView]) -> Card:
    if len(rolls) == 1:
        return roll_card(rolls[0])

    def joins(view: RollView) -> str:
        roll, outcome = view.entry.roll, view.entry.roll.outcome
        mishaps = (when(outcome.fumble, "Fumble"), outcome.backlash and BACKLASH_WORDS[outcome.backlash])
        return lines(
            dotted(
                name_of(view.character),
                place_on_count(roll),
                *mishaps,
                *change_lines((c for c in roll.standing if c.character is None), {}),
            ),
            small(dotted(f"#{view.entry.number}", dice_line(roll.declaration.terms, roll.dice))),
        )

    return Card(["### Initiative", fitted(map(joins, rolls), 3600)])


def _action_card(result: Report) -> Card:
    return roll_card(result) if isinstance(result, RollView) else report_card(result)


shown = openly(fight_card)
added = openly(_initiative_card)
acted = openly(_action_card)
