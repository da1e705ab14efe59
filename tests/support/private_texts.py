"""Memories and Notes that are full of labels, colons and a sheet's own words, and the places where people type them."""

import csv
import io
import itertools
import random
import re
from dataclasses import dataclass

from engine.answers import NO_ANSWERS
from engine.errors import Question

KEEP, SPLIT, KEEP_ALL = "Keep it private", "Split it", "Keep all private"
PUBLIC = {"Name": "Cal", "IRON": "2", "Lore": "1"}
_PRIVATE_LABELS = ["Scar", "Root", "Drive", "Anchor", "Secret", "Notes"]
# Each @ becomes a word that is used nowhere else. Those that could open a line of a real sheet never open a line here.
_PROSE = [
    *["@", "@ @", "@ 3", "@: @", "(@)", '"@" @', "weapon: @", "Weapon: @", "Weapon - @", "weapon @", "the weapon: @"],
    *["name: @", "Name: @ @", "calling: @", "Origin: @", "tragedy: @", "talents: @", "Gear: @, @", "Armor: @"],
    *["**Weapon:** @", "Gear=@", "Ride 2 @", "Weapon: Saber @", "Skills @", "Wepon: @", "my drive: @", "# @"],
]
_ENTRIES = [
    *["Scrip 500", "§20", "XP 4", "HP 7", "Def: 8", "QUICK 3", "Ride 2 (@)", "Final Skills: Brawl 1", "Derived:"],
    *["Weapon: Saber", "Gear: Rope, @", "Talents: Dead Eye", "Calling Seer", "Armor: Duster (AR 1)", "Melee two"],
]
_JOINTS = [" ", " ", ", ", ", ", "; ", ". ", " - ", ": ", " | "]


def own_words(text):
    return set(re.findall(r"zq[a-z]+", text.lower()))


def answering(read, pick):
    """Return what `read(answers)` gives once `pick(question)` has named a label for each question, and those pairs."""
    answers, asked = NO_ANSWERS, []
    while True:
        try:
            return read(answers), asked
        except Question as question:
            asked.append((str(question), pick(question)))
            answers = answers.with_pick(question.fingerprint, question.labels.index(asked[-1][1]))


@dataclass
class Typed:
    """One sheet: the entries of `PUBLIC`, and private texts by their labels. A text may have several lines."""

    texts: dict[str, str]

    @classmethod
    def drawn(cls, seed):
        chance = random.Random(seed)
        words = ("zq" + "".join(letters) for letters in itertools.product("bcdfg", repeat=3))

        def line():
            more = (chance.choice(_JOINTS) + chance.choice(_PROSE + _ENTRIES) for _ in range(chance.randrange(3)))
            return chance.choice(_PROSE) + "".join(more)

        texts = {
            label: "\n".join(line() for _ in range(chance.choice([1, 1, 2])))
            for label in chance.sample(_PRIVATE_LABELS, chance.choice([1, 2]))
        }
        return cls({label: re.sub("@", lambda _: next(words), text) for label, text in texts.items()})

    @property
    def words(self):
        return own_words(" ".join(self.texts.values()))

    @property
    def private_lines(self):
        return "\n".join(f"{label}: {text}" for label, text in self.texts.items())

    @property
    def in_the_form(self):
        return "\n".join([*(f"{label}: {value}" for label, value in PUBLIC.items()), self.private_lines])

    @property
    def on_one_line(self):
        return " ".join(self.in_the_form.splitlines())

    @property
    def across(self):
        return _csv(zip(*(self.texts | PUBLIC).items(), strict=True))

    @property
    def down(self):
        return _csv((PUBLIC | self.texts).items())


def _csv(rows):
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    return table.getvalue()
