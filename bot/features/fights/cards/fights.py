"""A fight's one card: gathering, then each turn, then its end. It is ordinary text, so that its ping has words."""

import re
from collections.abc import Iterable

from bot.features.fights.cards import fighter_rows, street
from bot.features.fights.cards.foe_play import self_play_buttons, waiting_line
from bot.features.fights.cards.turn_controls import is_held, suppressed_line, turn_controls
from bot.features.fights.ids import BeginFight, ClearCopies, JoinFight, StayHidden
from bot.features.rolls.cards.roll import BACKLASH_WORDS
from bot.kit.changes import change_lines, own_doing
from bot.kit.parts import Block, Button, Card, Tone
from bot.kit.replies import openly
from bot.kit.text import (
    dotted,
    fitted,
    lines,
    mention,
    name_of,
    number,
    plain,
    plural,
    small,
    state_text,
    unbroken,
    when,
)
from bot.kit.times import time_is_up
from bot.kit.turn_starts import harm_lines
from engine.actions.fights.count_view import FightView
from engine.actions.turns.deaths import BledOut
from engine.errors import listed
from engine.records.calls import death_call
from engine.records.changes import ConditionChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.combat.count import on_loop
from engine.rules.combat.moves import ALONG_THE_LINE
from engine.rules.combat.weapons import GRIEVOUS_WOUNDS

ROOM = 1900  # A message holds 2,000 characters, but mentions grow into names.
ROOM_FOR_THE_FALLEN = 200
ROOM_FOR_MENTIONS = 700
SIDE_DOWN = {"foes": "Every foe is down.", "party": "The whole party is down.", "both": "Both sides are down."}


def fight_card(fight: FightView) -> Card:
    """Draw a fight's card for the stage that it is at: gathering, a turn, or over."""
    number = fight.entry.number
    if not fight.open:
        blocks = _over(fight)
    elif fight.state.begun:
        blocks = [turn_text(fight), *turn_controls(fight)]
    else:
        begin = [Button("Begin", BeginFight(number), "primary")] if fight.order else []
        blocks = [_gathering(fight), [Button("Join", JoinFight(number), "success"), *begin, *self_play_buttons(fight)]]
    return Card(blocks, tone=None, shows=number, one_of_a_kind=True)


def awaited_on(card: Card, fight: FightView) -> list[int]:
    """The user ids of the fight's players whom its card mentions, and so waits on. None of them is Away."""
    players = dict.fromkeys(each.to_ping for each in (*fight.people.values(), *fight.to_join))
    return [each for each in players if each and mention(each) in str(card.blocks[0])]


def is_card_of(text: str, fight: int) -> bool:
    """Whether a message of the bot's is that fight's card, going by its last line."""
    return bool(re.search(rf"\n-# (The Count · #{fight}|#{fight} · starts with .*|#\d+ · from #{fight})$", text))


def _around(head: str, rows: Iterable[str], foot: str) -> str:
    """Join a head, as many rows as fit in a message, and a foot."""
    return lines(head, fitted(rows, ROOM - len(head) - len(foot)), foot)


def _gathering(fight: FightView) -> str:
    rolls = {each.character: each for each in fight.initiatives}
    away = fitted(map(name_of, fight.stay_out), 150, ", ")
    head = lines(
        "### The Count",
        _call_to_join(fight),
        small(when(away, f"Away, and not awaited: {away}. `/count add` brings them in.")),
        when(fight.state.distance is not None, "It is fought on a line, where the party starts at 0 m."),
        time_is_up(fight.time_is_up),
        *change_lines(fight.entry.changes, {}),
    )
    rows = (
        lines(fighter_rows.row(fight, each, None), _initiative(fight, rolls.get(each.number))) for each in fight.order
    )
    return _around(head, rows, small(dotted(f"#{fight.entry.number}", "starts with Begin, or the first action")))


def _call_to_join(fight: FightView) -> str:
    if not fight.to_join and any(not each.npc for each in fight.order):
        return "Everyone here has joined. GM, press **Begin**."
    players = dict.fromkeys(mention(each.owner_id) for each in fight.to_join)
    return f"Join to roll initiative. {fitted(players, ROOM_FOR_MENTIONS, ' ')}".rstrip()


def _initiative(fight: FightView, entry: Entry | None) -> str:
    if entry is None:
        return ""
    outcome = entry.roll.outcome
    return small(
        dotted(
            f"#{entry.number}",
            f"{number(outcome.final_sum)} vs TN {entry.roll.declaration.terms.tn}",
            when(outcome.critical, "Critical"),
            when(outcome.fumble, "Fumble"),
            BACKLASH_WORDS[outcome.backlash] if outcome.backlash else None,
            *change_lines(own_doing(entry.roll.standing), fight.people, entry.character),
        )
    )


def turn_text(fight: FightView) -> str:
    """The text of a turn card: who is up, what just happened, the loop, and each fighter."""
    head = lines(
        side_down_line(fight),
        *_calls(fight)[:3],
        time_is_up(fight.time_is_up),
        suppressed_line(fight),
        _last_action(fight),
        fitted(_passing(fight), 400),
        fighter_rows.loop(fight),
        street.picture(fight),
    )
    rows = [fighter_rows.row(fight, each, position) for position, each in fighter_rows.positions(fight)]
    for position in reversed(range(1, len(rows))):  # In a crowd, those who act last give up their details.
        if len(lines(head, *rows)) > ROOM - ROOM_FOR_THE_FALLEN:
            rows[position] = fighter_rows.briefly(fight, fight.order[position])
    rows += fighter_rows.of_those_with_no_turns(fight)
    return _around(head, filter(None, rows), small(f"The Count · #{fight.entry.number}"))


def _side_down(fight: FightView) -> str | None:
    if fight.side_down == "foes" and fighter_rows.fled(fight):
        return "Every foe is down or has fled."
    return SIDE_DOWN[fight.side_down] if fight.side_down else None


def side_down_line(fight: FightView) -> str | None:
    """Say which side is down, if one is. It counts foes who are still hidden, which only a GM's view holds."""
    hidden = sum(fight.state.fighters[each.number].hidden for each in fight.order)
    if hidden and fight.side_down == "foes":
        return f"**Every foe in sight is down**, with {hidden} still hidden."
    return f"**{_side_down(fight)}**" if fight.side_down else None


def _calls(fight: FightView) -> list[str]:
    """Whom the fight waits on."""
    calls = []
    for waiting, attack in reversed(fight.waiting):
        attacker, targets = fight.people.get(attack.attacker), [fight.people.get(each) for each in attack.waits_for]
        asked = " ".join(dict.fromkeys(mention(each.owner_id if each else None) for each in targets))
        names = listed(map(name_of, targets), "and", most=3)
        calls.append(f"⏳ {name_of(attacker)} attacks {names} · {asked}, answer on #{waiting}")
    for owed in fight.owed[:1]:
        people = [fight.people[each] for each in owed.who]
        asked = fitted(dict.fromkeys(mention(each.owner_id) for each in people if each.owner_id), 200, " ")
        names = listed(map(name_of, people), "and", most=3)
        calls.append(dotted(f"⏳ First, {names} must resist {plain(owed.source)} on #{owed.request}", asked))
    if fight.open_choices:
        calls.append(waiting_line(fight))
    if fight.gm_is_up:
        calls.append(f"{fighter_rows.NOW} **The GM's turn**")
    elif fight.order and not is_held(fight):
        up = fight.order[0]
        tick = on_loop(fight.state.fighters[up.number].tick)
        calls.append(dotted(f"{fighter_rows.NOW} Tick {tick}: {name_of(up)} acts now", _whose_turn(fight, up)))
    return calls or ["**Nobody is left to act.**"]


def _whose_turn(fight: FightView, up: Character) -> str:
    """Mention the player who is awaited for a turn. Nobody is while it is about to play itself."""
    if fight.goes_on or fight.open_choices or (fight.plays_itself and (fight.waiting or fight.owed)):
        return ""
    if fight.unattended and fight.plays_itself and not fight.side_down:
        return "every player is Away, so it waits for the GM"
    if up.npc or up.away:
        return when(not up.npc, "Away, so it waits for the GM")
    return mention(up.owner_id)


def _last_action(fight: FightView) -> str:
    entry = fight.last_action
    if entry is None:
        return ""
    told = [each for each in own_doing(entry.changes) if isinstance(each, ConditionChange)]
    return small(
        dotted(
            f"#{entry.number} {name_of(fight.people.get(entry.character or 0))}: {plain(entry.title)}",
            when(entry.title in ALONG_THE_LINE, plain(entry.note)),
            fitted((f"{'now' if each.after else 'no longer'} {plain(each.name)}" for each in told), 150, ", "),
            when(entry.for_another, "by the GM"),
        )
    )


def _passing(fight: FightView) -> list[str]:
    """Describe what happened as the clock moved on: Tension, bleeding, effects' dice, and conditions that ended."""
    tension = [each for each in fight.passing if each.character is None]
    conditions = [each for each in fight.passing if isinstance(each, ConditionChange)]
    return [
        *(f"A tenth Tick passes · {line}" for line in change_lines(tension, {})),
        *harm_lines(fight.passing, fight.events, fight.bled, fight.people),
        *change_lines(conditions, fight.people),
    ]


def _over(fight: FightView) -> list[Block]:
    entry = fight.entry
    if entry.undone_by:
        return [lines("### The Count is over", small(f"#{entry.number} · undone"))]
    bleeding = [name_of(each) for each in fight.people.values() if each.number in fight.bleeding]
    head = lines(
        "### The Count is over",
        f"It lasted {plural(fight.state.clock, 'Tick')}.",
        _side_down(fight),
        when(bleeding, f"🩸 Still bleeding: {fitted(bleeding, 400, ', ')}. `/treat` can stabilize them."),
    )
    rows = (_summary(fight, each) for each in sorted(fight.people.values(), key=lambda each: each.is_a_foe))
    foot = small(dotted(f"#{fight.state.last_action or entry.number}", f"from #{entry.number}"))
    return [_around(head, rows, foot), [Button("Clear copies", ClearCopies(entry.number))] if fight.has_copies else []]


def _summary(fight: FightView, character: Character) -> str:
    score = fight.scores.get(character.number)
    fighter = fight.state.fighters.get(character.number)
    is_wiped_out = character.size == 0 and fighter and not fighter.broke_into
    fell = fight.rose.get(character.number)
    state = f"{fell}, but rose as it ended" if fell else state_text(character)
    return dotted(
        name_of(character),
        "wiped out" if is_wiped_out else state,
        fighter_rows.how_it_fled(character),
        *(plain(each.name) for each in character.conditions if each.name in GRIEVOUS_WOUNDS),
        unbroken(f"hit {score.hits} of {score.attacks}") if score else None,
        unbroken(f"{score.damage} damage") if score and score.damage else None,
        unbroken(plural(score.kills, "kill")) if score and score.kills else None,
    )


def bled_out_card(news: BledOut) -> Card:
    who = news.character
    return Card([f"☠️ {name_of(who)} has bled out, and is **Dead**."], Tone.DIRE, shows=death_call(who.number))


def death_taken_back() -> Card:
    """What replaces the news of a death that has been taken back."""
    return Card([small("That death has been taken back.")])


def gm_turn_card(fight: FightView) -> Card:
    """The GM's private turn card, which shows hidden fighters too."""
    up = fight.order[0] if fight.order else None
    wait = None
    if up and (fighter := fight.state.fighters[up.number]).hidden:
        wait = [Button("Stay hidden for a turn", StayHidden(up.number, fighter.tick))]
    return Card([turn_text(fight), *turn_controls(fight), wait, when(wait, small("Any action reveals them."))])


shown = openly(fight_card)
