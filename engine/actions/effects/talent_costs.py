"""Check and pay a Talent's costs, and count its uses."""

from collections.abc import Iterable
from dataclasses import replace

from engine.actions.characters import costs
from engine.actions.effects import rule_sources, supplies
from engine.actions.turns import reactions, track_effects
from engine.errors import Refusal, listed
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.talents import Channeling
from engine.rules.combat.channeling import RANKS
from engine.rules.effects.durations import Until, Uses
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Does, Rule
from engine.rules.sheets.mettle import DESPERATION_COST
from engine.rules.sheets.talents import Talent, Timing
from engine.rules.sheets.tracks import Track
from engine.table.table import Table

MOST_EASED_RANK = 2


def uses_left(character: Character, talent: Talent) -> int | None:
    """Return how many more times a character can use a Talent, or None if it has no limit."""
    used = character.uses.get(talent.name)
    return max(talent.limit - (used.count if used else 0), 0) if talent.limit else None


def require_a_use(character: Character, talent: Talent) -> None:
    """Refuse if the character has used this Talent up."""
    if uses_left(character, talent) == 0:
        raise Refusal(f"{character.name} has used up {talent.name}. It comes back with the next {talent.per}.")


def why_unaffordable(character: Character, talent: Talent) -> str | None:
    """Return why a character cannot pay a Talent's Mettle, or has used it up, or None if neither is so."""
    try:
        require_a_use(character, talent)
        costs.require_mettle(character, talent.mettle, talent.name)
    except Refusal as refusal:
        return str(refusal)
    return None


def has_a_free_use(character: Character, talent: Talent) -> bool:
    """Whether a Talent's next use is one of those that do not cost its Rank's price."""
    used = character.uses.get(talent.name)
    return talent.free > (used.count if used else 0)


def _count_a_use(table: Table, character: Character, talent: Talent) -> None:
    used = character.uses.get(talent.name)
    now = replace(used, count=used.count + 1) if used else Uses(1, talent.per, table.ledger.entry_number)
    table.ledger.set_uses(character, talent.name, now)


def pay(table: Table, character: Character, talent: Talent) -> None:
    """Pay a Talent's Mettle and Strain, and count the use. A psionic Rank's cost is paid by `pay_rank`."""
    require_a_use(character, talent)
    if talent.uses_an_item:
        supplies.use_up(table, character, table.book.gear(talent.name) or table.book.items[talent.name])
    if talent.spends and (item := table.book.items.get(talent.spends)) and item.uses:
        supplies.use_up(table, character, item)
    mettle = max(character.mettle, talent.mettle) if talent.all_mettle else talent.mettle
    costs.spend_mettle(table, character, mettle, talent.name)
    with table.ledger.because(COST):
        is_spared = talent.rank and talent.strain and channels_freely(table, character)
        track_effects.add(table, character, Track.STRAIN, 0 if is_spared else talent.strain)
        if talent.limit or has_a_free_use(character, talent):
            _count_a_use(table, character, talent)


def pay_rank(table: Table, character: Character, channeling: Channeling) -> None:
    """Pay what channeling at this Rank costs, or its lower cost if the Talent is resonant."""
    if channeling.free:
        return
    with table.ledger.because(COST):
        track_effects.add(table, character, *rank_cost(table, character, channeling.rank, resonant=channeling.resonant))


def rank_cost(table: Table, character: Character, rank: int, *, resonant: bool) -> tuple[Track, int]:
    """Work out what channeling at this Rank costs this character."""
    track, amount = RANKS[rank].resonant_cost if resonant else RANKS[rank].cost
    is_eased = rank <= MOST_EASED_RANK and rule_sources.has(table, character, Special.EASES_CHANNELING)
    return track, 0 if channels_freely(table, character) else max(amount - is_eased, 0)


def channels_freely(table: Table, character: Character) -> bool:
    """Whether the character pays no Strain, Erosion or Memory to channel, as a psionic foe does not."""
    return rule_sources.has(table, character, Special.CHANNELS_FREELY)


def without_its_toll(talent: Talent) -> Talent:
    """The Talent, with nothing left to do in the rules that only cost its user Strain or Erosion."""
    return replace(talent, rules=tuple(each.but(do=Does()) if _is_a_toll(each) else each for each in talent.rules))


def _is_a_toll(rule: Rule) -> bool:
    given = set(rule.do.given())
    is_a_gain = all(not each.minus and each.base >= 0 for each in rule.do.amounts.values())
    return rule.on is Moment.USE and rule.to == "self" and bool(given) and given <= {"strain", "erosion"} and is_a_gain


def is_paid_ahead(character: Character, talent: Talent) -> bool:
    return talent.name in character.prepaid


def pay_ahead(table: Table, character: Character, talent: Talent) -> None:
    """Pay for a boost before its roll, so that the roll does not pay again."""
    if is_paid_ahead(character, talent):
        if talent.lasts:
            return
        raise Refusal(f"{character.name} has already paid for {talent.name}. Add it to a roll's mods.")
    pay(table, character, talent)
    with table.ledger.because(COST):
        table.ledger.set_prepaid(character, talent.name, Uses(1, Until.SCENE, table.ledger.entry_number))


def _priced(table: Table, boosts: Iterable[str]) -> list[Talent]:
    """Pick out the Talents that a roll must pay for, unless they were paid for ahead."""
    return [each for each in map(table.book.talent, boosts) if each.is_paid_with_a_roll or each.lasts]


def require_boosts(table: Table, character: Character, boosts: Iterable[str], *, desperation: bool = False) -> None:
    """Refuse unless the character can pay for all these boosts, and for Desperation, together."""
    due = [each for each in _priced(table, boosts) if not is_paid_ahead(character, each)]
    for talent in due:
        require_a_use(character, talent)
        if talent.timing is Timing.REACTION and (reason := reactions.why_no_reaction(table, character)):
            raise Refusal(f"{talent.name} is a Reaction. {reason}")
    prices = {each.name: each.mettle for each in due} | ({"Desperation": DESPERATION_COST} if desperation else {})
    costs.require_mettle(character, sum(prices.values()), listed(prices, "with"))


def pay_for_boosts(table: Table, character: Character, boosts: Iterable[str]) -> None:
    """Pay for a roll's boosts, using up any payment that was made ahead."""
    for talent in _priced(table, boosts):
        if talent.lasts:
            pay_ahead(table, character, talent)
        elif is_paid_ahead(character, talent):
            with table.ledger.because(COST):
                table.ledger.set_prepaid(character, talent.name, None)
        else:
            pay(table, character, talent)
            if talent.timing is Timing.REACTION:
                reactions.spend_reaction(table, character)
