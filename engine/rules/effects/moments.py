"""The moments at which a rule can act, and the specials that belong to each."""

from enum import StrEnum


class Moment(StrEnum):
    """When a rule acts."""

    ROLL = "roll"  # its bearer rolls
    TARGETED = "targeted"  # someone rolls against its bearer
    HARMED = "harmed"  # its bearer is hit, or a rule deals them damage
    ALWAYS = "always"
    ACT = "act"  # its bearer takes one of the Count's plain actions, or uses a Talent there
    USE = "use"  # it is used, and its roll, if it has one, succeeds
    ATTACK = "attack"  # its bearer attacks, whether or not it hits
    HIT = "hit"  # its bearer's attack hits
    CRITICAL = "critical"  # its bearer's hit is a Critical, and they take Weapon quality as its benefit
    SUCCESS = "success"  # its bearer's roll succeeds
    FAILURE = "failure"
    FUMBLE = "fumble"  # its bearer's roll is a Fumble
    ATTACKED = "attacked"  # its bearer is attacked, whether or not it hits
    JOIN = "join"  # its bearer joins a fight
    ACTED = "turn end"  # its bearer's turn in the Count ends
    TURN = "turn"  # its bearer's turn starts
    ENTER = "enter"  # its bearer is within an aura for the first time in a fight
    END = "end"  # the condition that holds it runs out
    ROLLED = "rolled"  # a roll has been made, and its bearer chooses to answer it
    STRUCK = "struck"  # an attack has hit, and its bearer chooses to answer that
    WOUNDED = "wounded"  # its bearer becomes Wounded, and stays standing
    DOWNED = "downed"  # its bearer is Downed
    DYING = "dying"  # its bearer would die
    DROP = "drop"  # its bearer's roll Downs or kills a foe who was standing


ANSWERS = (Moment.ROLLED, Moment.STRUCK)
"""The moments at which a Talent is offered as a button on a roll's card."""
CRISES = (Moment.WOUNDED, Moment.DOWNED, Moment.DYING, Moment.DROP)
"""The moments that come about as a Vitality falls."""


class Special(StrEnum):
    """What needs code of its own. The data calls that code by these names."""

    BLEEDING_OUT = "bleeding out"
    LOSES_A_TURN = "loses a turn"
    STAUNCHED = "does not bleed out"
    NOT_SURPRISED = "is not Surprised"
    FOREWARNED = "starts by Tick 2"
    FOLLOWS = "starts on its leader's Tick"
    STILLS_TENSION = "raises no Tension"
    STABILIZES = "stabilizes"
    TREATS_TWO = "gives first aid to two"
    TREATS_AGAIN = "gives first aid again"
    JAMS = "jams"
    JAM_DIE = "jam die"
    NO_JAM_IS_CALLED = "no jam is called"
    NO_FUMBLE_JAMS = "no fumble jams"
    SLOW_RELOAD = "slow reload"
    STOPS_A_WOUND = "stops a wound"
    TAKES_A_HAND = "takes a hand"
    TAKES_BOTH_HANDS = "takes both hands"
    EASES_CHANNELING = "eases channeling"
    CHANNELS_FREELY = "channels freely"
    REMINDS = "reminds"
    THROWS_FARTHER = "throws farther"
    BLASTS_WIDER = "blasts wider"
    HALVES_THE_HIT = "halves the hit"
    GRAPPLES = "grapples"
    SECOND_SHOT = "second shot"
    ON_THE_WEAPON = "on the weapon in hand"
    BRINGS_A_CREATURE = "brings a creature"
    HELPLESS = "helpless"
    DRAINS = "drains"
    CANNOT_MOVE = "cannot move"
    FLEES = "flees"
    OUT_OF_THE_FIGHT = "out of the fight"
    WITH_THE_PARTY = "sides with the party"
    DOUBLES_KILLS = "doubles kills"
    ONLY_WAITS = "only waits"
    ONLY_ATTACKS = "only attacks"
    VANISHES = "vanishes"
    INVULNERABLE = "invulnerable"
    FREE_ACTION = "free action"
    STOPS_TIME = "stops time"
    FREE_ATTACK = "free attack"
    CHARGES = "charges"
    DRAWS = "draws"
    GUARDED = "not exposed"
    NO_REACTIONS = "no reactions"
    SPREADS = "spreads"
    TWO_GUNS = "two guns"
    SUBDUES = "subdues"
    DISARMS = "disarms"
    DISRUPTS = "disrupts"
    ERODES = "excess erodes"
    REFLECTS = "reflects"
    SWAPS = "swaps places"
    ONE_AT_A_TIME = "on one at a time"
    OPPOSED = "opposed"
    SPARES_FRIENDS = "spares friends"


SPECIALS_AT = {
    Special.BLEEDING_OUT: Moment.ALWAYS,
    Special.LOSES_A_TURN: Moment.ALWAYS,
    Special.STAUNCHED: Moment.ALWAYS,
    Special.NOT_SURPRISED: Moment.ROLL,
    Special.FOREWARNED: Moment.ROLL,
    Special.FOLLOWS: Moment.ALWAYS,
    Special.STILLS_TENSION: Moment.ALWAYS,
    Special.STABILIZES: Moment.USE,
    Special.TREATS_TWO: Moment.ALWAYS,
    Special.TREATS_AGAIN: Moment.ALWAYS,
    Special.JAMS: Moment.FUMBLE,
    Special.JAM_DIE: Moment.ROLL,
    Special.NO_JAM_IS_CALLED: Moment.ROLL,
    Special.NO_FUMBLE_JAMS: Moment.ROLL,
    Special.SLOW_RELOAD: Moment.ALWAYS,
    Special.STOPS_A_WOUND: Moment.ALWAYS,
    Special.TAKES_A_HAND: Moment.ALWAYS,
    Special.TAKES_BOTH_HANDS: Moment.ALWAYS,
    Special.EASES_CHANNELING: Moment.ALWAYS,
    Special.CHANNELS_FREELY: Moment.ALWAYS,
    Special.REMINDS: Moment.ROLL,
    Special.THROWS_FARTHER: Moment.ALWAYS,
    Special.BLASTS_WIDER: Moment.ALWAYS,
    Special.HALVES_THE_HIT: Moment.ROLL,
    Special.GRAPPLES: Moment.HIT,
    Special.SECOND_SHOT: Moment.ROLL,
    Special.ON_THE_WEAPON: Moment.USE,
    Special.BRINGS_A_CREATURE: Moment.USE,
    Special.HELPLESS: Moment.ALWAYS,
    Special.DRAINS: Moment.USE,
    Special.CANNOT_MOVE: Moment.ALWAYS,
    Special.FLEES: Moment.ALWAYS,
    Special.OUT_OF_THE_FIGHT: Moment.ALWAYS,
    Special.WITH_THE_PARTY: Moment.ALWAYS,
    Special.DOUBLES_KILLS: Moment.ROLL,
    Special.ONLY_WAITS: Moment.ALWAYS,
    Special.ONLY_ATTACKS: Moment.ALWAYS,
    Special.VANISHES: Moment.ALWAYS,
    Special.INVULNERABLE: Moment.ALWAYS,
    Special.FREE_ACTION: Moment.ALWAYS,
    Special.STOPS_TIME: Moment.ALWAYS,
    Special.FREE_ATTACK: Moment.ROLL,
    Special.CHARGES: Moment.ROLL,
    Special.DRAWS: Moment.ROLL,
    Special.GUARDED: Moment.ROLL,
    Special.NO_REACTIONS: Moment.ROLL,
    Special.SPREADS: Moment.ROLL,
    Special.TWO_GUNS: Moment.ROLL,
    Special.SUBDUES: Moment.ROLL,
    Special.DISARMS: Moment.USE,
    Special.DISRUPTS: Moment.USE,
    Special.ERODES: Moment.USE,
    Special.REFLECTS: Moment.STRUCK,
    Special.SWAPS: Moment.USE,
    Special.ONE_AT_A_TIME: Moment.USE,
    Special.OPPOSED: Moment.USE,
    Special.SPARES_FRIENDS: Moment.USE,
}
"""The moment that each special belongs to. Those of a use go with any of `EVENTS`."""
