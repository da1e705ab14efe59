"""The attributes, and the skills under each."""

from enum import StrEnum


class Attribute(StrEnum):
    IRON = "IRON"
    GRIT = "GRIT"
    QUICK = "QUICK"
    SAVVY = "SAVVY"
    SWAY = "SWAY"
    ECHO = "ECHO"


class Skill(StrEnum):
    BRAWL = "Brawl"
    FORCE = "Force"
    MELEE = "Melee"
    LABOR = "Labor"
    RESILIENCE = "Resilience"
    ATHLETICS = "Athletics"
    BALLISTICS = "Ballistics"
    FINESSE = "Finesse"
    RIDE = "Ride"
    STEALTH = "Stealth"
    AWARENESS = "Awareness"
    DEMOLITIONS = "Demolitions"
    ENGINEERING = "Engineering"
    FRONTIER = "Frontier"
    GAMBLE = "Gamble"
    INSIGHT = "Insight"
    LORE = "Lore"
    MEDICINE = "Medicine"
    SCROUNGE = "Scrounge"
    STREETWISE = "Streetwise"
    DECEIT = "Deceit"
    HANDLING = "Handling"
    PERSUASION = "Persuasion"
    CHANNEL = "Channel"
    FOCUS = "Focus"


_SKILLS_UNDER = {
    Attribute.IRON: "Brawl Force Melee",
    Attribute.GRIT: "Labor Resilience",
    Attribute.QUICK: "Athletics Ballistics Finesse Ride Stealth",
    Attribute.SAVVY: "Awareness Demolitions Engineering Frontier Gamble Insight Lore Medicine Scrounge Streetwise",
    Attribute.SWAY: "Deceit Handling Persuasion",
    Attribute.ECHO: "Channel Focus",
}
USUAL_ATTRIBUTE = {Skill(name): attribute for attribute, names in _SKILLS_UNDER.items() for name in names.split()}
