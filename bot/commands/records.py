from discord import app_commands

from bot.answering import Exchange, Interaction, act, look
from bot.cards.log import log_card
from bot.cards.parts import Reply, private
from bot.cards.party import party_card, stats_card
from bot.commands.options import options
from engine.actions import reading, suggest


@app_commands.command(description="What happened, and who did it")
@options(
    character=("Only what touched this character", lambda table, typed, _: suggest.known(table, typed)),
    tension="Only what moved the Tension Pool",
)
async def log(interaction: Interaction, character: str | None = None, tension: bool = False) -> None:
    about = character or (reading.POOL if tension else None)
    await look(interaction, lambda table: reading.log(table, about), lambda page: private(log_card(page)))


@app_commands.command(description="Everyone's tracks, the pool, and what is waiting on whom")
@options(public="Post it for everyone")
async def party(interaction: Interaction, public: bool = False) -> None:
    # An action, though it changes nothing: that saves where the newest cards are, for the links.
    await act(interaction, reading.party, lambda found: Reply(party_card(found), private=not public))


@app_commands.command(description="A character's recent rolls, beside their exact expectation")
@options(character=("Whose, if not your active character's", lambda table, typed, _: suggest.readable(table, typed)))
async def stats(interaction: Interaction, character: str | None = None) -> None:
    async with Exchange(interaction) as exchange:
        who, rolls = await exchange.look(lambda table: reading.recent_rolls(table, character))
        await exchange.send(private(stats_card(who, len(rolls), await exchange.host.crunch(reading.luck, rolls))))
