"""Statements are written once in SQLAlchemy Core, and compiled once for each driver.

Running the compiled text on the driver itself spares each call SQLAlchemy's own overhead, and
lets the store drop a stalled connection rather than wait for it.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import (
    ARRAY,
    Boolean,
    ClauseElement,
    ColumnElement,
    Dialect,
    Table,
    Text,
    bindparam,
    text,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class Query:
    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, list[str], dict[str, Any]]] = {}

    def sql(self, dialect: Dialect) -> str:
        return self._compile(dialect)[0]

    def bind(self, dialect: Dialect, values: Mapping[str, object]) -> tuple[str, list[Any]]:
        sql, names, constants = self._compile(dialect)
        return sql, [_storable(constants[n] if n in constants else values[n]) for n in names]

    def _compile(self, dialect: Dialect) -> tuple[str, list[str], dict[str, Any]]:
        if dialect.name not in self._compiled:
            compiled = self._statement.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            constants = {n: b.value for b, n in compiled.bind_names.items() if not b.required}
            self._compiled[dialect.name] = (str(compiled), compiled.positiontup or [], constants)
        return self._compiled[dialect.name]


def _storable(value: object) -> object:
    """Text that no database can hold becomes text that matches no id."""
    if isinstance(value, str):
        if value.isascii() and "\0" not in value:
            return value
        return value.encode(errors="backslashreplace").decode().replace("\0", "\ufffd")
    if isinstance(value, list):
        return [_storable(member) for member in value]
    return value


def insertion(table: Table, on_conflict: str = "") -> Query:
    """Takes whole rows, in the table's order. Both databases spell ON CONFLICT alike."""
    names = table.columns.keys()
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(f":{name}" for name in names)
    clause = on_conflict and f" ON CONFLICT {on_conflict}"
    return Query(text(f"INSERT INTO {table.name} ({columns}) VALUES ({values}){clause}"))


def replacement(table: Table) -> Query:
    key = ", ".join(f'"{column.name}"' for column in table.primary_key)
    changes = ", ".join(f'"{c.name}" = excluded."{c.name}"' for c in table.c if not c.primary_key)
    return insertion(table, f"({key}) DO UPDATE SET {changes}")


class _Among(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


def among(column: ColumnElement[Any], name: str) -> ColumnElement[bool]:
    """`column IN :name`, with one statement for lists of any length."""
    return _Among(column, bindparam(name, type_=ARRAY(column.type))).as_comparison(1, 2)


@compiles(_Among)
def _among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, members = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({members}))"
    return f"{column} = ANY({members})"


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
