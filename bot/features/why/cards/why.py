"""The private card behind Why?: the five steps of one roll, what followed, and a menu of the card's other rolls."""

from collections.abc import Iterable, Iterator

from bot.features.rolls.cards.purposes import aim_line
from bot.features.rolls.cards.roll import headline, roller_of, tone
from bot.features.why.cards import aftermath, steps
from bot.features.why.cards.wording import who
from bot.features.why.ids import PickWhy, TurnWhy
from bot.kit.parts import MENU_SIZE, Block, Card, Menu, Option, Rule, Tone
from bot.kit.text import dotted, lines, paged, small, when
from engine.actions.why.explaining import Explained
from engine.records.entry import Entry
from engine.records.purposes import Attack, Side
from engine.records.roll import Roll
from engine.rules.group_rolls.contests import DEFENDER

PARTS = (
    ("1 · Build the pool", steps.pool),
    ("2 · Find the Target Number", steps.target_number),
    ("3 · Roll and sum", steps.dice),
    ("4 · Add roll modifiers", steps.bonuses),
    ("5 · Compare to the TN", steps.comparison),
    ("Luck and its price", aftermath.of_the_dice),
    ("What it did", aftermath.of_its_purpose),
    ("What changed", aftermath.on_the_sheets),
)


def why_card(view: Explained, page: int | None = None) -> Card:
    """Walk through one roll. `page` is that of the menu, if it is not the one that lists this roll."""
    told = (_part(title, part(view)) for title, part in PARTS)
    blocks = [_head(view), *(block for text in told if text for block in (Rule(), text)), *_menu(view, page)]
    return Card(blocks, Tone.BAD if view.entry.undone_by else tone(view.roll))


def _part(title: str, told: Iterable[str]) -> str:
    text = lines(*told)
    return when(text, lines(f"**{title}**", text))


def _head(view: Explained) -> str:
    entry, roll = view.entry, view.roll
    is_erased = entry.character is not None and entry.character not in view.people
    return lines(
        f"### Why? {headline(roll)}",
        dotted(f"#{entry.number}", roller_of(entry, view.people), roll.name),
        aim_line(roll, view.people),
        when(roll.further, f"Here, as it meets {who(view, view.target)}"),
        when(entry.undone_by, f"↩️ **Undone** by #{entry.undone_by}, so none of this stands."),
        when(is_erased, "Its character has been **erased**, so only the dice are left."),
        small(when(view.is_fixed, "These are its figures since a GM's fix.")),
    )


def _menu(view: Explained, page: int | None) -> list[Block]:
    """The menu of each roll on the card, and each target of an attack on several."""
    options = [option for each in view.rolls for option in _options(view, each)]
    if all(each.chosen for each in options):
        return []
    if page is None:
        page = next((position for position, each in enumerate(options) if each.chosen), 0) // MENU_SIZE
    shown, turners = paged(options, page, MENU_SIZE, lambda to: TurnWhy(view.card, to, view.entry.number, view.target))
    return [small("Ask about another:"), Menu("Pick a roll", PickWhy(view.card), shown), turners]


def _options(view: Explained, entry: Entry) -> Iterator[Option]:
    for strike in entry.roll.strikes:
        target = strike.attack.target if entry.roll.further else None
        is_chosen = entry.number == view.entry.number and target in (None, view.target)
        yield Option(_label(view, entry, strike), f"{entry.number}:{target or ''}", headline(strike), is_chosen)


def _label(view: Explained, entry: Entry, strike: Roll) -> str:
    roller = view.people.get(entry.character or 0)
    name = roller.name if roller else "The opposition" if strike.purpose == Side(DEFENDER) else "Someone"
    aimed_at = view.people.get(strike.attack.target) if isinstance(strike.purpose, Attack) else None
    return dotted(f"#{entry.number} {name}", f"at {aimed_at.name}" if aimed_at else strike.name)


def picked_from(value: str) -> tuple[int, int | None]:
    """The roll and the target that an option of the menu stands for."""
    roll, _, target = value.partition(":")
    return int(roll), int(target) if target else None
