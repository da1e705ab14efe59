"""Cards for a server's campaigns."""

from dataclasses import replace

from bot.features.campaign.ids import DeleteCampaign
from bot.kit.parts import Card, Reply, Tone
from bot.kit.questions import confirmation
from bot.kit.replies import replacing
from bot.kit.text import dotted, fitted, lines, mention, plain, small, when
from engine.actions.campaign.campaigns import Bound, Campaigns, DefaultRole, Doomed, GmChanged, Listed
from engine.table.secrecy import Seen


def bound_card(bound: Bound) -> Card:
    """Tell which campaign a channel now plays, and how to begin if that campaign is new."""
    kept = f"**{plain(bound.before)}** keeps its characters and its log."
    if not bound.is_new:
        return Card(
            [lines(f"<#{bound.place}> now plays **{plain(bound.name)}**.", when(bound.before != bound.name, kept))]
        )
    text = lines(
        f"### A new campaign: {plain(bound.name)}",
        f"It is played in <#{bound.place}> and its threads, with a party, pool and log of its own.",
        f"{kept} `/campaign bind` can give this channel back to it.",
        _also_runs("Its creator", bound.also_runs),
        small("`/campaign gm` adds GMs, and `/campaign bind` more channels. Players join with `/character build`."),
    )
    return Card([text], Tone.GOOD)


def gm_changed_card(changed: GmChanged) -> Card:
    who, name = mention(changed.user_id), f"**{plain(changed.name)}**"
    if changed.is_removed:
        return Card(
            [lines(f"{who} is off the list of GMs of {name}.", small("Anyone with Manage Server is still a GM."))]
        )
    return Card([lines(f"{who} is now a GM of {name}.", _also_runs(who, changed.also_runs))])


def _also_runs(who: str, role: DefaultRole | None) -> str | None:
    """Warn that someone also sees the default campaign's secrets, if they have its GM role."""
    if role is None:
        return None
    return (
        f"{who} is also a GM of **{plain(role.campaign)}**, and sees its secrets, through the role <@&{role.role_id}>. "
        "To run only this campaign, give up that role: this one does not need it."
    )


def campaigns_card(found: Campaigns) -> Card:
    def row(campaign: Listed) -> str:
        places = [f"<#{each}>" for each in campaign.places]
        shown = fitted(places, 2500 // len(found.campaigns), " ")
        elsewhere = "everywhere else" if len(found.campaigns) > 1 else "every channel"
        where = dotted(shown, when(campaign.is_default, elsewhere)) or "no channel"
        return dotted(f"**{plain(campaign.name)}**", when(campaign.name == found.here, "played here"), where)

    gms = when(found.gms, f"GMs here: {', '.join(map(mention, found.gms))}")
    return Card(["### Campaigns", fitted(map(row, found.campaigns), 3200), gms])


def confirm_deletion(doomed: Doomed) -> Card:
    question = (
        f"Delete **{plain(doomed.name)}**, with all its characters and its log? Its channels go back to the campaign "
        "around them. It can't be undone: `/gm export` in one of its channels first."
    )
    return confirmation(question, DeleteCampaign(doomed.id, doomed.last_entry))


def deleted(seen: Seen[Doomed]) -> Reply:
    """Reply to a confirmed deletion, or ask again if play has gone on since the question."""
    doomed = seen.by_actor
    if not doomed.is_deleted:
        question = confirm_deletion(doomed)
        return replacing(replace(question, blocks=["**Play has gone on since you asked.**", *question.blocks]))
    return replacing(Card(["Deleted."]), Card([f"A GM has deleted the campaign **{plain(doomed.name)}**."], Tone.DIRE))
