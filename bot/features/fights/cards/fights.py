"""A fight's one card: gathering, then each turn, then its end. It is ordinary text, so that its ping has words."""

import re
from collections.abc import Iterable

from bot.features.fights.cards import street
from bot.features.fights.cards.foe_play import waiting_line
from bot.features.fights.cards.turn_controls import is_held, turn_controls
from bot.features.fights.ids import BeginFight, ClearCopies, JoinFight, StayHidden
from bot.features.rolls.cards.roll import BACKLASH_WORDS
from bot.kit.changes import change_lines, own_doing
from bot.kit.happenings import face_lines, happening_lines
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
from engine.actions.fights.count_view import FightView
from engine.actions.turns.deaths import BledOut
from engine.actions.turns.fights import has_fled
from engine.errors import listed
from engine.records.calls import death_call
from engine.records.changes import ConditionChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.catalog import counted
from engine.rules.combat.count import LOOP, on_loop
from engine.rules.combat.fighters import Fighter
from engine.rules.combat.guns import Gun
from engine.rules.combat.moves import ALONG_THE_LINE, LEAVES
from engine.rules.combat.weapons import GRIEVOUS_WOUNDS
from engine.rules.effects.conditions import Condition
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import FALLEN, Health
from engine.text import figures
from engine.text.modifier_syntax.names import signed

ROW = 10
EMPTY, NOW, PLAYER, FOE = "⬛", "🟨", "🟦", "🟥"
ROOM = 1900  # A message holds 2,000 characters, but mentions grow into names.
ROOM_FOR_THE_FALLEN, BRIEF_NAME = 200, 20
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
        blocks = [_gathering(fight), [Button("Join", JoinFight(number), "success"), *begin]]
    return Card(blocks, tone=None, shows=number, one_of_a_kind=True)


def awaited_on(card: Card, fight: FightView) -> list[int]:
    """The user ids of the fight's players whom its card mentions, and so waits on."""
    players = dict.fromkeys(each.owner_id for each in fight.people.values())
    return [each for each in players if each and mention(each) in str(card.blocks[0])]


def is_card_of(text: str, fight: int) -> bool:
    """Whether a message of the bot's is that fight's card, going by its last line."""
    return bool(re.search(rf"\n-# (The Count · #{fight}|#{fight} · starts with .*|#\d+ · from #{fight})$", text))


def _around(head: str, rows: Iterable[str], foot: str) -> str:
    """Join a head, as many rows as fit in a message, and a foot."""
    return lines(head, fitted(rows, ROOM - len(head) - len(foot)), foot)


def _gathering(fight: FightView) -> str:
    rolls = {each.character: each for each in fight.initiatives}
    head = lines(
        "### The Count",
        "Join to roll initiative.",
        when(fight.state.distance is not None, "It is fought on a line, where the party starts at 0 m."),
        *change_lines(fight.entry.changes, {}),
    )
    rows = (lines(_fighter_row(fight, each, None), _initiative(fight, rolls.get(each.number))) for each in fight.order)
    return _around(head, rows, small(dotted(f"#{fight.entry.number}", "starts with Begin, or the first action")))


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
        *_calls(fight)[:3],
        side_down_line(fight),
        _last_action(fight),
        fitted(_passing(fight), 400),
        _loop(fight),
        street.picture(fight),
    )
    rows = [_fighter_row(fight, each, position) for position, each in _positions(fight)]
    for position in reversed(range(1, len(rows))):  # In a crowd, those who act last give up their details.
        if len(lines(head, *rows)) > ROOM - ROOM_FOR_THE_FALLEN:
            rows[position] = _briefly(fight, fight.order[position])
    parts = [dotted(name_of(each), each.health) for each in fight.people.values() if _is_a_standing_part(fight, each)]
    rows.append(when(parts, f"{FOE} No turns: {fitted(parts, 200, ', ')}"))
    for health in FALLEN:
        out = [each for each in fight.people.values() if each.health is health and each not in fight.order]
        out = [each for each in out if each.size is None]  # A Horde that is gone may only have broken up.
        rows.append(when(out, f"{health}: {fitted(map(name_of, out), 300, ', ')}"))
    fled = [f"{name_of(each)} ({_how_it_fled(each)})" for each in _fled(fight)]
    rows.append(when(fled, f"Out of the fight: {fitted(fled, 300, ', ')}"))
    return _around(head, filter(None, rows), small(f"The Count · #{fight.entry.number}"))


def _is_a_standing_part(fight: FightView, character: Character) -> bool:
    fighter = fight.state.fighters.get(character.number)
    return bool(fighter and fighter.part_of) and character.health not in FALLEN


def _fled(fight: FightView) -> list[Character]:
    return [each for each in fight.people.values() if has_fled(each) and each.health not in FALLEN]


def _how_it_fled(character: Character) -> str:
    return ", ".join(plain(each.name) for each in character.conditions if each.has(Special.OUT_OF_THE_FIGHT))


def _side_down(fight: FightView) -> str | None:
    if fight.side_down == "foes" and _fled(fight):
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
        calls.append(f"{NOW} **The GM's turn**")
    elif fight.order and not is_held(fight):
        up = fight.order[0]
        tick = on_loop(fight.state.fighters[up.number].tick)
        calls.append(dotted(f"{NOW} Tick {tick}: {name_of(up)} acts now", when(up.owner_id, mention(up.owner_id))))
    return calls or ["**Nobody is left to act.**"]


def _last_action(fight: FightView) -> str:
    entry = fight.last_action
    if entry is None:
        return ""
    is_a_move = entry.title in ALONG_THE_LINE
    given = (each for each in own_doing(entry.changes) if isinstance(each, ConditionChange))
    told = [each for each in given if not (is_a_move and each.name == LEAVES.get(entry.title))]
    return small(
        dotted(
            f"#{entry.number} {name_of(fight.people.get(entry.character or 0))}: {plain(entry.title)}",
            when(is_a_move, plain(entry.note)),
            fitted((f"{'now' if each.after else 'no longer'} {plain(each.name)}" for each in told), 150, ", "),
            when(entry.for_another, "by the GM"),
        )
    )


def _passing(fight: FightView) -> list[str]:
    """Describe what happened as the clock moved on: Tension, bleeding, effects' dice, and conditions that ended."""
    tension = [each for each in fight.passing if each.character is None]
    conditions = [each for each in fight.passing if isinstance(each, ConditionChange)]
    events = [
        (number, each)
        for number, fighter in fight.state.fighters.items()
        for each in fighter.events.values()
        if each.stands_in in fight.passed_in
    ]
    explained = {one.target or number for number, each in events for one in each.happenings if one.amounts}
    moves = [each for each in fight.passing if each not in tension and each not in conditions]
    bleeding = [each for each in moves if each.character not in explained]
    return [
        *(f"A tenth Tick passes · {line}" for line in change_lines(tension, {})),
        *(f"🩸 Bleeding · {line}" for line in change_lines(bleeding, fight.people)),
        *(line for _, each in events for line in face_lines(each.fired)),
        *filter(None, (happening_lines(each.happenings, fight.people, number) for number, each in events)),
        *change_lines([each for each in moves if each not in bleeding], fight.people),
        *change_lines(conditions, fight.people),
    ]


def _positions(fight: FightView) -> list[tuple[int, Character]]:
    """The fighters in order, each with its position.

    Position 0 acts now, and is left out while a hidden fighter has it.
    """
    return list(enumerate(fight.order, start=1 if fight.gm_is_up else 0))


def _square(character: Character, position: int | None) -> str:
    if position == 0:
        return NOW
    return FOE if character.npc else PLAYER


def _loop(fight: FightView) -> str:
    """Draw the loop of Ticks as two rows of squares."""
    squares = [EMPTY] * LOOP
    for position, each in reversed(_positions(fight)):
        if not (fighter := fight.state.fighters[each.number]).held_in:
            squares[on_loop(fighter.tick)] = _square(each, position)
    return lines(
        *(small(f"{''.join(squares[start : start + ROW])} {start}–{start + ROW - 1}") for start in range(0, LOOP, ROW))
    )


def _fighter_row(fight: FightView, character: Character, position: int | None) -> str:
    fighter = fight.state.fighters[character.number]
    trigger = when(told := fight.triggers.get(character.number, ""), f"“{plain(told)}”")
    states = (
        street.whereabouts(fight, character),
        when(fighter.hidden, "hidden"),
        _health(fight, character),
        fitted((unbroken(_with_its_time(fight, each)) for each in character.conditions), 90, " · "),
        *map(unbroken, _changed_figures(character)),
        when(fighter.surprised, "Surprised"),
        when(fighter.exposed, "Exposed"),
        unbroken(f"Aim +{counted('Aim', fighter.aim).value}") if fighter.aim else None,
        when(character.reacted, unbroken("Reaction used")),
        gun_text(fight.guns[character.number]) if character.number in fight.guns else None,
    )
    return dotted(f"{_square(character, position)} {_when_it_acts(fighter)}", name_of(character), trigger, *states)


def _when_it_acts(fighter: Fighter) -> str:
    return "Holding" if fighter.held_in else f"Tick {on_loop(fighter.tick)}"


def _with_its_time(fight: FightView, condition: Condition) -> str:
    """Name a condition, with the Ticks that it has left."""
    left = (condition.until_tick or 0) - fight.state.clock
    return plain(condition.name) + when(left > 0, f" ({plural(left, 'Tick')})")


def _changed_figures(character: Character) -> list[str]:
    """Write the Defense and Armor that conditions have changed. An NPC's are secret, so only the change is told."""
    if character.npc:
        return [f"{label} {signed(gain)}" for label, gain in figures.told_changes(character.conditions).items() if gain]
    sheet, standing = character.sheet, figures.of_conditions(character)
    both = {"Defense": figures.defense, "Armor": figures.armor}
    return [f"{label} {now}" for label, of in both.items() if (now := of(sheet, standing)) != of(sheet, ())]


def _briefly(fight: FightView, character: Character) -> str:
    name = character.name
    if len(name) > BRIEF_NAME:
        name = f"{name[: BRIEF_NAME - 5]}…{name[-4:]}"  # The end is kept, since a copy's number is there.
    acts = _when_it_acts(fight.state.fighters[character.number])
    return dotted(acts, plain(name), street.whereabouts(fight, character, briefly=True))


def _health(fight: FightView, character: Character) -> str | None:
    if character.health is Health.DOWNED and not character.npc:
        return f"Downed, {'bleeding' if character.number in fight.bleeding else 'stable'}"
    return state_text(character)


def gun_text(gun: Gun) -> str:
    """Write a gun with its rounds: `Peacemaker 4/6, jammed`."""
    return unbroken(plain(gun.name) + when(gun.capacity, f" {gun.left}/{gun.capacity}")) + when(gun.jammed, ", jammed")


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
    rows = (_summary(fight, each) for each in sorted(fight.people.values(), key=lambda each: each.npc))
    foot = small(dotted(f"#{fight.state.last_action or entry.number}", f"from #{entry.number}"))
    return [_around(head, rows, foot), [Button("Clear copies", ClearCopies(entry.number))] if fight.has_copies else []]


def _summary(fight: FightView, character: Character) -> str:
    score = fight.scores.get(character.number)
    fighter = fight.state.fighters.get(character.number)
    is_wiped_out = character.size == 0 and fighter and not fighter.broke_into
    return dotted(
        name_of(character),
        "wiped out" if is_wiped_out else state_text(character),
        _how_it_fled(character),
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
