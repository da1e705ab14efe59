"""The private menu of a character's Talents, and the GM's form that applies one."""

from functools import partial

from bot.features.talents.ids import (
    ApplyTalent,
    PickAbility,
    PickTalent,
    TurnTalents,
    TurnTalentTargets,
    UseTalent,
    UseTalentOn,
    UseTalentOnAll,
)
from bot.kit.happenings import left_line
from bot.kit.parts import MENU_SIZE, Button, Card, Field, Form, Menu, Option, StoredText
from bot.kit.sightings import ALL_OF, catch_lines, of_a_target
from bot.kit.text import dotted, fitted, lines, name_of, paged, plain, small, track_gauge, when
from engine import limits
from engine.actions.rolls.answer_offers import code_of
from engine.actions.talents.applying import Applicable
from engine.actions.talents.talent_lists import Held, Picked, TalentList
from engine.actions.talents.using import needs_a_target
from engine.records.character import Character
from engine.rules.effects.targets import most_named
from engine.rules.sheets.talents import Talent, Timing
from engine.rules.sheets.tracks import Track
from engine.text.outlines import outline
from engine.text.rule_words import amounts, areas, effects

TALENT_SLOT = 103
PAGE_SIZE = 10
BUTTONS_IN_A_ROW = 5
ROOM_FOR_ABILITIES, ROOM_FOR_PASSIVES, ROOM_FOR_REMINDERS = 2100, 400, 1200  # characters
LONGEST_BRIEF = 150  # characters
_TIMINGS = {Timing.PASSIVE: "Passive", Timing.REACTION: "Reaction", Timing.MINUTES: "Not in the Count"}


def _cost(held: Held) -> str:
    talent = held.talent
    if talent.is_channeled and held.cost:
        track, amount = held.cost
        cost = f"{amount} {'Memory' if track is Track.OWED else track.label}" if amount else "Free"
        return cost + when(held.resonant, ", resonant")
    if held.paid_ahead:
        return "Paid ahead"
    mettle = "All Mettle" if talent.all_mettle else when(talent.mettle, f"{talent.mettle} Mettle")
    return dotted(mettle, when(talent.strain, f"{talent.strain} Strain"))


def terms(held: Held) -> str:
    """Write what a Talent costs and takes: `Rank 1 · 1 Strain · Tempo 4`."""
    talent = held.talent
    return dotted(
        when(talent.rank, f"Rank {talent.rank}"),
        _cost(held),
        _TIMINGS.get(talent.timing) or when(held.tempo, f"Tempo {held.tempo}"),
        talent.spends,
        talent.also,
        areas.of_area(talent.area) if talent.area else when(talent.list, amounts.of_targets(talent.targets)),
        "" if talent.range is None else f"reaches {areas.of_span(talent.range)}",
        when(talent.limit, f"{held.uses_left}/{talent.limit} left this {talent.per}"),
    )


def _listed(held: Held) -> str:
    """Write a Talent's name, its terms, and its gist or else the start of its rules."""
    talent = held.talent
    brief = talent.gist or fitted(effects.of_rules(talent.rules), LONGEST_BRIEF, "; ")
    return lines(f"**{plain(talent.name)}**", small(terms(held)), small(plain(brief)))


def _in_full(talent: Talent) -> str:
    """Write what a Talent does, point by point."""
    points = (
        "- " + "\n  - ".join(plain(each[:1].upper() + each[1:]) for each in (text, *beneath))
        for text, beneath in outline(talent.rules)
    )
    return fitted(points, 2000)


def _means(who: Character) -> str:
    """Write the tracks that Talents are paid from."""
    return dotted(*(track_gauge(who, track) for track in (Track.METTLE, Track.STRAIN, Track.EROSION)))


def talents_card(found: TalentList, page: int = 0) -> Card:
    """One page of a character's Talents, with a menu to pick one."""
    who = found.character
    if who.npc:
        return _abilities_card(found, page)
    if not found.talents:
        return Card([f"{name_of(who)} has no Talents. `/character advance` buys one."])
    shown, turners = paged(found.talents, page, PAGE_SIZE, partial(TurnTalents, who.number))
    listing = lines(*map(_listed, shown))
    options = [Option(each.talent.name, each.talent.name, terms(each)) for each in shown]
    heading = lines(f"### Talents · {plain(who.name)}", _means(who))
    return Card([heading, listing, Menu("Pick a Talent", PickTalent(who.number), options), turners])


def _abilities_card(found: TalentList, page: int) -> Card:
    """One page of an NPC's abilities: what is left to the GM, a button for each that can be used, and the passives."""
    who = found.character
    if not found.talents:
        return Card([f"{name_of(who)} has no abilities. `/character edit` gives one by name: `Talents: Flying`."])
    passives = [each for each in found.talents if each.talent.is_only_shown]
    usable = [each for each in found.talents if not each.talent.is_only_shown]
    shown, turners = paged(usable, page, PAGE_SIZE, partial(TurnTalents, who.number))
    abilities = (each.talent for each in found.talents if not each.talent.list)
    reminders = fitted(
        (f"- **{plain(each.name)}**: {plain(each.left)}" for each in abilities if each.left), ROOM_FOR_REMINDERS
    )
    buttons = [
        Button(each.talent.name, PickAbility(who.number, code_of(each.talent.name)), "primary")
        for each in shown
        if each.uses_left != 0 or each.paid_ahead
    ]
    options = [Option(each.talent.name, each.talent.name, terms(each)) for each in (*shown, *passives)]
    by_themselves = fitted((plain(each.talent.name) for each in passives), ROOM_FOR_PASSIVES, ", ")
    return Card(
        [
            lines(f"### Abilities · {plain(who.name)}", when(who.sheet.mettle, track_gauge(who, Track.METTLE))),
            fitted(map(_listed, shown), ROOM_FOR_ABILITIES),
            when(passives, f"**Passive** · {by_themselves}"),
            when(reminders, lines("**Left to you**", reminders)),
            buttons[:BUTTONS_IN_A_ROW],
            buttons[BUTTONS_IN_A_ROW:],
            Menu("Read one in full", PickTalent(who.number), options[:MENU_SIZE]),
            turners,
        ]
    )


def _on_the_line(picked: Picked) -> str:
    """Say whom a Talent would catch, or that nobody is near enough."""
    talent, me = picked.held.talent, picked.character.number
    if talent.area and not talent.area.is_aimed:
        return catch_lines("It catches", picked.caught, picked.friends) or "It would catch nobody from here."
    others = [each for number, each in picked.seen.items() if number != me]
    return when(others and all(each.is_too_far for each in others), "Nobody else is in reach. Move closer.")


def picked_card(picked: Picked, page: int = 0) -> Card:
    """Show one Talent, with the controls that use it."""
    who, held, talent = picked.character, picked.held, picked.held.talent
    is_spent = held.uses_left == 0 and not held.paid_ahead
    targets, turners = paged(
        [] if is_spent else picked.targets, page, MENU_SIZE, partial(TurnTalentTargets, who.number)
    )
    options = [Option(each.label, str(each.number), of_a_target(picked.seen.get(each.number))) for each in targets]
    text = lines(
        left_line(talent.left),
        dotted(name_of(who), _means(who)),
        when(picked.seen and not is_spent, _on_the_line(picked)),
        when(is_spent, f"⛔ Used up until the next {talent.per}."),
        small(when(talent.is_channeled, "For modifiers, Bleed Dice or Desperation, use `/channel`.")),
    )
    price = dotted(_cost(held), when(held.tempo and talent.timing not in _TIMINGS, f"Tempo {held.tempo}"))
    label = "Show it" if talent.is_only_shown else dotted("Use with no target" if options else "Use it", price)
    use = (
        []
        if is_spent or (talent.is_an_attack and not talent.rank) or (options and needs_a_target(talent))
        else [Button(label, UseTalent(who.number), "success")]
    )
    if talent.area and not talent.area.is_aimed and not is_spent and (picked.caught or picked.seen):
        # On a line, no target would mean the same as this.
        label = f"Use on {ALL_OF[talent.area.catches]}" + when(picked.seen, " in reach")
        on_all = [Button(dotted(label, price), UseTalentOnAll(who.number), "success")] if picked.caught else []
        use = on_all if picked.seen and (on_all or needs_a_target(talent)) else [*on_all, *use]
    elif picked.seen and needs_a_target(talent):
        use = []
    most = most_named(talent.targets)
    whom = "a target" if most == 1 else "one or more targets"
    prompt = f"Attack {whom} with it" if talent.attacks_its_target else f"Use it on {whom}"
    return Card(
        [
            StoredText(TALENT_SLOT, "Talent", talent.name),
            lines(terms(held), plain(talent.gist), _in_full(talent)) or None,
            text,
            Menu(prompt, UseTalentOn(who.number), options, most) if options else None,
            turners,
            [*use, Button("All abilities" if who.npc else "All Talents", TurnTalents(who.number, 0))],
        ]
    )


def apply_form(entry: int, found: Applicable | None) -> Form:
    """The GM's form for giving amounts and conditions to some targets."""
    fields = [
        _target_field(found),
        Field("amounts", "Amounts", "Armour takes nothing off", placeholder="2d6 damage, heal 3, -1 Strain"),
        Field("condition", "Conditions", "From the book, or your own", placeholder="Prone, Dazed: -2 dice"),
        Field("against", "Against", "What the condition does to attacks at them", placeholder="TN -2"),
        Field("ends", "Ends", "How long the conditions last", placeholder="10 Ticks, turn, fight or scene"),
    ]
    return Form(f"Apply {found.name if found and found.name else f'#{entry}'}", ApplyTalent(entry), fields)


def _target_field(found: Applicable | None) -> Field:
    """A menu of targets, or a box for names when a menu cannot hold everyone."""
    candidates, likeliest = (found.candidates, found.likeliest) if found else ([], [])
    options = [Option(each.label, str(each.number), chosen=each.number in likeliest) for each in candidates]
    if 0 < len(options) <= MENU_SIZE:
        return Field("target", "Targets", options=options, required=True, most=MENU_SIZE)
    names = ", ".join(each.label for each in options if each.chosen)[: limits.TYPED_LIST]
    return Field("name", "Targets", "With commas between", names, max_length=limits.TYPED_LIST, required=True)
