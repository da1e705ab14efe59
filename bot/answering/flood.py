"""Limit how fast each user may act, far above real play, so that one cannot crowd out the rest."""

from collections.abc import Callable

BURST = 500
PER_SECOND = 2
_FIRST_SWEEP = 1024


class FloodGate:
    """A token bucket for each user, kept as the moment at which it will be full again."""

    def __init__(self, clock: Callable[[], float], burst: int = BURST, per_second: float = PER_SECOND) -> None:
        self._clock, self._burst, self._per_second = clock, burst, per_second
        self._full_at: dict[int, float] = {}
        self._sweep_at = _FIRST_SWEEP

    def admits(self, user_id: int) -> bool:
        """Take one token from the user's bucket, and say whether there was one."""
        now = self._clock()
        full_at = max(self._full_at.get(user_id, now), now) + 1 / self._per_second
        if full_at - now > self._burst / self._per_second:
            return False
        self._full_at[user_id] = full_at
        if len(self._full_at) > self._sweep_at:
            self._full_at = {user: moment for user, moment in self._full_at.items() if moment > now}
            self._sweep_at = max(_FIRST_SWEEP, 2 * len(self._full_at))
        return True
