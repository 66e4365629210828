"""Calls without brackets, which look like columns: Oracle's `newest` and Postgres's `c.contact`."""

from sqlglot import Tokenizer, exp

from dyetrace.model.kinds import CALLED_ELSEWHERE, Reason

from ... import spelling
from ...parse.routines import RoutineParameter
from ..actions import Untraced
from ..statements import queries
from .frames import Frame
from .library import Definition, Library


def add_brackets(query: exp.Expr, library: Library, dialect: str) -> None:
    """A real column of that name would win, so the value is taken to be either."""
    for column in list(query.find_all(exp.Column)) if dialect in ("oracle", "postgres") else ():
        if not library.knows(column.name):
            continue
        call = (_of_nothing if dialect == "oracle" else _of_a_row)(column, library)
        if call:
            queries.replace_keeping_name(
                column, exp.Coalesce(this=column.copy(), expressions=[call])
            )


def note_row_function(frame: Frame, function: Definition) -> None:
    """Another input would take a call of it for a column of its parameter's table."""
    parameter = function.header.parameters[0]
    if frame.dialect == "postgres" and _may_be_a_row(parameter):
        table = parameter.type[0].text if parameter.type else parameter.name
        detail = function.name + CALLED_ELSEWHERE
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, possible=(table,), if_known=True))


def _of_nothing(column: exp.Column, library: Library) -> exp.Expr | None:
    name = ".".join(map(spelling, column.parts))
    for function in library.find(name, 0):
        header = function.header
        takes_nothing = all(one.default for one in header.parameters)
        if header.kind == "FUNCTION" and takes_nothing and library.touches_tables(function):
            return exp.Anonymous(this=column.name)
    return None


def _of_a_row(column: exp.Column, library: Library) -> exp.Expr | None:
    for function in library.find(column.name, 1) if column.table else ():
        if any(map(_may_be_a_row, function.header.parameters[:1])):
            row = exp.Column(this=column.args["table"].copy())
            return exp.Anonymous(this=column.name, expressions=[row])
    return None


def _may_be_a_row(parameter: RoutineParameter) -> bool:
    """A parameter of one word has that as its name, though here it is its type."""
    type_ = [word.key for word in parameter.type] or [parameter.name.upper()]
    return len(type_) == 1 and type_[0] not in Tokenizer.KEYWORDS
