"""What a character carries, what they could buy, and who is to get an award."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from engine import limits
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.mechanics import presence
from engine.mechanics.combat import fights
from engine.mechanics.sheets import awarding, buying
from engine.queries import sheets
from engine.records.character import Character, Listing
from engine.rules.sheets import advancement
from engine.rules.sheets.advancement import Purchase, Specialization
from engine.rules.sheets.sheet import Skill
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import ANYONE, GM, OWNER, query
from engine.table.table import Table
from engine.text import equipment, items, purchases
from engine.text.tidy import free_text, one_line


@dataclass(frozen=True)
class Kit:
    character: Character
    may_change: bool
    in_the_count: bool
    others: list[Listing]  # who could be given something, likeliest first


@query(ANYONE)
def kit(table: Table, named: Named) -> Kit:
    character = sheets.sheet(table, named).character
    fight = fights.fight_of(table, character)
    beside = fight.state.fighters if fight else ()
    others = [each for each in access.known(table) if each.number != character.number]
    others.sort(key=lambda each: (each.number not in beside, each.npc, -each.number))
    return Kit(character, access.may_play(table, character), fight is not None, others)


@query(OWNER)
def carried_names(table: Table, typed: str, named: Named, *, to_equip: bool = False) -> list[str]:
    sheet = access.require_editable(table, named).sheet
    names = items.carried_by(sheet).suggest(typed)
    if not to_equip:
        return names
    held, weapons = equipment.held_item(sheet), equipment.weapons(sheet)
    stowed = [name for name in names if name in weapons and name != held]
    return [*stowed, UNARMED.name] if held and typed.strip().lower() in UNARMED.name.lower() else stowed


def item_names(typed: str) -> list[str]:
    """The tables' own, and then the text as it stands."""
    listed = (items.GRADED if items.names_a_grade(typed) else items.LISTED).containing(typed)
    return listed if not typed.strip() or items.LISTED.exact(typed) else [*listed[:24], one_line(typed)]


def priced_names(typed: str) -> list[str]:
    names = (items.GRADED if items.names_a_grade(typed) else items.LISTED).suggest(typed)
    return [f"{name} · {price} Scrip" for name in names if (price := items.price_of(name))]


class Offer(NamedTuple):
    purchase: Purchase
    label: str
    price: int


@dataclass(frozen=True)
class Prospects:
    character: Character
    affordable: list[Offer]
    could_specialize: list[Skill]  # and can afford to
    cheapest: int | None  # of everything whose prerequisites are met


@query(OWNER)
def prospects(table: Table, named: Named) -> Prospects:
    character = access.require_playable(table, named)
    xp, offers = character.value(Track.XP), _offers(character, purchases.LISTED)
    specializations = _offers(character, [Specialization(skill, "") for skill in Skill])
    return Prospects(
        character,
        [each for each in offers if each.price <= xp],
        [
            each.purchase.skill
            for each in specializations
            if isinstance(each.purchase, Specialization) and each.price <= xp
        ],
        min((each.price for each in (*offers, *specializations)), default=None),
    )


@query(OWNER)
def purchase_names(table: Table, typed: str, named: Named) -> list[str]:
    """What can be afforded comes first."""
    character, found = access.require_playable(table, named), purchases.matching(typed)
    if "(" in typed:
        with suppress(Refusal):
            found = [purchases.parse_purchase(typed if typed.rstrip().endswith(")") else f"{typed})")[0]]
    offers = sorted(_offers(character, found), key=lambda each: each.price > character.value(Track.XP))
    return [f"{each.label} · {each.price} XP" for each in offers]


def _offers(character: Character, among: Iterable[Purchase]) -> list[Offer]:
    return [
        Offer(each, advancement.label(each, character.sheet), advancement.price(each, character.sheet))
        for each in among
        if not buying.obstacle(character, each)
    ]


@dataclass(frozen=True)
class Checklist:
    who: str
    reason: str
    awarded: list[Character]
    party: list[Character]


@query(GM, "give an award")
def checklist(table: Table, who: str | None = None, reason: str | None = None) -> Checklist:
    reason = free_text(reason, "A reason", limits.NOTE)
    return Checklist(one_line(who or ""), reason, awarding.awarded(table, who), presence.everyone(table))
