"""The roll card: the outcome in words, then the dice, the arithmetic, and what changed."""

from dataclasses import replace

from bot.cards.kit.changes import change_lines, own_doing
from bot.cards.kit.parts import Button, Card, Reply, Rule, Tone, notice, private, replacing
from bot.cards.kit.reports import burn_button
from bot.cards.kit.text import dotted, fitted, footer, lines, mention, name_of, number, quote, small
from bot.cards.kit.verbs import Verb, do
from bot.cards.rolls.dice import dice_line, faces, fine_print, pool_line, sum_line, verdict
from bot.cards.rolls.purposes import aim_line, result_lines
from engine.mechanics.rolls.roll_state import RollView
from engine.records.character import People
from engine.records.entry import Entry
from engine.records.roll import Channeling, Roll, Side
from engine.rules.consequences import BACKLASH_TRACK
from engine.rules.editions import Benefit
from engine.rules.group_rolls.contests import contest_sum
from engine.rules.hints import fumble_hint, step_hint
from engine.rules.resolve import Backlash
from engine.rules.sheets.mettle import DESPERATION_COST, SPEND_COST
from engine.rules.sheets.tracks import Track

LARGE_DICE_UP_TO = 10
BACKLASH_WORDS = {
    Backlash.FLICKER: "🩸 **The Flicker**",
    Backlash.TEAR: "🩸 **The Tear**",
    Backlash.BREACH: "🩸 **The Breach**: the roll succeeds, at a price",
}
BENEFIT_NAMES = {
    Benefit.STEP: "+1 Step",
    Benefit.VITAL_STRIKE: "Vital Strike",
    Benefit.ADRENALINE: "Adrenaline Surge",
    Benefit.QUALITY: "Weapon quality",
    Benefit.NARRATIVE: "Narrative advantage",
}


def headline(roll: Roll) -> str:
    outcome = roll.outcome
    if isinstance(roll.purpose, Side):  # in a contest, beating the TN is not winning
        total = number(contest_sum(roll.declaration.terms, outcome))
        return dotted(f"🎲 Rolls {total}", "Critical" * outcome.critical, "Fumble" * outcome.fumble)
    mark = "💀" if outcome.fumble else "❌" if not roll.success else "🌟" if outcome.critical else "✅"
    return f"{mark} {'Success · at a cost' if roll.accepted else verdict(outcome, roll.steps)}"


def roller_of(entry: Entry, people: People) -> str:
    if entry.character:
        return name_of(people.get(entry.character))
    return "**The opposition**" if entry.roll.purpose == Side(1) else mention(entry.actor_id)


def tone(roll: Roll) -> Tone:
    outcome = roll.outcome
    if outcome.fumble or outcome.backlash:
        return Tone.DIRE if outcome.fumble else Tone.VEIL
    return Tone.GREAT if outcome.critical else Tone.GOOD if roll.success else Tone.BAD


def roll_card(view: RollView) -> Card:
    entry, who, roll = view.entry, view.character, view.entry.roll
    terms, outcome = roll.declaration.terms, roll.outcome
    head = lines(
        f"### ↩️ Undone · ~~{headline(roll)[2:]}~~" if entry.undone_by else f"### {headline(roll)}",
        dotted(roller_of(entry, view.people), pool_line(roll.check, roll.ranks, roll.declaration, who)),
        aim_line(roll, view.people),
        quote(entry.note),
    )
    working = lines(
        "## " * (terms.dice <= LARGE_DICE_UP_TO) + dice_line(terms, roll.dice, roll.pushed),
        sum_line(terms, outcome),
        small(fine_print(roll.declaration, roll.left_out, who)),
        small(f"Steeled; before: {fitted(map(faces, roll.steeled), 200, ' ')}") if roll.steeled else None,
    )
    effects = "" if entry.undone_by else _effects(view)
    ending = footer(
        entry,
        f"for #{entry.board}" if entry.board else None,
        f"undone by #{entry.undone_by}" if entry.undone_by else _hint(roll),
    )
    benefits = [Button(BENEFIT_NAMES[each], do(Verb.BENEFIT, entry.number, each), "success") for each in view.benefits]
    blocks = [head, working, Rule() if effects else None, lines(effects, ending), benefits, _buttons(view)]
    return Card(blocks, Tone.BAD if entry.undone_by else tone(roll), shows=entry.number)


def _effects(view: RollView) -> str:
    entry, roll = view.entry, view.entry.roll
    return lines(
        result_lines(roll, view.people),
        BACKLASH_WORDS[roll.outcome.backlash] if roll.outcome.backlash else None,
        fitted(change_lines(own_doing(roll.standing), view.people, entry.character), 900),
        None if entry.character else _unrecorded(roll),
        f"Benefit: **{benefit_text(roll)}**" if roll.benefit else "Pick one benefit:" * bool(view.benefits),
        f"Cost: **{roll.offer}**"
        if roll.accepted
        else f"The GM offers success at a cost: **{roll.offer}**" * view.answer,
    )


def benefit_text(roll: Roll) -> str:
    if roll.benefit is Benefit.VITAL_STRIKE:
        ignores_armor = roll.declaration.terms.edition.vital_strike_ignores_armor
        return f"Vital Strike ({'armor is ignored' if ignores_armor else 'one more point'})"
    return BENEFIT_NAMES[roll.benefit] if roll.benefit else ""


def _hint(roll: Roll) -> str | None:
    if roll.outcome.fumble:
        return fumble_hint(roll.check.skill)
    return step_hint(roll.check.skill) if roll.steps and isinstance(roll.purpose, Channeling | None) else None


def _unrecorded(roll: Roll) -> str | None:
    costs = [f"−{DESPERATION_COST} Mettle"] * roll.declaration.desperation + ["a Spark"] * roll.declaration.blaze
    if backlash := roll.outcome.backlash:
        track = BACKLASH_TRACK[backlash]
        costs.append("a Memory must burn" if track is Track.OWED else f"+1 {track.capitalize()}")
    return f"No sheet, so not recorded: {', '.join(costs)}" if costs else None


def answer_buttons(entry: Entry) -> list[Button]:
    return [
        Button("Accept the cost", do(Verb.ANSWER, entry.number, entry.roll.revision, True), "success"),
        Button("Keep the failure", do(Verb.ANSWER, entry.number, entry.roll.revision, False)),
    ]


def _buttons(view: RollView) -> list[Button]:
    entry = view.entry
    wanted = [
        (view.burn, burn_button(entry.character or 0)),
        (
            view.push,
            Button(
                f"Push · {SPEND_COST} Mettle",
                do(Verb.PUSH_MENU, entry.number),
                "secondary" if entry.roll.success else "primary",
            ),
        ),
        (view.steel, Button(f"Steel · {SPEND_COST} Mettle", do(Verb.STEEL, entry.number), "primary")),
        (view.offer, Button("Offer a cost", do(Verb.OFFER_MENU, entry.number))),
        (view.intercept, Button(f"Intercept · {SPEND_COST} Mettle", do(Verb.INTERCEPT, entry.number))),
        (view.again, Button("Again", do(Verb.AGAIN, entry.number))),
        (entry.audience != "all", Button("Reveal", do(Verb.REVEAL, entry.number))),
    ]
    return (answer_buttons(entry) if view.answer else []) + [button for applies, button in wanted if applies]


def rolled(view: RollView) -> Reply:
    if view.entry.audience == "all":
        return Reply(roll_card(view))
    return private(roll_card(view), *[stub_card(view)] * (view.entry.audience == "roller"))


def stub_card(view: RollView) -> Card:
    """All that the table sees of a player's secret roll."""
    entry = view.entry
    buttons = [Button("View", do(Verb.VIEW, entry.number)), Button("Reveal", do(Verb.REVEAL, entry.number))]
    text = lines(
        f"🔒 {roller_of(entry, view.people)} rolls in secret", footer(entry, "undone" if entry.undone_by else None)
    )
    return Card([text, buttons], Tone.BAD, shows=entry.number)


def revealed(view: RollView) -> Reply:
    """A stub becomes the card where it stands; a roll that had none is posted now."""
    entry = view.entry
    if entry.message_id is None:
        return Reply(roll_card(view))
    return Reply(notice(f"🔓 #{entry.number} is revealed: {roller_of(entry, view.people)} {headline(entry.roll)}"))


def rolled_from_menu(view: RollView) -> Reply:
    """The private menu that made the roll is put away."""
    reply = rolled(view)
    if reply.private or reply.card is None:
        return replace(reply, replace=True)
    return replacing(Card([small(f"Rolled as #{view.entry.number}.")]), reply.card)
