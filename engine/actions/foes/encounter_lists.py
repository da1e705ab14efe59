"""Saved encounters, and what a rehearsal of one starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from frozendict import frozendict

from engine.actions.fights import patterns
from engine.actions.foes import foe_lists, saved_encounters
from engine.actions.foes.lineups import Foes
from engine.actions.foes.saved_encounters import EncounterView
from engine.actions.scenes import presence
from engine.actions.tactics import repertoires
from engine.actions.turns.fights import MOST_FIGHTERS
from engine.errors import Refusal
from engine.records.campaign import Campaign
from engine.records.character import Character
from engine.records.entry import Audience
from engine.records.homebrew import Homebrew
from engine.rules.sheets.tracks import Health
from engine.table.permissions import GM, query
from engine.table.table import Table

_SEE = "see the encounters"


@dataclass(frozen=True)
class Shelf:
    """A campaign's saved encounters, and the size of the party that they are measured against."""

    encounters: Sequence[EncounterView]
    party: int
    audience: Audience = "gm"


@query(GM, _SEE)
def every(table: Table) -> Shelf:
    """List the saved encounters, each measured against the party."""
    foes, party = Foes(table), saved_encounters.party_size(table)
    return Shelf([saved_encounters.view(each, foes, party) for each in saved_encounters.every(table)], party)


@query(GM, _SEE)
def one(table: Table, named: str | int) -> EncounterView:
    """Look at one saved encounter, measured against the party."""
    return saved_encounters.view(saved_encounters.find(table, named), Foes(table), saved_encounters.party_size(table))


@query(GM, _SEE)
def names(table: Table, typed: str) -> list[str]:
    """Suggest saved encounters."""
    return [each.label for each in saved_encounters.by_name(table).suggest(typed)]


@query(GM, _SEE)
def foe_names(table: Table, typed: str) -> list[str]:
    """Complete the last foe in a typed list of them."""
    return foe_lists.completions(typed, Foes(table).names)


@dataclass(frozen=True)
class Matchup:
    """Both sides as they stand, with the copies that starting the encounter would make."""

    encounter: EncounterView
    campaign: Campaign
    foes: Sequence[Character]
    party: Sequence[Character]
    homebrew: Homebrew = field(default_factory=frozendict)
    unused: Mapping[str, Sequence[str]] = frozendict()  # the Talents and abilities that the tactics leave out, by owner
    audience: Audience = "gm"


@query(GM, "rehearse an encounter")
def matchup(table: Table, named: str | int) -> Matchup:
    """Gather both sides for a rehearsal of an encounter against the party. Nothing is saved."""
    found, known = saved_encounters.find(table, named), Foes(table)
    groups, party = known.lined_up(found.state), presence.players_here(table)
    if not party:
        raise Refusal(presence.NO_PARTY)
    if all(each.health is Health.DOWNED for each in party):
        raise Refusal("The whole party is Downed, and a rehearsal takes the sheets as they stand. Heal someone first.")
    if (fighters := sum(each.places for each in found.state.foes) + len(party)) > MOST_FIGHTERS:
        raise Refusal(
            f"With a party of {len(party)} that is {fighters} fighters, and a fight holds {MOST_FIGHTERS}. "
            "Save it with fewer foes."
        )
    foes, last = [], table.campaign.last_character
    for group in groups:
        if group.in_person:
            foes.append(group.in_person)
            continue
        name, sheet = patterns.name_and_sheet(group.pattern, group.horde or 0)
        foes += [Character.fresh(last + 1 + copy, name, sheet, None) for copy in range(group.size)]
        last += group.size
    unused = {each.name: left for each in (*foes, *party) if (left := repertoires.unused(table, each))}
    return Matchup(
        saved_encounters.view(found, known, len(party)), table.campaign, foes, party, table.ledger.homebrew, unused
    )
