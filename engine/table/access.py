"""Find a character, and decide who may see or play it."""

from collections.abc import Iterable

from engine.errors import NoCharacter, Refusal, listed, quoted
from engine.records.campaign import Campaign
from engine.records.character import Character, Listing
from engine.rules.sheets.tracks import Health
from engine.store import roster
from engine.store.mapping import CHARACTERS
from engine.table import nearby
from engine.table.table import Table, only_a_gm
from engine.text.lookup import Lookup
from engine.text.tidy import key

Named = str | int | None
"""A typed name, a number from a button, or None for the actor's active character."""


def known(table: Table) -> list[Listing]:
    """List the characters whose names the actor may see."""
    return [each for each in roster.listings(table.rows) if table.viewer.has_met(each)]


def playable(table: Table) -> list[Listing]:
    """List the characters that the actor may act for, their own first."""
    mine = table.actor.user_id
    return sorted(
        (each for each in known(table) if table.is_gm or each.owner_id == mine), key=lambda c: c.owner_id != mine
    )


def by_name(listings: Iterable[Listing]) -> Lookup[Listing]:
    """Build a look-up of these characters by name and by label."""
    # A player may have taken the name of an NPC they know nothing of; the bare name then means the player's.
    ordered = list(listings)
    names = [(each.label, each) for each in ordered] + [(each.name, each) for each in ordered if each.npc]
    return Lookup("character", names, lambda each: each.label, "/character list shows who is here.")


def numbered(table: Table, number: int | None) -> Character:
    """Return the character with this number, or refuse if it has been deleted."""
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
        """Return the character that the text means. If several are equally likely, ask the actor."""
        candidates = self._with_the_whole_name(typed) or self._with_part_of_it(typed)
        if not candidates:
            raise self.everyone.not_found(typed)
        meant = candidates[0]
        if len(candidates) > 1:
            options = {each.label: each for each in candidates}
            meant = self._table.choose(f"{quoted(typed)} could be {listed(options)}. Who do you mean?", options)
        return numbered(self._table, meant.number)

    def _with_the_whole_name(self, typed: str) -> list[Listing]:
        """List the characters whose whole name is the text.

        A nearby copy also answers to its name without the number. A label picked from a list means only that NPC.
        """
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
        """List the characters whose name the text is part of, from the nearest circle that has any."""
        for circle in self._circles:
            if fitting := by_name(circle).fitting(typed):
                return fitting
        return self.everyone.fitting(typed)


def find(table: Table, name: str) -> Character:
    """Return the character that a typed name means, preferring those nearby. See `Names`."""
    return Names(table).find(name)


def nearest_first(table: Table, listings: list[Listing]) -> list[Listing]:
    """Sort characters: this channel's fighters, then its cast, then the rest."""
    circles = nearby.circles(table)
    return sorted(listings, key=lambda each: [each.number not in circle for circle in circles])


def may_play(table: Table, character: Character) -> bool:
    """Whether the actor owns the character or is a GM."""
    return table.is_gm or character.owner_id == table.actor.user_id


def require_owner(table: Table, owner_id: int | None, refusal: str) -> None:
    """Refuse unless the actor is this owner or a GM. With no owner, only a GM passes.

    It counts as the ownership check that every `OWNER` action must make.
    """
    table.ownership_checks += 1
    if not table.is_gm and owner_id != table.actor.user_id:
        raise _not_theirs(table, refusal) if owner_id else Refusal(refusal)


def _not_theirs(table: Table, refusal: str) -> Refusal:
    """Build the refusal for acting as another player's character. Someone who has none is offered their own."""
    if table.is_gm or active(table):
        return Refusal(refusal)
    return NoCharacter(f"{refusal} You have no character here.")


def active(table: Table) -> Character | None:
    """Return the character that the actor plays when they name none.

    That is their own in this channel's fight or cast, or else the one that they last picked, or else their newest.
    """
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
    """Return one of the actor's living characters that has one of these numbers, if any does."""
    own = (each for each in roster.party(table.rows) if each.owner_id == table.actor.user_id)
    return next((each for each in own if each.number in numbers and each.health is not Health.DEAD), None)


def chosen(table: Table, named: Named) -> Character | None:
    """Return the character that `named` means, or the actor's active one if it is blank. No permission is checked."""
    if isinstance(named, int):
        return numbered(table, named)
    return find(table, named) if named and named.strip() else active(table)


def required(character: Character | None) -> Character:
    """Return the character, or refuse if there is none."""
    if character is None:
        raise NoCharacter(
            "You have no character here. Build one, or type one into /character create. "
            "A GM can name any in the character option."
        )
    return character


def require_editable(table: Table, named: Named) -> Character:
    """Return the named or active character, or refuse unless the actor is its owner or a GM."""
    character = required(chosen(table, named))
    if character.npc:
        name = character.name if table.viewer.has_met(character) else "That"
        refusal = f"{name} is an NPC. Only a GM can act for them."
    else:
        refusal = f"{character.name} is another player's character. Only that player or a GM can act for them."
    require_owner(table, character.owner_id, refusal)
    return character


def require_playable(table: Table, named: Named) -> Character:
    """Return the named or active character, if the actor may act for it. Only a GM acts for a Hollow one."""
    character = require_editable(table, named)
    if character.hollow and not table.is_gm:
        raise Refusal(f"{character.name} is Hollow and has passed to the GM, who can restore a Memory.")
    return character


def playable_if_any(table: Table, named: Named) -> Character | None:
    """Do as `require_playable` does, but return None for someone who has no character and rolls bare dice."""
    character = chosen(table, named)
    if character is None:
        table.ownership_checks += 1
        return None
    return require_playable(table, character.number)


def require_any_playable(table: Table, characters: Iterable[Character], refusal: str) -> list[Character]:
    """Return those of the characters that the actor may act for, or refuse if there are none."""
    table.ownership_checks += 1
    playable = [each for each in characters if may_play(table, each)]
    if not playable:
        raise _not_theirs(table, refusal)
    return playable


def require_gm_of(table: Table, campaign: Campaign, doing: str) -> None:
    """Refuse unless the actor is a GM of that campaign, which may be another of the server's."""
    table.ownership_checks += 1
    if not campaign.is_run_by(table.actor):
        raise Refusal(only_a_gm(doing, campaign, by_name=True))


def target_of(table: Table, named: Named) -> Character | None:
    """Return the character that a target option names, or None if it is blank."""
    if isinstance(named, int):
        return numbered(table, named)
    return find(table, named) if named and named.strip() else None
