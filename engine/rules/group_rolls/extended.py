"""Progress in an extended check."""

CRITICAL_PROGRESS = 2


def gain_from(*, success: bool, critical: bool, fumble: bool, bonus_steps: int) -> int:
    """The progress that one roll makes. A Fumble loses one."""
    if fumble:
        return -1
    if not success:
        return 0
    return (CRITICAL_PROGRESS if critical else 1) + bonus_steps


def advanced(progress: int, gain: int) -> int:
    """The progress after a gain or a loss. It never falls below 0."""
    return progress + gain if progress + gain > 0 else 0
