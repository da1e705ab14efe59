"""Time passes: a session starts, a scene ends, the party rests."""

from collections.abc import Iterable

from engine.errors import Refusal, listed
from engine.mechanics.combat import fights, reactions
from engine.mechanics.sheets import bearing, whole_party
from engine.mechanics.talents.resonance import CAMP
from engine.records.character import Character
from engine.rules.sheets.advancement import EROSION_EASED, WAGE_DIE, Downtime
from engine.rules.sheets.effects import Until
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import CAMP_METTLE, SHORT_REST_TENSION_LIMIT
from engine.rules.sheets.sheet import Attribute
from engine.rules.sheets.tracks import Health, Track
from engine.store import roster
from engine.table import access
from engine.table.access import Named
from engine.table.bargains import BARGAIN
from engine.table.permissions import GM, OWNER, action
from engine.table.table import Report, Table, sheet_audience


@action(GM, "start a session")
def start_session(table: Table) -> Report:
    party, ledger = whole_party.living(table), table.ledger
    for character in party:
        if not character.weariness:
            ledger.reset(character, Track.METTLE, character.sheet.mettle)
        for pillar in character.memories:
            ledger.set_memory(character, pillar, sparked=False)
    for npc in roster.npcs(table.rows):
        if npc.mettle < npc.sheet.mettle and not npc.weariness and npc.health is not Health.DEAD:
            ledger.reset(npc, Track.METTLE, npc.sheet.mettle)
        for pillar in npc.memories:
            ledger.set_memory(npc, pillar, sparked=False)
    _move_on(table, [*party, *roster.with_open_rolls(table.rows)])
    bearing.end_at(table, Until.SESSION, _with_npcs(table, party))
    return table.report(table.log("A new session"), [*_too_tired(party), "Sparks are renewed."])


@action(GM, "call a rest")
def camp(table: Table, named: str | None = None) -> Report:
    resting, one, remarks = _resting(table, named)
    remarks += _sleep(table, resting)
    bearing.end_at(table, Until.SCENE, resting if one else _not_fighting_elsewhere(table, _with_npcs(table, resting)))
    return table.report(table.log(CAMP, one, audience=sheet_audience(one)), remarks)


def _sleep(table: Table, resting: list[Character]) -> list[str]:
    """Returns the remarks for its card."""
    remarks, ledger = _too_tired(resting), table.ledger
    for character in resting:
        if not character.weariness:
            ledger.shift(character, Track.METTLE, CAMP_METTLE)
        ledger.reset(character, Track.STRAIN, 0)
        ledger.shift(character, Track.VITALITY, character.sheet.attribute(Attribute.IRON))
    bearing.end_at(table, Until.CAMP, resting)
    return remarks


@action(OWNER)
def downtime(table: Table, doing: Downtime, named: Named = None) -> Report:
    character, remarks, note = access.require_playable(table, named), [], ""
    _require_alive(character)
    if fights.fight_of(table, character):
        raise Refusal(f"{character.name} is in a fight, and Downtime takes days. Leave it first, with /count leave.")
    if doing is Downtime.RECOVER:
        _move_on(table, [character])
        remarks = _sleep(table, [character])
    elif doing is Downtime.WORK:
        (wage,) = table.roller(1, WAGE_DIE)
        note = f"1d{WAGE_DIE}: {wage}"
        with table.ledger.because(BARGAIN):
            table.ledger.shift(character, Track.SCRIP, wage)
    elif doing is Downtime.ANCHORING and character.memory(Pillar.ANCHOR).burnt:
        raise Refusal(f"Anchoring needs an intact Anchor, and {character.name}'s is burnt. Vice needs none.")
    elif not table.ledger.shift(character, Track.EROSION, -EROSION_EASED[doing]):
        raise Refusal(f"{character.name} has no Erosion to remove.")
    entry = table.log(f"Downtime: {doing}", character, note=note, audience=sheet_audience(character))
    return table.report(entry, remarks)


@action(GM, "call a rest")
def short_rest(table: Table, named: str | None = None) -> Report:
    resting, one, remarks = _resting(table, named)
    if table.campaign.tension >= SHORT_REST_TENSION_LIMIT:
        raise Refusal(f"Nobody can rest at Tension {SHORT_REST_TENSION_LIMIT} or more. Roll or lower the pool first.")
    for character in resting:
        table.ledger.shift(character, Track.STRAIN, -1)
    table.ledger.shift(None, Track.TENSION, 1)
    bearing.end_at(table, Until.SCENE, resting if one else _not_fighting_elsewhere(table, _with_npcs(table, resting)))
    return table.report(table.log("Short rest", one, audience=sheet_audience(one)), remarks)


@action(GM, "end a scene")
def end_scene(table: Table) -> Report:
    bearing.end_at(table, Until.SCENE, _with_npcs(table, roster.party(table.rows)))
    return table.report(table.log("The scene ends"), ["Talents with a limit for the scene are ready again."])


def _with_npcs(table: Table, party: list[Character]) -> list[Character]:
    """The whole party's scene is also that of the NPCs they met in it."""
    return [*party, *roster.npcs(table.rows)]


def _resting(table: Table, named: str | None) -> tuple[list[Character], Character | None, list[str]]:
    """Those who rest, the one character if it is not the party, and the remarks for its card."""
    meant, one = whole_party.targets(table, named or whole_party.WHOLE_PARTY)
    if one:
        _require_alive(one)
    resting = meant if one else _not_fighting_elsewhere(table, meant)
    if not resting:
        raise Refusal("The whole party is fighting in another channel. End that fight first, or name one character.")
    _move_on(table, resting)
    busy = [each.name for each in meant if each not in resting]
    return resting, one, [f"Left out, as they are fighting elsewhere: {listed(busy, 'and')}."] if busy else []


def _not_fighting_elsewhere(table: Table, characters: list[Character]) -> list[Character]:
    elsewhere = (each for each in fights.running(table) if each.entry.channel_id != table.actor.channel_id)
    busy = {number for fight in elsewhere for number in fight.state.fighters}
    return [each for each in characters if each.number not in busy]


def _require_alive(character: Character) -> None:
    if character.health is Health.DEAD:
        raise Refusal(f"{character.name} is dead. If that is wrong, change their Vitality with /track.")


def _move_on(table: Table, characters: Iterable[Character]) -> None:
    for character in characters:
        table.ledger.set_field(character, "open_roll", None)
        reactions.renew_reaction(table, character)


def _too_tired(characters: list[Character]) -> list[str]:
    tired = [each.name for each in characters if each.weariness]
    return [f"Too Fatigued to regain Mettle: {listed(tired, 'and')}."] if tired else []
