"""Keep a Talent that a table named for itself from becoming one of the abilities that version 3 brought."""

from typing import Any

_NAMES = """
Absolution, Aggressive, Alarm Whistle, Ash-Blood Regeneration, Attention Feed, Aura of Purity, Blessed Blade,
Blood Fury, Blood Money, Boiler Scream, Brittle Glass, Brood Regeneration, Burning Faith, Burrowing,
Call Reinforcements, Candle Colony, Clockwork, Cold Drain, Cold Touch, Colony Shock, Construct, Current Drain,
Desert Adapted, Disciplined, Drag, Drown, Dust Form, Dust Returns, Engulf, Ethereal, Eyes of White Fire, Fanatic,
Fear Aura, Fearless, Fire-Hardened, Flammable, Flash Step, Flay, Flying, Fragile Frame, Fragile Nerves, Future Echo,
Gatling Arm, Giant's Fugue, Grasping, Grave Gas, Gulp, Hand Flamer, Hard to Cow, Hardened Plate, Harpoon Line,
Heat Aura, Hired Muscle, Hit and Run, Holy Vestments, Immense, Infestation, Intangible, Iron Jaws, Iron Sensitivity,
Ironjaw, Judgment, Last Stop, Lead from the Front, Lightning Rod, Living Terrain, Long Pseudopods, Long Tail,
Long Tendrils, Lungwater, Lure, Magnetic Pull, Mark the Witch, Maw Regeneration, Mindless, Monster's Constitution,
Null-Baton, Null-Iron Aura, Null-Iron Guards, Pack Tactics, Perfect Disguise, Phase-Mandibles, Phase-Shift,
Preservation Tank, Professional, Psi-Resistant, Purifier's Zeal, Purity of Purpose, Rail-Spike Fist, Reality Warp,
Reassemble, Reflection Strike, Relentless Husk, Ritual Robes, Sac-Organs, Salt Grenade, Salt Shells, Salt Vulnerability,
Sand Wake, Seasoned Caster, Seer's Foresight, Shard Burst, Shatter-Scream, Shed Skin, Short Throw, Signal Whistle,
Slippery, Spectral, Spectral Machine, Static Burst, Steady Under Contract, Storm Form, Suppressing Fire,
Surfacing Breach, Swallow, Tactical Genius, Tar Coating, Tar Spit, Telekinetic Crush, The Offer, The Question,
The Sermon, Thread Cascade, Throwing Crystals, Thunder-Lance, Tickets Please, Tinder Flesh, Tiny Body, Torch and Salt,
Transparent, Undead, Unstoppable, War Cry, White Fire, White-Fire Touch, Widow's Venom, Witch-Hater, Your Name, Zealous
"""
ABILITIES_3 = frozenset(each.strip() for each in _NAMES.split(","))


def talents_to_3(talents: dict[str, Any]) -> dict[str, Any]:
    """Put each name that is now an ability's in lower case, where it finds no entry and is still typed the same."""
    return {name.lower() if name in ABILITIES_3 else name: rank for name, rank in talents.items()}
