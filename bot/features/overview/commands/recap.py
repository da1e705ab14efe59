"""The session so far."""

from bot.answering import Exchange, Interaction
from bot.features.overview.cards.recap import recap_reply
from bot.features.overview.cards.tension_chart import tension_chart
from bot.wiring.groups import gm_group
from engine.actions.overview.recap import recap


@gm_group.command(name="recap", description="GM: post the session so far, with nothing secret")
async def post_recap(interaction: Interaction) -> None:
    async with Exchange(interaction) as exchange:
        found = (await exchange.look(recap)).by_table
        has_chart = len(found.tension) > 1 and interaction.app_permissions.attach_files
        chart = await exchange.crunch(tension_chart, found.tension) if has_chart else None
        await exchange.send(recap_reply(found, chart))
