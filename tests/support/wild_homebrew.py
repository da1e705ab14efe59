"""Homebrew that is valid, and as extreme as it can be. It is drawn from the models, so a new field is tried too."""

import json
from contextlib import suppress
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from engine.content.kinds import KINDS
from engine.errors import Refusal
from engine.rules.effects import tags
from engine.rules.effects.amounts import Amount
from engine.rules.effects.fields import EVENTS, FIELDS_AT
from engine.rules.effects.moments import SPECIALS_AT, Moment
from engine.rules.effects.rule import Does, Rule
from engine.text.homebrew.entries import read_pack

NAMES = {
    "talent": ["Alpha", "Bravo", "*Charlie* `x`", "Delta " + "w" * 54, "Dead Eye", "Bulwark", "Ghost Bullet"],
    "condition": ["Ague", "Blight " + "m" * 53, "Suppressed", "Prone", "Grappled", "Bleed", "Stunned"],
    "item": ["Tonic", "Uniform " + "u" * 52, "Duster", "Dynamite"],
}
WORDS = [*NAMES["condition"], "cover", "Wounded", "@everyone " + "z" * 50]
TAGS = ["attack", "ranged", "QUICK", "not fear", "not self:downed", "other:wounded", "self:fighting", "psionic"]
NUMBERS = [-999, -99, -5, -1, 0, 1, 1, 2, 3, 5, 10, 19, 99, 999]
FIGURES = ["GRIT", "QUICK", "Ballistics", "Bulwark", "margin", "that"]


def as_toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{name} = {as_toml(each)}" for name, each in value.items()) + " }"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


class Wild:
    def __init__(self, chance):
        self.chance, self.pick = chance, chance.choice

    def some(self, among, most):
        return self.chance.sample(list(among), self.chance.randint(0, min(most, len(among))))

    def amount(self, with_dice):
        dice = ["1d2", "99d20"] if with_dice else []
        parts = {"base": self.pick(NUMBERS), "of": self.some(FIGURES, 4), "step": self.pick([-99, 1, 99, *dice])}
        parts |= {"halved": True, "minus": True, "every": 4, "limit": 1} | ({"dice": dice[1]} if dice else {})
        return self.pick([self.pick(NUMBERS), self.pick([1, *dice]), {k: parts[k] for k in self.some(parts, 4)}])

    def of(self, kind, with_dice=False):
        """A value of this type, if its bounds are ignored."""
        origin, inside = get_origin(kind), [each for each in get_args(kind) if each not in (NoneType, ...)]
        if origin in (Annotated, Union, UnionType):
            return self.of(inside[0] if origin is Annotated else self.pick(inside), with_dice)
        if origin is tuple:
            return [self.of(inside[0]) for _ in range(self.chance.randint(1, 2))]
        if origin is dict:
            return {self.of(inside[0]): self.of(inside[1])}
        if origin is Literal:
            return self.pick(inside)
        if kind is Amount:
            return self.amount(with_dice)
        if issubclass(kind, BaseModel):
            fields = {name: field for name, field in kind.model_fields.items() if name != "rules"}
            return {name: self.of(each.annotation) for name, each in fields.items() if each.is_required()}
        if issubclass(kind, Enum):
            return self.pick(list(kind)).value
        return self.pick({int: NUMBERS, float: [0, 0.5, 10], bool: [True], str: WORDS}[kind])

    def does(self, on, nested):
        fields = self.some([each for each in FIELDS_AT[on] if each != "rules"], 3)
        does = {name: self.of(Does.model_fields[name].annotation, on in EVENTS) for name in fields}
        if "attribute" in does or "ranks" in does:
            does |= {"attribute": self.pick(["QUICK", "GRIT", "IRON"]), "ranks": self.amount(False)}
        if on in EVENTS and self.chance.random() < 0.4:
            does["condition"] = self.pick(WORDS)
            does |= {} if nested else {"rules": self.rules(4, nested=True)}
        if (specials := [each.value for each in SPECIALS_AT if SPECIALS_AT[each] is on]) and self.chance.random() < 0.2:
            does["special"] = self.pick(specials)
        return does

    def rule(self, nested):
        on = self.pick([*Moment, *[Moment.ROLL, Moment.USE, Moment.HIT, Moment.ALWAYS] * 3])
        rule = {"on": on.value, "do": self.does(on, nested)}
        for name in self.some(Rule.model_fields, 2):
            if name == "tests":
                rule["if"] = [self.pick([*TAGS, *tags.FACTS])]
            elif name == "resist":
                rule[name] = {"check": "GRIT", "success": self.does(on, True)}
                rule[name] |= {each: self.amount(False) for each in self.some(["tn", "dice"], 2)}
            elif name not in rule:
                rule[name] = self.of(Rule.model_fields[name].annotation)
        return rule

    def rules(self, most, nested=False):
        found, wanted = [], self.chance.randint(1, most)
        while len(found) < wanted:
            with suppress(ValidationError):
                Rule.model_validate(rule := self.rule(nested))
                found.append(rule)
        return found

    def entry(self, kind, name):
        """The TOML of an entry that reads by itself."""
        model = KINDS[kind].row.model_fields
        while True:
            fields = {each: self.of(model[each].annotation) for each in self.some(sorted(model.keys() - {"rules"}), 3)}
            if kind == "talent":
                fields |= self.pick([{}, {"timing": "passive"}, {"timing": "passive"}, {"rank": 1}])
            fields |= {"kind": kind, "rules": self.rules(self.pick([2, 5, 20]))}
            text = f'["{name}"]\n' + "".join(f"{field} = {as_toml(each)}\n" for field, each in fields.items())
            with suppress(Refusal):
                read_pack(text)
                return text
