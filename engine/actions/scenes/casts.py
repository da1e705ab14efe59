"""Who is in which scene."""

from dataclasses import dataclass

from engine.actions.scenes import scenes
from engine.actions.scenes.scenes import OpenScene
from engine.table.permissions import ANYONE, query
from engine.table.table import Table


@dataclass(frozen=True)
class Casts:
    here: OpenScene | None
    elsewhere: list[OpenScene]


@query(ANYONE)
def show(table: Table) -> Casts:
    """List this channel's scene and those in the other channels that the actor can read."""
    here = table.actor.channel_id
    elsewhere = [each for each in scenes.running(table) if each.entry.channel_id not in (here, None)]
    return Casts(scenes.scene_in(table, here), [each for each in elsewhere if table.viewer.sees(each.entry)])
