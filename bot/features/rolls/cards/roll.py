"""The roll card: the outcome in words, then the dice, the arithmetic, and what changed."""

from collections.abc import Sequence

from bot.features.rolls.cards.dice import dice_line, faces, final_sum, fine_print, pool_line, sum_line, verdict
from bot.features.rolls.cards.purposes import aim_line, less_what_is_told, result_lines
from bot.features.rolls.ids import (
    Again,
    AnswerOffer,
    AnswerWith,
    Intercept,
    Jam,
    OpenApply,
    OpenOfferMenu,
    OpenPushMenu,
    Reveal,
    SecondShot,
    Steel,
    TakeBenefit,
    Why,
)
from bot.kit.changes import change_lines, own_doing
from bot.kit.happenings import happening_lines, immunity_lines, left_line
from bot.kit.parts import ROW_SIZE, Block, Button, Card, Rule, Tone
from bot.kit.replies import openly, private_with_notice
from bot.kit.reports import burn_button
from bot.kit.text import dotted, fitted, footer, lines, mention, name_of, number, plain, portrait_of, quote, small, when
from engine.actions.rolls.answer_offers import Offered, code_of
from engine.actions.rolls.roll_state import RollView
from engine.records.character import People
from engine.records.entry import Entry
from engine.records.purposes import Side
from engine.records.roll import Roll
from engine.records.talents import Channeling
from engine.rules.combat.weapons import SECOND_SHOT_TEMPO
from engine.rules.consequences import BACKLASH_TRACK
from engine.rules.editions import BENEFIT_NAMES, Benefit
from engine.rules.effects.moments import Moment
from engine.rules.group_rolls.contests import DEFENDER, contest_sum
from engine.rules.hints import fumble_hint, step_hint
from engine.rules.resolve import Backlash
from engine.rules.sheets.mettle import DESPERATION_COST, SPEND_COST, SURGE_METTLE
from engine.rules.sheets.tracks import Track

LARGE_DICE_UP_TO = 10
NAME_ON_A_BUTTON = 16
AROUND_A_LABEL = 5  # a button's padding and gap, in letters
BACKLASH_WORDS = {
    Backlash.FLICKER: "🩸 **The Flicker**",
    Backlash.TEAR: "🩸 **The Tear**",
    Backlash.BREACH: "🩸 **The Breach**: the roll succeeds, at a price",
}
_WITHHELD = {"fumble": "The Fumble's Tension", "all": "What follows from it", None: ""}


def headline(roll: Roll) -> str:
    """A roll's result in a few words, after its emoji."""
    outcome = roll.outcome
    if roll.hidden == "tn":
        return f"🎲 Rolls {number(outcome.final_sum)}"
    if isinstance(roll.purpose, Side):  # In a contest, beating the TN is not winning.
        total = number(contest_sum(roll.declaration.terms, outcome))
        return dotted(f"🎲 Rolls {total}", when(outcome.critical, "Critical"), when(outcome.fumble, "Fumble"))
    return f"{_mark(roll)} {'Success · at a cost' if roll.accepted else verdict(outcome, roll.steps)}"


def roll_summary(roll: Roll) -> str:
    """A roll on one line: its check, its result and any Backlash."""
    backlash = BACKLASH_WORDS[roll.outcome.backlash].partition(":")[0] if roll.outcome.backlash else None
    return dotted(roll.name, headline(roll), backlash)


def _mark(roll: Roll) -> str:
    if not roll.success:
        return "💀" if roll.outcome.fumble else "❌"
    return "🌟" if roll.outcome.critical else "✅"


def roller_of(entry: Entry, people: People) -> str:
    """Name who rolled: the character, or else the opposition or the user."""
    if entry.character:
        return name_of(people.get(entry.character))
    is_opposition = isinstance(entry.detail, Roll) and entry.detail.purpose == Side(DEFENDER)
    return "**The opposition**" if is_opposition else mention(entry.actor_id)


def tone(roll: Roll) -> Tone:
    """The colour of a roll's card."""
    outcome = roll.outcome
    if outcome.fumble:
        return Tone.DIRE
    if outcome.backlash:
        return Tone.VEIL
    if outcome.critical:
        return Tone.GREAT
    if roll.hidden == "tn":
        return Tone.PLAIN
    return Tone.GOOD if roll.success else Tone.BAD


def total_line(roll: Roll) -> str:
    """Write a roll's sum against its TN, unless that is hidden."""
    terms, outcome = roll.declaration.terms, roll.outcome
    return f"{final_sum(terms, outcome)} vs a hidden TN" if roll.hidden == "tn" else sum_line(terms, outcome)


def working(roll: Roll, *, large: bool = True) -> str:
    """Write a roll's dice and arithmetic. With `large`, a few dice are set as a heading."""
    terms = roll.declaration.terms
    return lines(
        when(large and terms.dice <= LARGE_DICE_UP_TO, "## ")
        + dice_line(terms, roll.dice, None if roll.is_rerolled else roll.pushed),
        total_line(roll),
        small(fine_print(roll.declaration, roll, hidden_tn=roll.hidden == "tn")),
        small(f"Steeled; before: {fitted(map(faces, roll.steeled), 200, ' ')}") if roll.steeled else None,
        *(
            small(f"{plain(each.talent)}; before: {fitted(map(faces, each.replaced), 200, ' ')}")
            for each in roll.answers
            if each.rerolls
        ),
    )


def roll_card(view: RollView) -> Card:
    """Draw a roll as it stands now, with the buttons that still apply."""
    entry, roll = view.entry, view.entry.roll
    head = lines(
        f"### ↩️ Undone · ~~{headline(roll)[2:]}~~" if entry.undone_by else f"### {headline(roll)}",
        dotted(roller_of(entry, view.people), pool_line(roll.check, roll.ranks or roll.name, roll.declaration)),
        aim_line(roll, view.people),
        when(roll.while_dead, "☠️ Rolled though **Dead**"),
        quote(entry.note),
    )
    told = "" if entry.undone_by else effects(view)
    ending = footer(
        entry,
        f"for #{entry.board}" if entry.board else None,
        f"undone by #{entry.undone_by}" if entry.undone_by else _hint(roll),
    )
    blocks = [head, working(roll), Rule() if told else None, lines(told, ending), *button_rows(view)]
    return Card(
        with_why(blocks, entry.number),
        Tone.BAD if entry.undone_by else tone(roll),
        shows=entry.number,
        portrait=portrait_of(view.character),
    )


def with_why(blocks: Sequence[Block | None], entry: int) -> list[Block | None]:
    """Add Why? to the card of an entry that tells of rolls. It joins the narrowest row, to keep the card short."""
    why = Button("Why?", Why(entry))
    rows = [each for each in blocks if isinstance(each, list) and len(each) % ROW_SIZE]
    if not rows:
        return [*blocks, [why]]
    narrowest = min(rows, key=_width) if len(rows) > 1 else rows[0]
    return [[*narrowest, why] if each is narrowest else each for each in blocks]


def _width(row: list[Button]) -> int:
    return sum(len(each.label) + AROUND_A_LABEL for each in row)


def effects(view: RollView) -> str:
    """Write all that followed from a roll, and any choice that it waits for."""
    entry, roll = view.entry, view.entry.roll
    return lines(
        result_lines(roll, view.people),
        happening_lines(roll.happenings, view.people, entry.character),
        immunity_lines(roll.occasions if roll.fired else (), view.people),
        BACKLASH_WORDS[roll.outcome.backlash] if roll.outcome.backlash else None,
        fitted(change_lines(less_what_is_told(own_doing(roll.standing)), view.people, entry.character), 900),
        None if entry.character else unrecorded(roll),
        when(roll.is_moot, "There is no longer anything to resist, so nothing follows."),
        left_line(roll.left if roll.success else ""),
        when(entry.awaits_apply, small(f"{_WITHHELD[roll.withheld]} waits for Reveal, or for Apply on `/gm screen`.")),
        when(roll.benefit, f"Benefit: **{benefit_text(roll)}**"),
        when(view.benefits, "Pick one benefit:"),
        when(roll.accepted, f"Cost: **{roll.offer}**"),
        when(view.answer, f"The GM offers success at a cost: **{roll.offer}**"),
    )


def benefit_text(roll: Roll) -> str:
    """Name the benefit that a Critical bought. It is empty if none was picked."""
    if roll.benefit is Benefit.VITAL_STRIKE:
        ignores_armor = roll.declaration.terms.edition.vital_strike_ignores_armor
        return f"Vital Strike ({'armor is ignored' if ignores_armor else 'one more point'})"
    return BENEFIT_NAMES[roll.benefit] if roll.benefit else ""


def _hint(roll: Roll) -> str | None:
    if roll.hidden:
        return "waits for Reveal"
    return fumble_hint(roll.check.skill) if roll.outcome.fumble else what_steps_buy(roll)


def what_steps_buy(roll: Roll) -> str | None:
    """A line on what a roll's Steps might mean, where no rule says."""
    is_played = roll.is_played_by_rules and not roll.left
    if (
        roll.resisting or is_played or (roll.targets and not roll.purpose)
    ):  # Their rules say all that Steps do for them.
        return None
    return step_hint(roll.check.skill) if roll.steps and isinstance(roll.purpose, Channeling | None) else None


def unrecorded(roll: Roll) -> str | None:
    """List the costs that a roll with no sheet could not record."""
    costs = []
    if roll.declaration.desperation:
        costs.append(f"−{DESPERATION_COST} Mettle")
    if roll.declaration.blaze:
        costs.append("a Spark")
    if backlash := roll.outcome.backlash:
        track = BACKLASH_TRACK[backlash]
        costs.append("a Memory must burn" if track is Track.OWED else f"+1 {track.label}")
    return f"No sheet, so not recorded: {', '.join(costs)}" if costs else None


def answer_buttons(entry: Entry) -> list[Button]:
    """The two answers to an offer of success at a cost."""
    return [
        Button("Accept the cost", AnswerOffer(entry.number, entry.roll.revision, accept=True), "success"),
        Button("Keep the failure", AnswerOffer(entry.number, entry.roll.revision, accept=False)),
    ]


def button_rows(view: RollView) -> list[list[Button]]:
    """A roll's buttons: a row of benefits, a row of the rest, and a row of the Talents that could answer it."""
    number, roll = view.entry.number, view.entry.roll
    benefits = [Button(_benefit_label(roll, each), TakeBenefit(number, each), "success") for each in view.benefits]
    return [benefits, _buttons(view), [_answer_button(view.entry, each) for each in view.answers]]


def _benefit_label(roll: Roll, benefit: Benefit) -> str:
    """Name a benefit, with what it would do to this roll."""
    ignores_armor = roll.declaration.terms.edition.vital_strike_ignores_armor
    qualities = (each.source for each in roll.fired if each.rule.on is Moment.CRITICAL and not each.left_out)
    does = {
        Benefit.VITAL_STRIKE: "ignore armor" if ignores_armor else "+1 damage",
        Benefit.ADRENALINE: f"+{SURGE_METTLE} Mettle",
        Benefit.QUALITY: ", ".join(dict.fromkeys(qualities)),
        Benefit.NARRATIVE: "ask the GM",
    }.get(benefit)
    return BENEFIT_NAMES[benefit] + when(does, f": {does}")


def answer_rows(view: RollView) -> list[list[Button]]:
    """Just the buttons with which players answer a foe's roll, for a card that tells of it in passing."""
    return [
        [_intercept_button(view.entry)] * view.intercept,
        [_answer_button(view.entry, each) for each in view.answers],
    ]


def _intercept_button(entry: Entry) -> Button:
    return Button(f"Intercept: take the hit · {SPEND_COST} Mettle", Intercept(entry.number))


def _answer_button(entry: Entry, offer: Offered) -> Button:
    """Label an answer with its price, and with its user unless they made the roll."""
    who = when(offer.character != entry.character, f"{offer.name[:NAME_ON_A_BUTTON]}: ")
    label = dotted(
        who + offer.talent + when(offer.victim_name, f" for {offer.victim_name[:NAME_ON_A_BUTTON]}"), offer.price
    )
    return Button(label, AnswerWith(entry.number, offer.character, code_of(offer.talent), offer.victim))


def _buttons(view: RollView) -> list[Button]:
    number, price = view.entry.number, f"{SPEND_COST} Mettle"
    buttons = answer_buttons(view.entry) if view.answer else []
    if view.burn and view.character:
        buttons.append(burn_button(view.character.number))
    if view.push:
        buttons.append(
            Button(
                f"Push: reroll a die · {price}",
                OpenPushMenu(number),
                "secondary" if view.entry.roll.success else "primary",
            )
        )
    if view.steel:
        buttons.append(Button(f"Steel: reroll all · {price}", Steel(number), "primary"))
    if view.offer:
        buttons.append(Button("Offer a cost", OpenOfferMenu(number)))
    if view.intercept:
        buttons.append(_intercept_button(view.entry))
    if view.second_shot:
        tempo = view.entry.roll.attack.weapon.tempo + SECOND_SHOT_TEMPO
        buttons.append(Button(f"Second shot · Tempo {tempo}", SecondShot(number)))
    if view.jam:
        buttons.append(Button("Jam", Jam(number), "danger"))
    if view.apply:
        buttons.append(Button("Apply", OpenApply(number)))
    if view.again:
        buttons.append(Button("Again", Again(number)))
    if view.reveal:
        buttons.append(Button("Reveal", Reveal(number)))
    return buttons


def rolled_receipt(view: RollView) -> Card:
    """The line that replaces the private menu that made a roll."""
    return Card([small(f"Rolled as #{view.entry.number}.")])


rolled = openly(roll_card)
rolled_from_menu = private_with_notice(rolled_receipt, roll_card)
