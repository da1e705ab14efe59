"""The base of the values that are both written in TOML and stored in the log."""

from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, model_serializer


class Data(BaseModel):
    """A frozen value that refuses unknown keys, and is written out without its defaults, as a person would write it."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True)

    @model_serializer
    def _written(self) -> Any:
        return self.as_written()

    def as_written(self) -> Any:
        """Its shortest form that reads back the same."""
        keys = _keys(type(self))
        return {keys[name]: value for name, value in self.given().items()}

    def given(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        values = vars(self)
        return {
            name: value
            for name, default in _defaults(type(self)).items()
            if (value := values[name]) is not default and (default is None or value != default)
        }

    def but(self, **fields: Any) -> Self:
        """A copy with these fields changed. Unlike `model_copy`, it leaves cached properties behind."""
        copy, values = object.__new__(type(self)), vars(self) | fields
        if len(values) != len(defaults := _defaults(type(self))):
            for name in values.keys() - defaults.keys():
                del values[name]
        # These are the four parts of a model, which `model_copy` takes several times as long to set.
        object.__setattr__(copy, "__dict__", values)
        object.__setattr__(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__ | fields.keys())
        object.__setattr__(copy, "__pydantic_extra__", None)
        object.__setattr__(copy, "__pydantic_private__", None)
        return copy


@cache
def _defaults(kind: type[Data]) -> dict[str, Any]:
    return {name: field.default for name, field in kind.model_fields.items()}


@cache
def _keys(kind: type[Data]) -> dict[str, str]:
    return {name: field.alias or name for name, field in kind.model_fields.items()}
