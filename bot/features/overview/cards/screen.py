"""The GM screen: everyone at a glance, or one picked character."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from math import ceil

from bot.features.by_post.cards.deadlines import stalled_lines
from bot.features.characters.ids import CatchUp
from bot.features.fights.cards.fights import side_down_line
from bot.features.fights.ids import OpenMorale
from bot.features.overview import ids
from bot.features.rolls.cards.roll import roll_summary, roller_of
from bot.features.rolls.ids import Reveal
from bot.kit.changes import change_lines, own_doing
from bot.kit.control import Control
from bot.kit.ids import OpenJournal
from bot.kit.inbox import inbox_lines
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Field, Form, Menu, Option, Rule, Tone
from bot.kit.text import (
    dotted,
    fitted,
    lines,
    name_of,
    number,
    paged,
    pips,
    plain,
    plural,
    small,
    tension_gauge,
    track_gauge,
    unbroken,
    when,
)
from engine import limits
from engine.actions.fights.count_view import FightView
from engine.actions.overview.screen import Figure, Screen
from engine.records.character import Character
from engine.rules.combat.count import on_loop
from engine.rules.sheets.tracks import Track, maximum, minimum
from engine.rules.tension import POOL_SIZE
from engine.text.amounts import Sign

SCREEN_PAGE = 8
WAITS_ROOM = 750  # characters, for each of the two lists
SECRETS_SHOWN = 2
MOST_MENUS = 4  # of conditions to add, since a card holds only so many parts
STEPS = (1, 2, 3)
AMOUNTS: dict[Sign, str] = {"-": "Damage", "+": "Heal"}
Blocks = list[Block | None]


def screen_card(screen: Screen, at: ids.ShowScreen, receipt: Card | None = None) -> Card:
    """Draw the GM screen.

    A picked character takes the list's place, to fit a phone. `receipt` tells of something done in private.
    """
    picked = next((each for each in screen.figures if each.character.number == at.character), None)
    shown, turners = paged(screen.figures, at.page, SCREEN_PAGE, ids.ShowScreen)
    if picked:
        blocks = [*_picked_character(screen, picked, at.page), _picker(shown, at.page, "Pick someone else"), Rule()]
        lead = [Button("Back", ids.ShowScreen(at.page))]
    else:
        blocks = [*_opening(screen, at.page), Rule(), *_everyone(screen, shown, at.page), turners, Rule()]
        blocks += _secrets(screen, at.page)
        lead = [Button("Nudge", ids.NudgePlayers(at.page))] if screen.can_nudge else []
        lead += [Button("Catch up", CatchUp()), Button("Journal", OpenJournal())]
    # With nobody picked Refresh would have the id of the page's own label, and Discord takes no id twice.
    refresh = Button("Refresh", ids.ShowScreen(at.page, picked.character.number if picked else 0))
    last = screen.to_undo.entry.number if screen.to_undo else None
    undo = ids.UndoFromScreen(at.page, at.character if picked else None, screen.last_entry, last)
    undoing = [Button(f"Undo #{last}", undo)] if last else []
    told = receipt.blocks if receipt else []
    return Card([*blocks, *told, _to_undo(screen), [*lead, *undoing, refresh]], Tone.VEIL)


def _opening(screen: Screen, page: int) -> Blocks:
    """What waits on the GM, what waits on others, and the Tension Pool."""
    waiting = (
        stalled_lines(screen.stalled),
        inbox_lines(screen.on_the_gm, room=WAITS_ROOM),
        inbox_lines(screen.on_others, "**Waiting on others**", WAITS_ROOM),
    )
    text = lines(
        when(not any(waiting), "### GM screen"),
        f"{tension_gauge(screen.tension)} {pips(screen.tension, POOL_SIZE)}",
        when(screen.tension >= POOL_SIZE, "The pool is full. Roll it."),
    )
    buttons = [Button("+1", ids.StepPool(page, "+"))]
    if screen.tension:
        buttons += [
            Button("−1", ids.StepPool(page, "-")),
            Button("Roll", ids.RollFromScreen(page, screen.generation, town=False), "danger"),
            Button("Town roll", ids.RollFromScreen(page, screen.generation, town=True)),
        ]
    return [lines("### GM screen", *waiting), Rule(), text, buttons] if any(waiting) else [text, buttons]


def _everyone(screen: Screen, shown: Sequence[Figure], page: int) -> Blocks:
    groups = groupby(shown, key=lambda each: _group(screen, each.character))
    rows = [lines(f"### {title}", *(_row(screen, each) for each in figures)) for title, figures in groups]
    return [
        *(_how_it_stands(screen, screen.fight, page) if screen.fight else []),
        lines(*rows) or "Nobody yet. Players join with `/character build`, and `/npc add` brings in a foe.",
        _picker(shown, page, "Pick a character"),
    ]


def _how_it_stands(screen: Screen, fight: FightView, page: int) -> Blocks:
    if not fight.side_down:
        return (
            [[Button("A morale check is due", OpenMorale(fight.entry.number), "primary")]]
            if screen.morale_is_due
            else []
        )
    return [side_down_line(fight), [Button("End", ids.EndFromScreen(page, fight.entry.number), "danger")]]


def _fights_here(screen: Screen, character: Character) -> bool:
    return screen.fight is not None and character.number in screen.fight.state.fighters


def _group(screen: Screen, character: Character) -> str:
    if screen.fight and _fights_here(screen, character):
        return dotted("In the Count", when(not screen.fight.state.begun, "not begun"))
    return "NPCs" if character.npc else "The party"


def _row(screen: Screen, figure: Figure) -> str:
    character = figure.character
    return lines(dotted(name_of(character), _vitality(character)), small(fitted(_states(screen, figure), 150, " · ")))


def _vitality(character: Character) -> str:
    return unbroken(track_gauge(character, Track.VITALITY))


def _states(screen: Screen, figure: Figure) -> list[str]:
    character, fighter = figure
    fight, place = screen.fight, [when(fighter, "in another fight")]
    if fight and fighter and _fights_here(screen, character):
        place = [
            when(character in fight.order, f"Tick {on_loop(fighter.tick)}"),
            when(fight.state.begun and character in fight.order[:1], "acts now"),
        ]
    states = (
        *place,
        when(fighter and fighter.hidden, "**hidden**"),
        character.health if character.size is None else None,
    )
    return [*map(unbroken, filter(None, states)), *(plain(each.name) for each in character.conditions)]


def _picker(shown: Sequence[Figure], page: int, placeholder: str) -> Menu | None:
    options = [
        Option(each.name, str(each.number), dotted(when(each.npc, "NPC"), track_gauge(each, Track.VITALITY)))
        for each, _ in shown
    ]
    return Menu(placeholder, ids.PickOnScreen(page), options) if options else None


def _picked_character(screen: Screen, figure: Figure, page: int) -> Blocks:
    character, fighter = figure
    at, sheet = (page, character.number), character.sheet
    held = sorted((each.name for each in character.conditions), key=str.casefold)
    free = [each for each in screen.conditions if not character.condition(each) and len(held) < limits.CONDITIONS]
    offered, rest = free[: MOST_MENUS * MENU_SIZE], free[MOST_MENUS * MENU_SIZE :]
    reveal = [Button("Reveal", ids.RevealFighter(*at), "primary")] if fighter and fighter.hidden else []
    return [
        lines(f"### {plain(character.name)}", _vitality(character), small(dotted(*_states(screen, figure)))),
        _steps(page, character, "-") if character.vitality > minimum(Track.VITALITY, sheet) else None,
        _steps(page, character, "+") if character.vitality < maximum(Track.VITALITY, sheet) else None,
        *_menus("Add a condition", sorted(offered, key=str.casefold), partial(ids.AddCondition, *at)),
        small(f"`/condition add` has {len(rest)} more of the campaign's own.") if rest else None,
        *_menus("Remove a condition", held, partial(ids.RemoveCondition, *at)),
        [*reveal, Button("Remove from the fight", ids.RemoveFighter(*at))] if fighter else None,
    ]


def _menus(prompt: str, names: Sequence[str], control: Callable[[int], Control]) -> Iterator[Menu]:
    """Share some names evenly among as few menus as will hold them all."""
    count = ceil(len(names) / MENU_SIZE)
    for position in range(count):
        part = names[position * len(names) // count : (position + 1) * len(names) // count]
        span = when(count > 1, f", {part[0][:2]}–{part[-1][:2]}")
        yield Menu(prompt + span, control(position), [Option(each, each) for each in part])


def _steps(page: int, character: Character, sign: Sign) -> list[Button]:
    """The buttons that move a Vitality one way. A Horde's move its Size, and it takes no damage or healing."""
    at, changes = (page, character.number), [each if sign == "+" else -each for each in STEPS]
    steps = [Button(when(by > 0, "+") + number(by), ids.StepVitality(*at, by)) for by in changes]
    by_amount = Button(f"{AMOUNTS[sign]}…", ids.AskAmount(*at, sign), "success" if sign == "+" else "danger")
    return [*steps, by_amount] if character.size is None else steps


def amount_form(control: ids.AskAmount) -> Form:
    """The form that asks how much damage or healing."""
    hint = "Vitality regained" if control.sign == "+" else "Vitality lost. Armor is not taken off."
    field = Field("amount", "How much", hint, max_length=10, required=True)
    return Form(AMOUNTS[control.sign], ids.SubmitAmount(control.page, control.character, control.sign), [field])


def _secrets(screen: Screen, page: int) -> Blocks:
    """The oldest secret rolls that wait for Apply, and a Reveal for hidden ones that are all in."""
    shown, more = screen.to_apply[:SECRETS_SHOWN], len(screen.to_apply) - SECRETS_SHOWN
    rows = [
        dotted(f"🔒 #{each.entry.number}", roller_of(each.entry, each.people), roll_summary(each.entry.roll))
        for each in shown
    ]
    buttons = [Button(f"Apply #{each.entry.number}", ids.ApplySecret(page, each.entry.number)) for each in shown]
    buttons += [Button(f"Reveal #{each}", Reveal(each)) for each in screen.to_reveal[:SECRETS_SHOWN]]
    return [lines("**Not yet applied**", *rows, when(more > 0, f"… and {more} more")) if rows else None, buttons]


def _to_undo(screen: Screen) -> str | None:
    if screen.to_undo is None:
        return None
    entry, who = screen.to_undo.entry, screen.to_undo.character
    changes = list(change_lines(own_doing(entry.standing), screen.to_undo.people, entry.character))
    what = dotted(
        f"Undo takes back #{entry.number}",
        name_of(who) if who else None,
        plain(entry.title),
        entry.roll.check.name if entry.kind == "roll" else None,
        when(screen.undone_with_it, f"and {plural(screen.undone_with_it, 'entry', 'entries')} made with it"),
    )
    return lines(small(what), small(fitted(changes, 200, " · ")))
