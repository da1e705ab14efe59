"""The statements that actions run most.

SQLAlchemy spends several times longer around such a statement than SQLite spends in it. So on SQLite each is compiled
once, and then handed straight to the pipeline.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine.store.sqlite.pipeline import Statement, pipeline_of

Convert = Callable[[Any], Any] | None


class _Compiled(NamedTuple):
    sql: str
    parameters: list[tuple[str, Convert]]
    constants: dict[str, Any]  # the parameters whose values are part of the statement
    results: list[Convert]

    def bind(self, values: Mapping[str, Any]) -> Statement:
        given = {**self.constants, **values} if self.constants else values
        return self.sql, [convert(given[name]) if convert else given[name] for name, convert in self.parameters]

    def read(self, rows: Iterable[Sequence[Any]]) -> Iterable[Sequence[Any]]:
        """Convert SQLite's rows, each only when it is asked for."""
        return (
            [convert(value) if convert else value for convert, value in zip(self.results, row, strict=True)]
            for row in rows
        )


class Precompiled:
    def __init__(self, statement: sa.Select[Any] | sa.Insert | sa.Update) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}  # by parameter names, which decide what an UPDATE sets

    def run(self, connection: sa.Connection, values: Mapping[str, Any]) -> Iterable[Sequence[Any]]:
        """The rows that it selects, if any."""
        pipeline = pipeline_of(connection)
        if pipeline is None:
            result = connection.execute(self._statement, values)
            return result if result.returns_rows else ()
        compiled = self._compile(connection.dialect, tuple(values))
        if isinstance(self._statement, sa.Select):
            return compiled.read(pipeline.fetch(*compiled.bind(values)))
        pipeline.hold(*compiled.bind(values), writes=True)
        pipeline.read_ahead.note_write(self._statement, values)
        return ()

    def run_each(self, connection: sa.Connection, each: Sequence[Mapping[str, Any]]) -> list[Iterable[Sequence[Any]]]:
        """The rows that it selects for each set of values. On SQLite they come in one trip."""
        pipeline = pipeline_of(connection)
        if pipeline is None:
            return [self.run(connection, values) for values in each]
        compiled = self._compile(connection.dialect, tuple(each[0]))
        return [compiled.read(rows) for rows in pipeline.fetch_each([compiled.bind(values) for values in each])]

    def run_many(self, connection: sa.Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        if pipeline_of(connection):
            for values in rows:
                self.run(connection, values)
        elif rows:
            connection.execute(self._statement, rows)

    def _compile(self, dialect: sa.Dialect, names: tuple[str, ...]) -> _Compiled:
        if names in self._compiled:
            return self._compiled[names]
        compiled = self._statement.compile(dialect=dialect, column_keys=list(names))
        columns = self._statement.selected_columns if isinstance(self._statement, sa.Select) else ()
        self._compiled[names] = _Compiled(
            compiled.string,
            [(name, compiled.binds[name].type.bind_processor(dialect)) for name in compiled.positiontup or ()],
            {name: each.value for each, name in compiled.bind_names.items() if not each.required},
            [column.type.result_processor(dialect, None) for column in columns],
        )
        return self._compiled[names]
