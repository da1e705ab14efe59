"""Moments, written so that Discord shows each reader their own time and keeps it current."""


def relative(seconds: float) -> str:
    """Write a moment as `3 hours ago` or `in 2 days`."""
    return f"<t:{int(seconds)}:R>"


def time_is_up(seconds: int | None) -> str:
    """The line that says when a wait will be answered for its player. It is empty if it will not be."""
    return f"⏰ Time is up {relative(seconds)}, at <t:{seconds}:t>" if seconds else ""
