"""Statements are written once in SQLAlchemy Core, and compiled once for each driver.

Running the compiled text on the driver itself spares each call SQLAlchemy's own overhead, and
lets the store drop a stalled connection rather than wait for it.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from sqlalchemy import (
    ARRAY,
    Boolean,
    ClauseElement,
    ColumnElement,
    Dialect,
    Select,
    Table,
    Text,
    bindparam,
    func,
    insert,
    literal_column,
    select,
    true,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class Query:
    def __init__(self, statement: ClauseElement | Callable[[Dialect], ClauseElement]) -> None:
        self.statement = statement
        self._compiled: dict[str, tuple[str, list[str], dict[str, Any]]] = {}

    def sql(self, dialect: Dialect) -> str:
        return self._compile(dialect)[0]

    def bind(self, dialect: Dialect, values: Mapping[str, object]) -> tuple[str, list[Any]]:
        sql, names, constants = self._compile(dialect)
        return sql, [_storable(constants[n] if n in constants else values[n]) for n in names]

    def _compile(self, dialect: Dialect) -> tuple[str, list[str], dict[str, Any]]:
        if dialect.name not in self._compiled:
            statement = self.statement(dialect) if callable(self.statement) else self.statement
            compiled = statement.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            constants = {n: b.value for b, n in compiled.bind_names.items() if not b.required}
            text = self._text(str(compiled))
            self._compiled[dialect.name] = (text, compiled.positiontup or [], constants)
        return self._compiled[dialect.name]

    def _text(self, compiled: str) -> str:
        return compiled


def _storable(value: object) -> object:
    """Text that no database can hold becomes text that matches no id."""
    if isinstance(value, str):
        if value.isascii() and "\0" not in value:
            return value
        return value.encode(errors="backslashreplace").decode().replace("\0", "\ufffd")
    if isinstance(value, list):
        return [_storable(member) for member in value]
    return value


def insertion(table: Table) -> Query:
    """Takes whole rows, in the table's order, as the two upserts below do."""
    return Query(insert(table).inline())


def insertion_if_new(table: Table) -> Query:
    return Query(lambda dialect: _dialect_insert(dialect, table).on_conflict_do_nothing())


def replacement(table: Table) -> Query:
    def upsert(dialect: Dialect) -> Any:
        statement = _dialect_insert(dialect, table)
        changes = {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}
        return statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)

    return Query(upsert)


def _dialect_insert(dialect: Dialect, table: Table) -> Any:
    # Imported on use, so that a server on SQLite starts without loading PostgreSQL's dialect.
    return import_module(f"sqlalchemy.dialects.{dialect.name}").insert(table).inline()


def for_each(found: Select[Any], column: ColumnElement[Any], name: str) -> Query:
    """The rows whose `column` is in the list `:name`, in no order, by one look-up for each.

    Given a plain IN, PostgreSQL reads the whole campaign if its statistics say that it is short.
    """
    members = bindparam(name, type_=ARRAY(column.type))
    listed = func.json_each(members).table_valued("value")
    wanted = func.unnest(members).table_valued("value").render_derived("wanted")
    # OFFSET keeps the planner from merging the subquery into a join of its own choosing.
    one = found.where(column == wanted.c.value).offset(literal_column("0")).lateral()
    statements = {
        "sqlite": found.where(column.in_(select(listed.c.value))),
        "postgresql": select(one).select_from(wanted.join(one, true())),
    }
    return Query(lambda dialect: statements[dialect.name])


class _Holds(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


def holds(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """The column contains `:name`. Unlike in LIKE, no character has a meaning."""
    return _Holds(column, bindparam(name, type_=Text)).as_comparison(1, 2)


@compiles(_Holds)
def _holds(element: _Holds, compiler: SQLCompiler, **options: Any) -> str:
    function = "instr" if compiler.dialect.name == "sqlite" else "strpos"
    return f"({function}({compiler.process(element.clauses, **options)}) > 0)"


class _HoldsAny(_Holds):
    inherit_cache = True


def holds_any(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """The column contains a member of the list `:name`. For SQLite only."""
    return _HoldsAny(column, bindparam(name, type_=ARRAY(Text))).as_comparison(1, 2)


@compiles(_HoldsAny, "sqlite")
def _holds_any(element: _HoldsAny, compiler: SQLCompiler, **options: Any) -> str:
    column, members = (compiler.process(each, **options) for each in element.clauses)
    return f"EXISTS (SELECT 1 FROM json_each({members}) WHERE instr({column}, value) > 0)"
