"""The stored records and the rules' values that anyone may see whole. Any other is private until it is listed here.

A type that needs redacting gets a rule in `secrecy` instead.
"""

from engine.records import (
    answers,
    board,
    campaign,
    deadlines,
    homebrew,
    journal,
    morale,
    orders,
    purposes,
    roll,
    speech,
    stash,
    talents,
)
from engine.rules import checks, declaration, modifiers, plain_dice, resolve, stakes, tension
from engine.rules.combat import budgets, guns, weapons
from engine.rules.effects import amounts, areas, conditions, demands, durations, events, firing, parts, rule, targets
from engine.rules.group_rolls import contests
from engine.rules.sheets import advancement, gear, goods
from engine.rules.sheets import talents as talent_rules

PUBLIC: frozenset[type] = frozenset(
    {
        *(board.Contender, board.Contest, board.Encounter, board.Extended, board.PendingAttack, board.Scene),
        *(board.Squad, budgets.Budget, contests.Verdict),
        *(campaign.Access, campaign.Campaign, campaign.GmCall, deadlines.Stall),
        homebrew.OwnEntry,  # Only GMs' results hold one, and `secrecy` withholds a change to one.
        *(journal.Clock, journal.Passage, journal.Picture),  # Each is reached only through a note.
        orders.Order,
        stash.Stash,
        speech.Speech,  # Its entry withholds the words once it is undone.
        *(checks.Check, declaration.Declaration, modifiers.Modifier, resolve.Outcome, stakes.Stakes),
        *(plain_dice.PlainRoll, plain_dice.Thrown, tension.PoolRoll),
        # A logged roll is redacted with its entry, which knows who made it. One with no entry is only planned.
        *(roll.Roll, roll.Stray, answers.Answer, answers.Reflection),
        *(
            purposes.Attack,
            purposes.Effort,
            purposes.FurtherTarget,
            purposes.Initiative,
            purposes.Resisting,
            purposes.Side,
            purposes.Stabilizing,
            purposes.Treating,
        ),
        *(morale.ForcedCheck, morale.Intimidation, morale.MoraleCheck, morale.Nerve, morale.Rallying),
        *(talents.Channeling, talents.Shot, talents.TalentUse, talents.Terms),
        *(talent_rules.Need, talent_rules.Talent, advancement.Specialization),
        *(
            amounts.Amount,
            areas.Area,
            parts.Part,
            conditions.Condition,
            demands.Demand,
            events.Event,
            durations.Uses,
            firing.Fired,
            rule.Rule,
            targets.Targets,
        ),
        *(gear.Armor, gear.Held, gear.Item, gear.Opened, goods.Gear, guns.Gun, guns.UsedGun, weapons.Weapon),
    }
)
