"""Find a character, and decide who may see or play it."""

from collections.abc import Iterable

from engine.errors import Refusal, listed, quoted
from engine.records.campaign import Campaign
from engine.records.character import Character, Listing
from engine.rules.sheets.tracks import Health
from engine.store import roster
from engine.store.mapping import CHARACTERS
from engine.table import access, nearby
from engine.table.table import Table, only_a_gm
from engine.text.lookup import Lookup
from engine.text.tidy import key

Named = str | int | None
"""A typed name, a number from a button, or None for the actor's active character."""


def known(table: Table) -> list[Listing]:
    """The characters whose names the actor may see."""
    return [each for each in roster.listings(table.rows) if table.is_gm or each.revealed or not each.npc]


def playable(table: Table) -> list[Listing]:
    """The characters that the actor may act for, their own first."""
    mine = table.actor.user_id
    return sorted(
        (each for each in known(table) if table.is_gm or each.owner_id == mine), key=lambda c: c.owner_id != mine
    )


def by_name(listings: Iterable[Listing]) -> Lookup[Listing]:
    # A player may have taken the name of an NPC they know nothing of; the bare name then means the player's.
    ordered = list(listings)
    names = [(each.label, each) for each in ordered] + [(each.name, each) for each in ordered if each.npc]
    return Lookup("character", names, lambda each: each.label, "/character list shows who is here.")


def numbered(table: Table, number: int | None) -> Character:
    character = table.rows.get(CHARACTERS, number)
    if character is None or character.deleted:
        raise Refusal("That character has been deleted.")
    return character


class Names:
    """Finds characters by typed name, nearest first: this channel's fight, then its cast, then the campaign."""

    def __init__(self, table: Table) -> None:
        self._table, listings = table, known(table)
        self.everyone = by_name(listings)
        self._circles = [[each for each in listings if each.number in circle] for circle in nearby.circles(table)]

    def find(self, typed: str) -> Character:
        """The character meant. If several are as likely, the actor is asked."""
        candidates = self._with_the_whole_name(typed) or self._with_part_of_it(typed)
        if not candidates:
            raise self.everyone.not_found(typed)
        meant = candidates[0]
        if len(candidates) > 1:
            options = {each.label: each for each in candidates}
            meant = self._table.choose(f"{quoted(typed)} could be {listed(options)}. Who do you mean?", options)
        return numbered(self._table, meant.number)

    def _with_the_whole_name(self, typed: str) -> list[Listing]:
        """A copy nearby also answers to its name without the number. A label picked from a list means just itself."""
        exact = self.everyone.exact(typed)
        if exact and exact.npc and key(typed) == key(exact.label):
            return [exact]
        for circle in self._circles:
            if exact in circle:
                break
            if copies := [each for each in circle if each.copied_for and key(each.pattern_name) == key(typed)]:
                return [*copies, exact] if exact and not exact.copied_for else copies
        return [exact] if exact else []

    def _with_part_of_it(self, typed: str) -> list[Listing]:
        lookups = (*map(by_name, self._circles), self.everyone)
        return next(filter(None, (each.fitting(typed) for each in lookups)), [])


def find(table: Table, name: str) -> Character:
    return Names(table).find(name)


def nearest_first(table: Table, listings: list[Listing]) -> list[Listing]:
    circles = nearby.circles(table)
    return sorted(listings, key=lambda each: [each.number not in circle for circle in circles])


def may_play(table: Table, character: Character) -> bool:
    return table.is_gm or character.owner_id == table.actor.user_id


def require_owner(table: Table, owner_id: int | None, refusal: str) -> None:
    """The one check behind every owner's action. With no owner, the thing is the GMs'."""
    table.ownership_checks += 1
    if not table.is_gm and owner_id != table.actor.user_id:
        raise Refusal(refusal)


def active(table: Table) -> Character | None:
    """The actor's character in this channel's fight or cast; or else the one in their seat, or their newest."""
    seated = table.seated if table.seated and not table.seated.deleted and may_play(table, table.seated) else None
    # A GM who has picked another's character keeps it everywhere.
    if seated is None or (seated.owner_id == table.actor.user_id and table.has_other_characters):
        for circle in nearby.circles(table):
            if seated and seated.number in circle:
                break
            if own := _own_among(table, circle):
                return own
    if seated:
        return seated
    listings = [each for each in roster.listings(table.rows) if each.owner_id == table.actor.user_id]
    return numbered(table, listings[-1].number) if listings else None


def _own_among(table: Table, numbers: set[int]) -> Character | None:
    own = (each for each in roster.party(table.rows) if each.owner_id == table.actor.user_id)
    return next((each for each in own if each.number in numbers and each.health is not Health.DEAD), None)


def chosen(table: Table, named: Named) -> Character | None:
    if isinstance(named, int):
        return numbered(table, named)
    return find(table, named) if named and named.strip() else active(table)


def required(character: Character | None) -> Character:
    if character is None:
        raise Refusal(
            "You have no character here. Make one with /character create, or name one in the character option."
        )
    return character


def require_editable(table: Table, named: Named) -> Character:
    """A character that the actor may change."""
    character = required(chosen(table, named))
    if character.npc:
        name = character.name if character.revealed else "That"
        refusal = f"{name} is an NPC. Only a GM can act for them."
    else:
        refusal = f"{character.name} is another player's character. Only that player or a GM can act for them."
    require_owner(table, character.owner_id, refusal)
    return character


def require_playable(table: Table, named: Named) -> Character:
    """A character that the actor may take an action with."""
    character = require_editable(table, named)
    if character.hollow and not table.is_gm:
        raise Refusal(f"{character.name} is Hollow and has passed to the GM, who can restore a Memory.")
    return character


def playable_if_any(table: Table, named: Named) -> Character | None:
    """None for someone with no character, whose dice are their own."""
    character = chosen(table, named)
    if character is None:
        table.ownership_checks += 1
        return None
    return require_playable(table, character.number)


def require_any_playable(table: Table, characters: Iterable[Character], refusal: str) -> list[Character]:
    """Those of the characters that the actor may act for, of which there must be one."""
    table.ownership_checks += 1
    playable = [each for each in characters if may_play(table, each)]
    if not playable:
        raise Refusal(refusal)
    return playable


def require_gm_of(table: Table, campaign: Campaign, doing: str) -> None:
    """For what reaches from one of a server's campaigns into another."""
    table.ownership_checks += 1
    if not campaign.is_run_by(table.actor):
        raise Refusal(only_a_gm(doing, campaign, by_name=True))


def target_of(table: Table, named: Named) -> Character | None:
    if isinstance(named, int):
        return access.numbered(table, named)
    return access.find(table, named) if named and named.strip() else None
