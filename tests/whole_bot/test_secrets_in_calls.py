"""The secrets walk, with the GM gone from the table, so that it meets whatever calls them back."""

from tests.support.phones import LONG_ENOUGH
from tests.whole_bot.test_secrets import SECRETS, everything_shown_to, hide_things


async def test_no_call_for_the_gm_holds_a_secret(club):
    club.game.roller = lambda count, sides: [6] * count  # a near miss, against the usual TN
    await hide_things(club)
    club.clock.now += LONG_ENOUGH
    await club.ann.roll("stealth")
    shown = await everything_shown_to(club.ann, club, names=("roll", "contest", "attack", "count act"))
    assert "is a near miss for" in shown and f"<@{club.gm.id}>" in shown
    assert [secret for secret in SECRETS if secret in shown] == []
