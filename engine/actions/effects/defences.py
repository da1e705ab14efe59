"""Note on some fired rules what their victims' immunities, weaknesses and other defences make of them.

All of it is stored with those rules, so a revision and a card need nothing more from the sheets.
"""

from collections.abc import Iterable, Iterator, Sequence

from engine.actions.effects import dispelling, rule_sources, singling
from engine.actions.effects.ground import catching
from engine.actions.effects.situations import Situation
from engine.records.character import Character
from engine.rules.combat.distances import FORCED_MOVEMENT
from engine.rules.effects.defences import RESISTED_TRACKS
from engine.rules.effects.fields import EVENTS, HIT_FIELDS
from engine.rules.effects.firing import Fired, Immunity, Source
from engine.rules.effects.kinds import OF_DAMAGE, ON_ONE_TARGET
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import NOTHING, Does, Rule
from engine.rules.effects.targets import ONE
from engine.rules.sheets.talents import Talent
from engine.values import replace

_HARMS = ("damage", "rating", *RESISTED_TRACKS)
_NO_DAMAGE = Rule(on=Moment.HARMED, do=Does(damage_times=0))
_ONLY_TELLS = Fired(source="", rule=Rule(on=Moment.USE), how="used")


def met(
    situation: Situation, fired: Sequence[Fired], targets: Sequence[int] = (), using: Source | None = None
) -> Sequence[Fired]:
    """Return the bearer's rules with their targets' immunities noted, and after them each defence that could act.

    `using` is the entry whose own use this is.
    """
    if any(each.rule.area for each in fired):
        fired = catching.placed(situation, fired)
        targets = list(dict.fromkeys((*targets, *(who for each in fired for who in each.caught or ()))))
    cast = using if isinstance(using, Talent) and using.is_channeled else None
    fired = singling.narrowed(situation, fired, targets)
    if targets and (cast or any(each.rule.on in EVENTS for each in fired)):
        fired = _with_immunities(situation, fired, targets, cast)
    harmed = {each.rule.recipient for each in fired if _harms(each.rule)}
    if not (harmed or situation.weapon):
        return fired
    table, bearer = situation.table, situation.bearer
    found: list[Fired] = []
    if harmed - {"target"}:
        found += defences_of(situation, None)
    if situation.weapon or harmed - {"self"}:
        # A psionic Talent can be turned back on its maker.
        for who in table.people([*targets, bearer.number] if cast else targets).values():
            found += defences_of(_as_met_by(situation, who), who.number)
    return [*(_with_its_origin(situation, each) for each in fired), *found] if found else fired


def _harms(rule: Rule) -> bool:
    if rule.on not in EVENTS or rule.resist:  # What is resisted meets its defences on the roll to resist.
        return False
    return any(name in rule.do.amounts for name in _HARMS)


def _as_met_by(situation: Situation, who: Character) -> Situation:
    return situation.of_the_other() if who is situation.other else replace(situation, other=who).of_the_other()


def _with_its_origin(situation: Situation, fired: Fired) -> Fired:
    """Mark as psionic the rule of a condition that a psionic Talent keeps up."""
    condition = situation.bearer.condition(fired.source) if fired.how == "condition" and not fired.whose else None
    return fired.but(kinds=("psionic",)) if condition and dispelling.rank_of(situation.table, condition) else fired


def defences_of(situation: Situation, whose: int | None) -> Iterator[Fired]:
    """Yield the bearer's `harmed` rules, and one for each immunity to a kind of damage or to a track."""
    for each in rule_sources.at(situation, Moment.HARMED, Moment.ALWAYS, whose=whose):
        if each.rule.on is Moment.HARMED:
            yield each
        elif names := each.rule.do.immune:
            if kinds := tuple(kind for kind in OF_DAMAGE if kind in map(str.lower, names)):
                yield each.but(rule=_NO_DAMAGE.but(by=(kinds,)))
            if tracks := tuple(name for name in names if name.lower() in RESISTED_TRACKS):
                yield each.but(rule=_NO_DAMAGE.but(do=NOTHING.but(immune=tracks)))


def _with_immunities(
    situation: Situation, fired: Iterable[Fired], targets: Sequence[int], cast: Talent | None
) -> list[Fired]:
    """Note on each rule which of its targets are immune to it, so that it spares them and its card says so."""
    table = situation.table

    def known(numbers: Iterable[int]) -> Iterator[Character]:
        return (who for who in table.people(numbers).values() if not (who.npc and situation.blind))

    def is_immune(who: Character, to: str, rank: int = 5) -> bool:
        return rule_sources.is_immune(table, who, to, situation.bearer, rank)

    untouched: dict[int, Immunity] = {}
    if cast:
        names = ["psionic", cast.list, cast.name, *([ON_ONE_TARGET] if cast.targets == ONE else [])]
        for who in known(targets):
            if any(is_immune(who, name, cast.rank) for name in names if name):
                to = "psionics" if is_immune(who, "psionic") else cast.name or "that"
                untouched[who.number] = Immunity(character=who.number, to=to, wholly=True)

    def immunities(one: Fired) -> Iterator[Immunity]:
        rule, spared = one.rule, untouched if one.how == "used" else {}
        if rule.on is Moment.ROLL:
            yield from spared.values() if spared and rule.do.given().keys() & HIT_FIELDS else ()
        elif rule.on in EVENTS and rule.recipient != "self":
            threats = [*rule.counts_as, *filter(None, [rule.do.condition, FORCED_MOVEMENT if rule.do.push else ""])]
            for who in known(one.among(targets)) if threats or spared else ():
                to = next((each for each in threats if is_immune(who, each)), "")
                if who.number in spared and to not in rule.counts_as:
                    yield spared[who.number]
                elif to:
                    yield Immunity(character=who.number, to=to)

    noted = [each.but(immune=found) if (found := tuple(immunities(each))) else each for each in fired]
    told = {one.character for each in noted if each.rule.on in EVENTS for one in each.immune} if untouched else ()
    # A Talent that leaves its effect to the GM has no rule of its own to tell of an immunity.
    if cast and (only := tuple(each for each in untouched if each not in told)):
        immune = tuple(untouched[each] for each in only)
        noted.append(_ONLY_TELLS.but(source=cast.name, position=len(cast.rules), only=only, immune=immune))
    return noted
