"""`/log`, `/party`, `/stats` and `/show`."""

from discord import app_commands

from bot.answering import Exchange, Interaction, look
from bot.features.overview.cards.log import log_card
from bot.features.overview.cards.news import shown_again
from bot.features.overview.cards.party import open_cards, party_card, stats_card
from bot.kit.replies import openly, private, privately
from bot.wiring.options import options
from engine.actions.overview import live_cards, log, party
from engine.actions.rolls import stats
from engine.actions.turns import name_suggestions


@app_commands.command(name="log", description="What happened, and who did it")
@options(
    character=("Only what touched this character", lambda table, typed, _: name_suggestions.known(table, typed)),
    tension="Only what moved the Tension Pool",
    xp="Only XP earned and spent",
)
async def show_log(
    interaction: Interaction, character: str | None = None, tension: bool = False, xp: bool = False
) -> None:
    about = character or (log.POOL if tension and not xp else None)
    await look(interaction, lambda table: log.log(table, about, xp=xp), privately(log_card))


@app_commands.command(name="party", description="Everyone's tracks, the pool, and what is waiting on whom")
@options(public="Post it for everyone")
async def show_party(interaction: Interaction, public: bool = False) -> None:
    present = openly(party_card) if public else privately(party_card)
    async with Exchange(interaction) as exchange:
        await exchange.save_postings()
        await exchange.present(present, await exchange.look(lambda table: party.party(table, public=public)))


@app_commands.command(name="stats", description="A character's recent rolls, beside their exact expectation")
@options(
    character=("Whose, if not your active character's", lambda table, typed, _: name_suggestions.readable(table, typed))
)
async def show_stats(interaction: Interaction, character: str | None = None) -> None:
    async with Exchange(interaction) as exchange:
        who, rolls = (await exchange.look(lambda table: stats.recent_rolls(table, character))).by_actor
        card = await exchange.crunch(lambda: stats_card(who, len(rolls), stats.luck(rolls)))
        await exchange.send(private(card))


@app_commands.command(name="show", description="Post a card again here; bare, list those still open")
@options(entry="The # on the card")
async def show_card(interaction: Interaction, entry: int | None = None) -> None:
    if entry is None:
        await look(interaction, party.still_open, privately(open_cards))
    else:
        await look(interaction, lambda table: live_cards.show(table, entry), openly(shown_again))
