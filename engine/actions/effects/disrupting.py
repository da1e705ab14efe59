"""Break a psionic's hold on what they are keeping up, as salt does."""

from engine.actions.characters import conditions
from engine.actions.effects import dispelling
from engine.actions.turns import sustaining, track_effects
from engine.records.character import Character
from engine.rules.combat.channeling import FAILURE_STRAIN
from engine.rules.sheets.tracks import Track
from engine.table.table import Table


def disrupt(table: Table, caster: Character) -> None:
    """End each psionic effect that lasts only while this character keeps it up. Losing any Strains them."""
    kept_up = sustaining.kept_up_by(table, caster)
    lost = [(bearer, condition) for bearer, condition in kept_up if dispelling.rank_of(table, condition)]
    for bearer, condition in lost:
        conditions.run_out(table, bearer, condition)
    if lost:
        track_effects.add(table, caster, Track.STRAIN, FAILURE_STRAIN)
