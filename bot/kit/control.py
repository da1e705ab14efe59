"""A control's id is `vl1:campaign:verb:fields`."""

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
    verb: ClassVar[str]
    on_its_card: ClassVar[bool]

    def __init_subclass__(cls, verb: str, on_its_card: bool = False) -> None:
        """`on_its_card`: found only on the card of the entry that it names first, so a press tells where that is."""
        assert verb not in CONTROLS
        cls.verb, cls.on_its_card = verb, on_its_card
        CONTROLS[verb] = dataclass(frozen=True)(cls)

    @property
    def names_entry(self) -> int | None:
        """The log entry that it acts on, if any."""
        return next((getattr(self, name) for name in _ENTRY_FIELDS if hasattr(self, name)), None)

    def custom_id(self, campaign: int) -> str:
        return ":".join((FORMAT, str(campaign), self.verb, *_written(self)))


class FormControl(Protocol):
    """A phone fills a form with the text that it first saw under that id, so each opening gets its own `serial`."""

    @property
    def serial(self) -> int: ...

    def custom_id(self, campaign: int) -> str: ...


def fresh_form_id(control: FormControl, campaign: int, interaction_id: int) -> str:
    assert is_dataclass(control) and not isinstance(control, type)
    return replace(control, serial=form_serial(interaction_id)).custom_id(campaign)


def form_serial(interaction_id: int) -> int:
    return interaction_id % 99_991  # a prime, since the last digits of Discord's ids repeat


@cache
def _fields_of(shape: type) -> tuple[Field[Any], ...]:
    return fields(shape)


def _written(control: Any) -> Iterator[str]:
    """Fields at the end that hold their default are left off."""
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
    version, _, rest = custom_id.partition(":")
    campaign = rest.partition(":")[0]
    return int(campaign) if version == FORMAT and campaign.isdecimal() else None


def read_custom_id(custom_id: str) -> Control | None:
    """None for an id that this release does not know."""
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
