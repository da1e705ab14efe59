"""Keep a panel short: two sides, and menus that turn their own pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.kit.parts import MENU_SIZE, Option

MORE, BACK = "more", "back"  # name the buttons that go between a panel's two sides
_TURN = "#page "  # begins the value of the option that turns a menu's page


@dataclass(frozen=True)
class Tap:
    """The control that was just used on a panel, which decides the side and the menu's page that it shows next."""

    control: str = ""
    choice: str = ""  # if it is a menu

    @property
    def turns_a_page(self) -> bool:
        return self.choice.startswith(_TURN)

    def page_of(self, menu: str, options: Sequence[Option], pinned: Sequence[Option] = ()) -> list[Option]:
        """The options that a menu shows now. If they do not all fit, one of them leads on to the others.

        It opens at the option that was just picked, or else the chosen one. The `pinned` ones end every page.
        """
        if len(options) + len(pinned) <= MENU_SIZE:
            return [*options, *pinned]
        size, picked = MENU_SIZE - len(pinned) - 1, self.choice if self.control == menu else ""
        pages = -(-len(options) // size)
        if picked.startswith(_TURN):
            page = int(picked.removeprefix(_TURN)) % pages
        else:
            page = next((at for at, each in enumerate(options) if each.chosen or each.value == picked), 0) // size
        turn = Option("Others…", f"{_TURN}{page + 1}", f"This is page {page + 1} of {pages}")
        return [*options[page * size : (page + 1) * size], turn, *pinned]


NO_TAP = Tap()
