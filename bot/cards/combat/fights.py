"""The Count's live card, and the call to each turn."""

from bot.cards.kit.changes import change_lines
from bot.cards.kit.parts import Block, Button, Card, Menu, Option, Reply, Tone
from bot.cards.kit.reports import reported
from bot.cards.kit.text import dotted, fitted, lines, mention, name_of, small
from bot.cards.kit.verbs import Verb, do
from bot.cards.rolls.dice import dice_line
from bot.cards.rolls.purposes import place_on_count
from bot.cards.rolls.roll import BACKLASH_WORDS, roll_card, rolled
from engine.mechanics.combat.turns import FightView, TurnCalled, bleeding
from engine.mechanics.rolls.roll_state import RollView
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
    join = Button("Join", do(Verb.JOIN, number), "success")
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


def _loop(fight: FightView) -> str:
    squares = [EMPTY] * LOOP
    for position, each in reversed(list(enumerate(fight.order))):
        squares[on_loop(fight.state.fighters[each.number].tick)] = NOW if position == 0 else FOE if each.npc else PLAYER
    return lines(
        *(small(f"{''.join(squares[start : start + ROW])} {start}–{start + ROW - 1}") for start in range(0, LOOP, ROW))
    )


def _place(fight: FightView, character: Character, position: int) -> str:
    fighter = fight.state.fighters[character.number]
    downed = character.health is Health.DOWNED
    states = (
        f"{character.health}, {'stable' if fighter.stable else 'bleeding'}" if downed else character.health,
        "Surprised" * fighter.surprised,
        "Exposed" * fighter.exposed,
        f"Aim +{counted('Aim', fighter.aim).value}" if fighter.aim else None,
        "Reaction used" * character.reacted,
    )
    square = NOW if position == 0 else FOE if character.npc else PLAYER
    when = ("acts now", "next")[position] if position < 2 else None
    return dotted(f"{square} Tick {on_loop(fighter.tick)}", name_of(character), when, *states)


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
        Menu("Another action", do(Verb.ACT, *turn), actions + aid),
        [Button("Attack", do(Verb.TARGETS, *turn), "primary"), *more],
    ]


def turn_call(news: TurnCalled) -> Card:
    fight, acting = news.fight, news.fight.order[0]
    tick = on_loop(fight.state.fighters[acting.number].tick)
    passing = [
        *(
            f"A tenth Tick passes · {line}"
            for line in change_lines((c for c in news.changes if c.character is None), {})
        ),
        *(f"🩸 Bleeding out · {line}" for line in change_lines((c for c in news.changes if c.character), fight.people)),
    ]
    call = f"🟨 Tick {tick}: {name_of(acting)} {'acts now' if fight.state.begun else 'is first so far'}"
    text = lines(
        fitted(passing, 1500),
        dotted(call, (acting.owner_id and mention(acting.owner_id)) or None),
    )
    return Card([text, *_controls(fight)], tone=None, ping_users=[acting.owner_id] if acting.owner_id else [])


def shown(fight: FightView) -> Reply:
    return Reply(fight_card(fight))


def added(rolls: list[RollView]) -> Reply:
    if len(rolls) == 1:
        return Reply(roll_card(rolls[0]))

    def joins(view: RollView) -> str:
        roll, outcome = view.entry.roll, view.entry.roll.outcome
        mishaps = ("Fumble" * outcome.fumble, outcome.backlash and BACKLASH_WORDS[outcome.backlash])
        return lines(
            dotted(
                name_of(view.character),
                place_on_count(roll),
                *mishaps,
                *change_lines((c for c in roll.standing if c.character is None), {}),
            ),
            small(dotted(f"#{view.entry.number}", dice_line(roll.declaration.terms, roll.dice))),
        )

    return Reply(Card(["### Initiative", fitted(map(joins, rolls), 3600)]))


def acted(result: Report) -> Reply:
    return rolled(result) if isinstance(result, RollView) else reported(result)
