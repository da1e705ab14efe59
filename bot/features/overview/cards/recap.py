"""The session so far, and the cards that are still waiting."""

from collections import Counter
from collections.abc import Iterable

from bot.features.journal.ids import OpenChronicle
from bot.features.overview.ids import CloseWaiting, OpenAwards
from bot.kit.changes import change_lines, own_doing
from bot.kit.parts import Button, Card, Reply, Rule, Upload
from bot.kit.text import dotted, fitted, footer, lines, name_of, plain, plural, small, tension_gauge, unbroken, when
from bot.kit.times import relative
from engine.actions.overview.closing import Closed
from engine.actions.overview.recap import RECAP_ENTRIES, Fortune, Harm, Reading, Recap
from engine.records.entry import Entry
from engine.rules.resolve import Backlash

_MANY = {Backlash.FLICKER: "Flickers", Backlash.TEAR: "Tears", Backlash.BREACH: "Breaches"}


def recap_reply(recap: Recap, chart: bytes | None) -> Reply:
    """Post the recap, and then what is still waiting.

    That has a card of its own, which its button can replace while the recap stays.
    """
    return Reply(_recap_card(recap, chart), notices=[_waiting_card(recap)] if recap.waiting else [])


def _recap_card(recap: Recap, chart: bytes | None) -> Card:
    people = recap.people
    hurt = sorted(recap.harm, key=lambda who: (people[who].npc, who))
    wounds = [dotted(name_of(people[who]), _harm(recap.harm[who])) for who in hurt]
    burnt = [dotted(name_of(people[who]), ", ".join(pillars)) for who, pillars in recap.burnt.items()]
    return Card(
        [
            lines("### Recap", small(_span(recap))),
            _rolls(recap),
            Rule(),
            lines("**Wounds**", fitted(wounds, 900)) if wounds else "No wounds.",
            Rule() if wounds and burnt else None,
            lines("**Burnt Memories**", fitted(burnt, 600)) if burnt else "No Memory burnt.",
            Rule(),
            _tension(recap.tension),
            Upload("tension.png", chart, "A chart of the Tension Pool after each change") if chart else None,
            [Button("Award XP", OpenAwards(), "primary"), Button("Chronicle", OpenChronicle())],
        ]
    )


def _span(recap: Recap) -> str:
    if recap.since:
        return f"Since the session began, {relative(recap.since.created_at)}"
    if recap.is_cut_short:
        return f"Only the log's last {RECAP_ENTRIES:,} entries. `/gm session` starts a new count."
    return "Since the campaign began"


def _rolls(recap: Recap) -> str:
    total = recap.in_all
    if not total.rolls:
        return "No rolls yet."
    rollers = [
        dotted(name_of(recap.people[who]) if who else "Others", _fortune(recap.by_roller[who]))
        for who in sorted(recap.by_roller, key=lambda who: (who is None, who))
    ]
    backlash = ", ".join(plural(count, kind.title(), _MANY[kind]) for kind, count in total.backlash)
    return lines(
        dotted(
            f"**{plural(total.rolls, 'roll')}**", plural(total.criticals, "Critical"), plural(total.fumbles, "Fumble")
        ),
        f"Backlash: {backlash or 'none'}",
        fitted(rollers, 1300),
    )


def _fortune(own: Fortune) -> str:
    backlash = sum(count for _, count in own.backlash)
    return _items(
        [
            plural(own.rolls, "roll"),
            when(own.criticals, plural(own.criticals, "Critical")),
            when(own.fumbles, plural(own.fumbles, "Fumble")),
            when(backlash, f"{backlash} Backlash"),
        ]
    )


def _harm(harm: Harm) -> str:
    return _items([when(harm.damage, f"{harm.damage} damage"), harm.worst or "", *_counted(harm.wounds)])


def _items(items: list[str]) -> str:
    return ", ".join(unbroken(each) for each in items if each)


def _counted(names: Iterable[str]) -> list[str]:
    return [name + when(count > 1, f" ×{count}") for name, count in Counter(names).items()]


def _tension(readings: list[Reading]) -> str:
    now = f"**{tension_gauge(readings[-1].tension)}**"
    if len(readings) == 1:
        return dotted(now, "unchanged")
    ruptures = _counted(each.rupture for each in readings if each.rupture)
    return lines(
        now,
        f"It began at {readings[0].tension} and peaked at {max(each.tension for each in readings)}.",
        when(ruptures, f"Ruptures: {_items(ruptures)}"),
    )


def _waiting_card(recap: Recap) -> Card:
    text = lines("**Still waiting**", _cards(recap.waiting))
    return Card([text, [Button("Close what is waiting", CloseWaiting(recap.last_entry))]])


def closed_card(closed: Closed) -> Card:
    """List what Close what is waiting has closed."""
    if closed.report is None:
        return Card([small("What was waiting has since been answered or closed.")])
    entry = closed.report.entry
    told = change_lines(own_doing(entry.changes), closed.report.people)
    return Card(
        [lines(f"**{entry.title}**", _cards(closed.cards), fitted(told, 1000), footer(entry))], shows=entry.number
    )


def _cards(cards: list[Entry]) -> str:
    return fitted((f"#{each.number} {_what(each)}" for each in cards), 1500)


def _what(card: Entry) -> str:
    if card.kind != "roll":
        return dotted(plain(card.title), plain(card.note))
    return "A cost is offered" if card.roll.offer else "A benefit to pick"
