"""Exact odds, in figures."""

from itertools import groupby

from bot.features.rolls.cards.dice import fine_print, pool_line
from bot.kit.parts import Card, Upload
from bot.kit.text import dotted, fitted, lines, name_of, percent, plain, plural, small, unbroken, when
from engine.actions.rolls.declaring import PreparedRoll
from engine.actions.rolls.previews import Comparison, Obstacles
from engine.records.character import Character
from engine.rules.checks import dice_count
from engine.rules.odds import Odds
from engine.rules.sheets.mettle import DESPERATION_COST
from engine.rules.stakes import Stakes
from engine.text.modifier_syntax.names import signed
from engine.text.rule_words import effects

UNDER_MORE = small("**More**: modifiers, Bleed Dice, details")
STAKES_EXPLAINED = lines(
    small("**Bleed** adds dice, but a 1 on any of them is Backlash."),
    small(f"**Desperation**, for {DESPERATION_COST} Mettle, throws each 8 again and adds it."),
)
WHAT_A_BLAZE_IS = "Spark this Memory for a stronger roll, once a session"


def odds_lines(odds: Odds) -> list[str]:
    """Write a roll's chances, a line for each of: success, each number of Steps, Critical and Fumble, and Backlash."""
    steps = dotted(*(f"{plural(count, 'Step')} {percent(chance)}" for count, chance in enumerate(odds.steps) if chance))
    risks = {"Flicker": odds.flicker, "Tear": odds.tear, "Breach": odds.breach}
    return [
        f"**Success {percent(odds.success)}**",
        steps if odds.success else "Dice alone cannot get there. It takes a roll bonus or Desperation.",
        f"Critical {percent(odds.critical)} · Fumble {percent(odds.fumble)}",
        dotted(*(f"{name} {percent(chance)}" for name, chance in risks.items() if chance)),
    ]


def preview_lines(declared: PreparedRoll, who: Character | None) -> list[str]:
    """Describe a roll before it is made, a line for each of: its pool, its terms, what acts unasked, and fine print."""
    declaration = declared.declaration
    return [
        dotted(name_of(who) if who else None, pool_line(declared.check, declared.ranks, declaration)),
        dotted(
            dice_count(declaration.terms.dice),
            when(declaration.terms.bonus, f"{signed(declaration.terms.bonus)} on the sum"),
            f"**TN {declaration.terms.tn}**",
        ),
        small(_by_itself(declared)),
        small(fine_print(declaration, declared)),
    ]


def stakes_line(stakes: Stakes) -> str:
    """Say what is staked, for the side of a panel that has no controls for it."""
    staked = (
        when(stakes.bleed, f"{stakes.bleed} Bleed"),
        when(stakes.desperation, "Desperation"),
        when(stakes.blaze, f"Blaze: {stakes.blaze}"),
    )
    return when(any(staked), f"With {', '.join(f'**{unbroken(each)}**' for each in staked if each)}")


def _by_itself(declared: PreparedRoll) -> str:
    """Name the passives and conditions that act on a roll unasked, with what each does."""
    own = (each for each in declared.fired if each.is_automatic and not each.left_out and not each.rule.do.ignore)
    does = {source: effects.of_fired(same) for source, same in groupby(own, lambda each: each.source)}
    told = fitted((f"{plain(source)} ({plain(text)})" for source, text in does.items() if text), 500, ", ")
    return when(told, f"By itself: {told}")


def unavailable_line(reasons: list[str]) -> str:
    """Say why the roll cannot be made as it stands. It is empty if there is no reason."""
    return when(reasons, f"⛔ **Unavailable:** {plain(' '.join(reasons))}")


def other_obstacles(obstacles: Obstacles, already_said: list[str]) -> str:
    """Say why Bleed Dice or Desperation are unavailable, leaving out reasons that were given already."""
    others = [each for each in obstacles.to(bleed=1, desperation=True) if each not in already_said]
    return small(when(others, f"Unavailable: {plain(' '.join(others))}"))


def odds_card(
    declared: PreparedRoll, who: Character | None, comparison: Comparison, chart: bytes, obstacles: Obstacles
) -> Card:
    """The card for `/odds`: this roll's chances, and those for each choice of Bleed Dice and Desperation."""
    stakes = declared.declaration.bleed, declared.declaration.desperation
    asked, in_the_way = comparison[stakes], obstacles.to(*stakes)

    def row(bleed: int, desperation: bool) -> str:
        odds = comparison[bleed, desperation]
        if obstacles.to(bleed, desperation):
            return f"{bleed} Bleed: ~~{percent(odds.success)}~~ · unavailable"
        return f"{bleed} Bleed: **{percent(odds.success)}** · risk {percent(odds.backlash)}"

    def table(title: str, desperation: bool) -> str:
        rows = (row(bleed, desperate) for bleed, desperate in comparison if desperate == desperation)
        return lines(f"**{title}**", *rows)

    return Card(
        [
            lines("### Odds", *preview_lines(declared, who)),
            lines(unavailable_line(in_the_way), *odds_lines(asked)),
            Upload("odds.png", chart, "Success and Backlash for 0 to 3 Bleed Dice, with and without Desperation"),
            table("Without Desperation", False),
            lines(
                table(f"With Desperation ({DESPERATION_COST} Mettle)", True),
                other_obstacles(obstacles, in_the_way),
                small("Risk is the chance of any Backlash."),
            ),
        ]
    )
