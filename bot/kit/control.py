"""Write and read the ids of buttons, menus and forms. An id is `vl1:campaign:verb:fields`."""

from collections import deque
from collections.abc import Iterator
from dataclasses import Field, dataclass, fields, is_dataclass, replace
from functools import cache
from types import NoneType
from typing import Annotated, Any, ClassVar, Protocol, dataclass_transform, get_args

from pydantic import TypeAdapter

FORMAT = "vl1"
RestOfId = Annotated[str, "the last field, which may hold colons"]
_ENTRY_FIELDS = ("entry", "board", "standoff", "fight")
CONTROLS: dict[str, type["Control"]] = {}


@dataclass_transform(frozen_default=True)
class Control:
    """The base of every control.

    A subclass names its verb, and becomes a frozen dataclass whose fields go in its id.
    """

    verb: ClassVar[str]
    on_its_card: ClassVar[bool]

    def __init_subclass__(cls, verb: str, on_its_card: bool = False) -> None:
        """Register a control under its verb.

        `on_its_card` means that it appears only on the card of the entry in its first field, so a press tells the bot
        where that card is.
        """
        assert verb not in CONTROLS
        cls.verb, cls.on_its_card = verb, on_its_card
        CONTROLS[verb] = dataclass(frozen=True)(cls)

    @property
    def names_entry(self) -> int | None:
        """The log entry that it acts on, if any."""
        return next((getattr(self, name) for name in _ENTRY_FIELDS if hasattr(self, name)), None)

    def custom_id(self, campaign: int) -> str:
        """The id that Discord holds for this control, and sends back when it is pressed."""
        return ":".join((FORMAT, str(campaign), self.verb, *_written(self)))


class FormControl(Protocol):
    """The control of a form.

    A phone fills a form with the text that it first saw under that id, so each opening gets its own `serial`.
    """

    @property
    def serial(self) -> int: ...

    def custom_id(self, campaign: int) -> str: ...


def fresh_form_id(control: FormControl, campaign: int, interaction_id: int) -> str:
    """A form's id, with a serial for the interaction that opens it."""
    assert is_dataclass(control) and not isinstance(control, type)
    return replace(control, serial=form_serial(interaction_id)).custom_id(campaign)


def form_serial(interaction_id: int) -> int:
    """A short number that tells one opening of a form from another."""
    return interaction_id % 99_991  # It is a prime, since the last digits of Discord's ids repeat.


@cache
def _fields_of(shape: type) -> tuple[Field[Any], ...]:
    return fields(shape)


def _written(control: Any) -> Iterator[str]:
    """Yield a control's fields as text. Those at the end that hold their default are left off."""
    shape: type = type(control)
    wanted = list(_fields_of(shape))
    while wanted and getattr(control, wanted[-1].name) == wanted[-1].default:
        wanted.pop()
    for field in wanted:
        value = getattr(control, field.name)
        if type(value) is int:
            yield str(value)
        elif is_dataclass(value):
            yield from _written(value)
        elif isinstance(value, bool):
            yield "1" if value else "0"
        else:
            yield "" if value is None else str(value)


def campaign_of(custom_id: str) -> int | None:
    """The campaign that a control's id names, or None if the id is not in our format."""
    version, _, rest = custom_id.partition(":")
    campaign = rest.partition(":")[0]
    return int(campaign) if version == FORMAT and campaign.isdecimal() else None


def read_custom_id(custom_id: str) -> Control | None:
    """Rebuild a control from its id. Returns None for an id that this release does not know."""
    try:
        version, _, verb, *texts = custom_id.split(":")
        if version != FORMAT or verb not in CONTROLS:
            return None
        control: Control = _adapter(verb).validate_python(_read(CONTROLS[verb], deque(texts)))
    except ValueError:
        return None
    return control


def _read(shape: Any, texts: deque[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field in fields(shape):
        if is_dataclass(field.type):
            values[field.name] = _read(field.type, texts)
        elif texts:
            text = ":".join(texts) if field.type == RestOfId else texts.popleft()
            values[field.name] = None if not text and NoneType in get_args(field.type) else text
    return values


@cache
def _adapter(verb: str) -> TypeAdapter[Any]:
    return TypeAdapter(CONTROLS[verb])
