"""`/campaign`, for several campaigns in one server."""

import discord
from discord import app_commands

from bot.answering import Interaction, act, install, look
from bot.answering.exchange import Exchange
from bot.answering.places import place_of
from bot.features.campaign.cards import campaigns as cards
from bot.kit.replies import openly, privately
from bot.wiring.options import options
from engine.actions.campaign import campaigns
from engine.errors import Refusal
from engine.records.campaign import Place

group = app_commands.Group(name="campaign", description="Several tables in one server")

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread
CHANNEL = "A channel, thread or category (default: this one)"


def _picked(interaction: Interaction, channel: Channel | None) -> Place | None:
    """The place that was picked in a command's option, if any."""
    place = place_of(interaction, channel) if channel else None
    if place and place.is_a_category and not install.has_bot_user(interaction):
        raise Refusal("Without my bot user I can't tell a thread's category. Bind its channels, or see /gm setup.")
    return place


async def _unbind_deleted(exchange: Exchange) -> None:
    """Drop the bindings of channels that Discord says have been deleted."""
    exchange.admit()
    game, guild_id = exchange.host.game, exchange.actor.guild_id
    bound = (await game.look(exchange.actor, campaigns.listed)).result.campaigns
    if deleted := await exchange.host.channel_check.deleted(
        guild_id, (place for each in bound for place in each.places)
    ):
        await game.drop_places(guild_id, deleted)


def _roles_of(member: discord.User | discord.Member) -> list[int]:
    """The roles that could make them a GM. None matters for someone with Manage Server, who runs every campaign."""
    if isinstance(member, discord.Member) and not (member.resolved_permissions or discord.Permissions()).manage_guild:
        return [each.id for each in member.roles]
    return []


@group.command(description="GM: start another campaign, played in this channel")
@options(name="What to call it")
async def create(interaction: Interaction, name: str) -> None:
    await act(interaction, lambda table: campaigns.create(table, name), openly(cards.bound_card))


@group.command(description="GM: play a campaign in this channel, or in another channel or a category")
@options(name=("Which campaign", lambda table, typed, _: campaigns.names(table, typed)), channel=CHANNEL)
async def bind(interaction: Interaction, name: str, channel: Channel | None = None) -> None:
    async with Exchange(interaction) as exchange:
        place = _picked(interaction, channel)
        await _unbind_deleted(exchange)  # They would count toward the limit.
        bound = await exchange.act(lambda table: campaigns.bind(table, name, place))
        await exchange.send(openly(cards.bound_card)(bound))


@group.command(description="GM: give a channel or a category back to the campaign around it")
@options(channel=CHANNEL)
async def unbind(interaction: Interaction, channel: Channel | None = None) -> None:
    place = place_of(interaction, channel) if channel else None
    await act(interaction, lambda table: campaigns.unbind(table, place), openly(cards.bound_card))


@group.command(description="GM: add or remove a GM of the campaign that is played here")
@options(member="Who", remove="Take them off the list")
async def gm(interaction: Interaction, member: discord.User, remove: bool = False) -> None:
    await act(
        interaction,
        lambda table: campaigns.choose_gm(
            table, member.id, remove=remove, is_bot=member.bot, role_ids=_roles_of(member)
        ),
        openly(cards.gm_changed_card),
    )


@group.command(name="list", description="This server's campaigns, and where each is played")
async def show(interaction: Interaction) -> None:
    async with Exchange(interaction) as exchange:
        await _unbind_deleted(exchange)
        await exchange.send(privately(cards.campaigns_card)(await exchange.look(campaigns.listed)))


@group.command(description="GM: delete a created campaign, with everything in it; asks first")
@options(name=("Which campaign", lambda table, typed, _: campaigns.names(table, typed, created=True)))
async def delete(interaction: Interaction, name: str) -> None:
    await look(interaction, lambda table: campaigns.deletable(table, name), privately(cards.confirm_deletion))
