"""What a Step or a Fumble tends to mean in each kind of check."""

from engine.rules.sheets.skills import Skill

_RANGED, _MELEE = {Skill.BALLISTICS}, {Skill.BRAWL, Skill.MELEE}
_SOCIAL = {Skill.DECEIT, Skill.FORCE, Skill.GAMBLE, Skill.INSIGHT, Skill.PERSUASION, Skill.STREETWISE}
_PSIONIC = {Skill.CHANNEL}
_CRAFT = {Skill.DEMOLITIONS, Skill.ENGINEERING}
_NERVE = {Skill.FOCUS, Skill.RESILIENCE}

_STEP_HINTS = (
    (_RANGED | _MELEE, "Each Step is one more point of harm."),
    (_SOCIAL, "Each Step buys more hold over them, for longer, or more of the truth."),
    (_PSIONIC, "Each Step makes the Talent last longer, reach wider or bite harder."),
    (_CRAFT, "Each Step means finer work, or fewer materials."),
    (_NERVE, ""),
)
_FUMBLE_HINTS = (
    (_RANGED, "Perhaps a jam (Tempo 4 to fix), a broken or dropped gun, or a friend in the way."),
    (_MELEE, "Perhaps the weapon slips away, or you end up Prone or Exposed."),
    (_SOCIAL, "Perhaps you give offence, let a secret slip, or gain a foe."),
    ({Skill.STEALTH}, "Something clatters, yelps, or turns around."),
    (_PSIONIC, "The Current lashes back, or something shows itself unasked."),
)


def step_hint(skill: Skill | None) -> str:
    """A line on what Steps buy with this skill. It may be empty."""
    default = "Each Step means a better result, something more learned, or less time spent." if skill else ""
    return next((hint for skills, hint in _STEP_HINTS if skill in skills), default)


def fumble_hint(skill: Skill | None) -> str:
    """A line on what a Fumble might mean with this skill."""
    default = "The GM adds a setback: ruined gear, or someone put in danger."
    return next((hint for skills, hint in _FUMBLE_HINTS if skill in skills), default)
