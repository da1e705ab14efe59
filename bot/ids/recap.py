"""The GM's controls on a recap."""

from bot.ids.control import Control


class OpenAwards(Control, verb="awards"):
    pass


class CloseWaiting(Control, verb="closeall"):
    as_of: int  # the last entry when the list was drawn
