"""Progress in an extended check."""

CRITICAL_PROGRESS = 2


def progress_after(progress: int, *, success: bool, critical: bool, fumble: bool, bonus_steps: int) -> int:
    if fumble:
        return max(progress - 1, 0)
    if not success:
        return progress
    return progress + (CRITICAL_PROGRESS if critical else 1) + bonus_steps
