"""Articles on Talents, conditions and Ruptures, written from the rules that play them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.actions.lookup import bestiary
from engine.actions.lookup.articles import Article, Heading, Scope, facts_of, how_often, sentence
from engine.actions.lookup.figures import cost_of
from engine.content.abilities import ABILITIES
from engine.content.book import Book
from engine.content.conditions import ConditionRow
from engine.content.ruptures import RUPTURES, Rupture
from engine.errors import listed
from engine.rules import tension
from engine.rules.combat.channeling import RANKS
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.rules.effects.targets import ALL, ONE
from engine.rules.sheets.advancement import TALENT_PRICES, unmet_needs
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.talents import Talent, Timing
from engine.text.rule_words import amounts, areas, effects

_TIMINGS = {Timing.PASSIVE: "Passive", Timing.REACTION: "Reaction", Timing.MINUTES: "Not in the Count"}


def talents(scope: Scope) -> Iterator[Heading]:
    for listing, write in ((scope.book.talents, partial(_talent, scope.book)), (scope.book.innate, _innate)):
        for name, talent in listing.items():
            yield Heading(name, scope.as_played("talent", name, partial(write, talent)))


def conditions(scope: Scope) -> Iterator[Heading]:
    for name, row in scope.book.condition_rows.items():
        yield Heading(name, scope.as_played("condition", name, partial(_condition, name, row)))


def ruptures(scope: Scope) -> Iterator[Heading]:
    return (Heading(name, partial(_rupture, each)) for name, each in RUPTURES.items())


def _talent(book: Book, talent: Talent) -> Article:
    is_an_ability = talent.name in ABILITIES and not talent.list
    needs = [f"either {each}" if " or " in each else each for each in unmet_needs(talent, Sheet(), ())]
    price = f"Learning it costs {TALENT_PRICES[talent.rank]} XP" + (
        f", and needs {listed(needs, 'and')}." if needs else "."
    )
    return Article(
        kind="Ability" if is_an_ability else f"{talent.list[:1].upper()}{talent.list[1:]} Talent".strip(),
        gist=talent.gist,
        figures=tuple(_terms(talent)),
        facts=(*_effects(talent), price if talent.list else bestiary.who_has(book, talent)),
        left=talent.left_to_the_gm,
        ruling=talent.ruling,
        chapter=bestiary.CHAPTER if is_an_ability else 7,
    )


def _innate(talent: Talent) -> Article:
    facts = (*_effects(talent), "Every player's character has it.")
    return Article(kind="Innate", gist=talent.gist, facts=facts, left=talent.left, ruling=talent.ruling, chapter=2)


def _terms(talent: Talent) -> Iterator[str]:
    """Yield what using a Talent costs and takes."""
    if talent.rank:
        yield f"Rank {talent.rank}"
    if talent.is_channeled:
        rank = RANKS[talent.rank]
        yield from (cost_of(rank.cost), f"TN {rank.tn}", f"+{rank.tension} Tension" if rank.tension else "")
    if talent.check:
        yield from (f"Roll {talent.check}", f"TN {talent.tn}")
    if talent.mettle or talent.all_mettle:
        yield f"{'All' if talent.all_mettle else talent.mettle} Mettle"
    if talent.strain:
        yield f"{talent.strain} Strain"
    if talent.weapon_tempo:
        yield "Weapon's Tempo" + (f" {talent.tempo:+}" if talent.tempo else "")
    else:
        yield _TIMINGS.get(talent.timing) or (f"Tempo {talent.tempo}" if talent.tempo else "Takes no time")
    if talent.limit:
        yield how_often(talent.limit, talent.per)


def _effects(talent: Talent) -> Iterator[str]:
    yield from facts_of(talent.rules)
    yield from areas.of_an_entry(talent)
    if not (talent.area and talent.targets == ALL):
        yield sentence(amounts.of_targets(talent.targets))
    if talent.picks != ONE:
        yield f"Its user picks from its options: {amounts.of_amount(talent.picks)}."
    if talent.picks_for_each:
        yield "Its user picks one of its options for each target."
    if talent.story:
        yield "Its effect is the story's."
    if talent.free:
        yield f"{how_often(talent.free, talent.per)}, it does not cost its Rank's price."
    if talent.hurried:
        yield f"For {talent.hurried} Mettle it can be used out of turn, as a Reaction."
    if talent.lasts:
        yield "Its cost is paid once for the scene."
    if talent.when_dead:
        yield "It can be used by the dead."
    if talent.spends:
        yield f"It takes one use of a {talent.spends}."
    if talent.keeps:
        yield f"Its user can carry {talent.keeps} of what it makes."
    if talent.also:
        yield f"It also takes: {talent.also}. The bot does not charge that."


def _is_on_every_roll(rule: Rule) -> bool:
    return rule.on is Moment.ROLL and not (rule.tests or rule.when)


def _condition(name: str, row: ConditionRow) -> Article:
    condition = row.named(name)
    ends = [*condition.ended_by, *condition.cured_by, *([f"Medicine at TN {row.cure}"] if row.cure else [])]
    lasts = effects.of_condition(replace(condition, rules=()))
    return Article(
        kind="Condition",
        gist=row.gist,
        facts=(
            *(
                sentence(phrase + (" on every roll" if _is_on_every_roll(rule) else ""))
                for rule in condition.rules
                for phrase in effects.of_rules([rule], condition.name)
            ),
            f"It lasts {lasts or 'until it is removed'}.",
            f"It is ended by {listed(ends)}." if ends else "",
        ),
        left="" if condition.rules else "what it means in the story",
        ruling=row.ruling,
        chapter=5,
    )


def _rupture(rupture: Rupture) -> Article:
    tables = {"": tension.RUPTURES, " in a town": tension.TOWN_RUPTURES}
    causes = [
        f"{ones}{' or more' if ones == len(names) else ''}{where}"
        for where, names in tables.items()
        for ones, name in enumerate(names, 1)
        if name == rupture.name
    ]
    does = (sentence(each.replace("the target", "everyone here")) for each in effects.of_rules(rupture.rules))
    return Article(
        kind="Rupture",
        gist=rupture.gist,
        facts=(f"It comes by the number of 1s in the Tension Pool's roll: {', or '.join(causes)}.", *does),
        left=rupture.left,
        ruling=rupture.ruling,
        chapter=8,
    )
