"""A mapping that cannot be changed in place. The store finds changes by identity, and would miss one that was."""

from typing import Annotated, Any, TypeVar, get_args

from frozendict import frozendict
from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

K = TypeVar("K")
V = TypeVar("V")


def _stored_as_a_dict(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    keys, values = map(handler.generate_schema, get_args(source))
    return core_schema.no_info_after_validator_function(frozendict, core_schema.dict_schema(keys, values))


Frozen = Annotated[frozendict[K, V], GetPydanticSchema(_stored_as_a_dict)]
