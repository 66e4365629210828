"""What a DAX column, measure or table does to the columns that it reads."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from dyetrace.model.kinds import Kind

from ..bi import ANYTHING
from .values import Cell, Rowset, joined, side_by_side

_TOKEN = re.compile(
    r"""(?P<skip>\s+|//[^\n]*|--[^\n]*|/\*.*?(?:\*/|\Z))
      | (?P<text>"(?:[^"]|"")*+")
      | (?P<name>(?:'(?P<quoted>(?:[^']|'')*+)'|(?P<bare>[^\W\d][\w.]*))
                 (?:\s*\[(?P<of>(?:[^\]]|\]\])*+)\])?)
      | \.\[(?P<part>\w+)\]
      | \[(?P<field>(?:[^\]]|\]\])*+)\]
      | (?P<other>\d[\d.]*|&&|\|\||.)""",
    re.VERBOSE | re.DOTALL,
)
_AGGREGATE = re.compile(
    r"(SUM|AVERAGEA?|COUNTA?|PRODUCT|GEOMEAN|RANK|STDEV|VAR)X?(\.\w+)?|COUNT(ROWS|BLANK)"
    r"|(APPROXIMATE)?DISTINCTCOUNT(NOBLANK)?"
)
_MASKS = re.compile(r"LEN|FIND|SEARCH|IS(BLANK|EMPTY|ERROR|NUMBER|TEXT)")
_REVEALS = re.compile(r"CONTAINS\w*|EXACT|PATHCONTAINS")
_NO_VALUES = re.compile(
    r"IS(IN\w+|\w*FILTERED)|HASONE\w+|USERELATIONSHIP|CROSSFILTER|REMOVEFILTERS|NAMEOF|ORDERBY"
    r"|PARTITIONBY|MATCHBY|CALENDARAUTO|DATATABLE"
)
_FIRST_THEN_FILTERS = re.compile(
    r"CALCULATE(TABLE)?|FILTER|LOOKUPVALUE|TOTAL.TD|(OPEN|CLOS)INGBALANCE\w+|(FIRST|LAST)NONBLANK"
    r"|EXCEPT|INTERSECT|TREATAS|ALLEXCEPT|DATE(ADD|SBETWEEN|SINPERIOD|S.TD)|PARALLELPERIOD"
)
_SAME_ROWS = re.compile(
    r"ALL(SELECTED|NOBLANKROW)?|VALUES|DISTINCT|KEEPFILTERS|RELATEDTABLE|EARLIE(R|ST)|RELATED"
    r"|NONVISUAL|IGNORE|ROLLUP\w*|SAMEPERIODLASTYEAR"
)
_PAIRING = re.compile(r"CROSSJOIN|GENERATE(ALL)?|NATURAL\w+JOIN")
_SHAPING = ("SELECTCOLUMNS", "ADDCOLUMNS", "SUMMARIZE", "SUMMARIZECOLUMNS", "GROUPBY", "ROW")
_ITERATES = re.compile(
    r"(SUM|AVERAGE|COUNTA?|MIN|MAX|PRODUCT|MEDIAN|CONCATENATE|RANK|\w+)X(\.\w+)?"
)
_COMPARISONS = ("=", "<", ">", "IN")

Term = re.Match[str] | tuple[str, list[list["Term"]]]
"""A token, or a call with its arguments. A bracket is a call without a name."""

Result = Cell | Rowset


class ModelNames(NamedTuple):
    """What the names in a formula stand for."""

    table: Callable[[str], Rowset | None]
    field: Callable[[str, str], Cell]
    """By its table, which may be empty, and its name."""
    functions: Mapping[str, str]
    """The bodies of the model's own functions, by name in capitals."""


class _Names(NamedTuple):
    variables: dict[str, Result]
    rows: tuple[Rowset, ...]


def scrubbed(formula: str) -> str:
    """Without comments, and with `?` for each literal that could be personal."""

    def shown(token: re.Match[str]) -> str:
        is_literal = token["text"] or re.fullmatch(r"[\d.]{4,}", token[0])
        return " " if token["skip"] else "?" if is_literal else token[0]

    return " ".join("".join(map(shown, _TOKEN.finditer(formula))).split())


def fields_named(formula: str) -> Iterator[tuple[str, str]]:
    """The table and the name of each field that is given to NAMEOF."""
    tokens = [token for token in _TOKEN.finditer(formula) if not token["skip"]]
    for call, argument in zip(tokens, tokens[2:], strict=False):
        if _word(call) == "NAMEOF" and (field := argument["of"] or argument["field"]):
            yield _table_of(argument), field.replace("]]", "]")


class Dax:
    def __init__(self, vocabulary: ModelNames) -> None:
        self._vocabulary = vocabulary

    def cell(self, formula: str) -> Cell:
        return _as_cell(self._run(formula))

    def table(self, formula: str) -> Rowset:
        result = self._run(formula)
        if isinstance(result, Rowset):
            return result
        return Rowset(rest=result.untraced("its DAX makes a table in a way that is not traced"))

    def _run(self, formula: str) -> Result:
        tokens = (token for token in _TOKEN.finditer(formula) if not token["skip"])
        terms = [term for argument in _arguments(tokens) for term in argument]
        return self._sequence(terms, _Names({}, ()))

    def _sequence(self, terms: Sequence[Term], names: _Names) -> Result:
        """Terms with operators between them, perhaps after some VARs."""
        if terms and _word(terms[0]) == "VAR":
            return self._with_variables(terms, names)
        cuts = [n for n, term in enumerate(terms) if _word(term) in ("&&", "||")]
        if cuts:
            bounds = zip([-1, *cuts], [*cuts, len(terms)], strict=True)
            tests = [_as_cell(self._sequence(terms[a + 1 : b], names)) for a, b in bounds]
            return replace(joined(tests), equated=tuple(p for one in tests for p in one.equated))
        if (start := next((n for n, t in enumerate(terms) if _word(t) == "VAR"), None)) is not None:
            terms = [*terms[:start], ("", [list(terms[start:])])]
        results = [self._term(term, names) for term in terms]
        if len(results) == 1:
            return results[0]
        compares = any(_word(term) in _COMPARISONS for term in terms)
        cells = list(map(_as_cell, results))
        cell = joined(cells).through(Kind.REVEAL if compares else Kind.TRANSFORM)
        if len(terms) > 2 and all(_word(term) in ("=", "IN") for term in terms[1:-1]):
            return replace(cell, equated=((cells[0], cells[-1]),))
        return cell

    def _with_variables(self, terms: Sequence[Term], names: _Names) -> Result:
        names = names._replace(variables=dict(names.variables))
        while terms[3:] and _word(terms[0]) == "VAR":
            end, inner = 3, 0
            while end < len(terms):
                word, follows = _word(terms[end]), _word(terms[end - 1])
                if word == "VAR" and follows in ("=", "RETURN"):
                    inner += 1
                elif word in ("VAR", "RETURN") and not inner:
                    break
                inner -= word == "RETURN"
                end += 1
            names.variables[_word(terms[1])] = self._sequence(terms[3:end], names)
            terms = terms[end:]
        return self._sequence(terms[1:], names)

    def _term(self, term: Term, names: _Names) -> Result:
        if isinstance(term, tuple):
            return self._call(*term, names)
        table = _table_of(term)
        if (field := term["of"] or term["field"]) is not None:
            field = field.replace("]]", "]")
            made = (row[field] for row in reversed(names.rows) if not table and field in row)
            return next(made, None) or self._vocabulary.field(table, field)
        variable = names.variables.get(table.upper()) if term["bare"] else None
        return variable or (self._vocabulary.table(table) if table else None) or Cell()

    def _call(self, name: str, arguments: list[list[Term]], names: _Names) -> Result:
        if _NO_VALUES.fullmatch(name):
            return Cell()
        if name == "COLUMNSTATISTICS":
            return Rowset(rest=Cell(lost={ANYTHING: f"{name} shows values of every column"}))
        if name in ("TOPN", "SAMPLE", "TOPNSKIP") and arguments[1:]:
            name, arguments = "FILTER", arguments[2 if name == "TOPNSKIP" else 1 :]
        results: list[Result] = []
        for argument in arguments:
            results.append(self._sequence(argument, names))
            if len(results) == 1 and isinstance(results[0], Rowset):
                names = names._replace(rows=(*names.rows, results[0]))
        first, *rest = results
        if name in _SHAPING:
            return _shaped(name, arguments, results)
        if _FIRST_THEN_FILTERS.fullmatch(name):
            return _filtered(name, first, rest)
        if _SAME_ROWS.fullmatch(name) and not name.startswith(("RELATED", "EARLIE")):
            return (
                _shaped("SUMMARIZECOLUMNS", arguments, results)
                if isinstance(first, Cell)
                else first
            )
        if not rest and (not name or _SAME_ROWS.fullmatch(name)):
            return first
        frames = [each for each in results if isinstance(each, Rowset)]
        if name == "UNION" and len(frames) == len(results):
            return _by_position(frames)
        if _PAIRING.fullmatch(name) and len(frames) == len(results):
            return side_by_side(frames)
        return self._computed(name, results)

    def _computed(self, name: str, results: list[Result]) -> Result:
        first, cells = results[0], list(map(_as_cell, results))
        if isinstance(first, Rowset) and (_ITERATES.fullmatch(name) or _AGGREGATE.fullmatch(name)):
            cells[0] = first.filters  # only the rows are counted or walked through
        if name == "IF":
            cells[0] = cells[0].through(Kind.REVEAL)
        if name == "SWITCH":
            tests = {0, *range(1, len(cells) - 1, 2)}
            cells = [c.through(Kind.REVEAL) if n in tests else c for n, c in enumerate(cells)]
        if name in self._vocabulary.functions:
            body = self._vocabulary.functions[name].partition("=>")[2]
            others = self._vocabulary._replace(functions={})
            cells.append(Dax(others).cell(body))
        if name in ("CONTAINS", "CONTAINSROW"):
            pairs = cells[name == "CONTAINS" :]
            equated = tuple(zip(pairs[::2], pairs[1::2], strict=False))
            return replace(joined(cells).through(Kind.REVEAL), equated=equated)
        if name in ("CALENDAR", "GENERATESERIES", "{"):
            return Rowset(rest=joined(cells).through(Kind.AGGREGATE if name != "{" else Kind.COPY))
        kinds = {_AGGREGATE: Kind.AGGREGATE, _MASKS: Kind.MASK, _REVEALS: Kind.REVEAL}
        kind = next((kind for each, kind in kinds.items() if each.fullmatch(name)), Kind.TRANSFORM)
        return joined(cells).through(kind)


def _filtered(name: str, first: Result, rest: list[Result]) -> Result:
    """The first argument, where the others allow. It holds any value that they say it equals."""
    cells = list(map(_as_cell, rest))
    if name == "LOOKUPVALUE" and len(rest) % 2:  # the last is the result if no row is found
        first = joined([_as_cell(first), cells[-1]])
    if name == "LOOKUPVALUE":
        equated = list(zip(cells[::2], cells[1::2], strict=False))
    elif name == "TREATAS":
        equated = list(zip(_columns(first), cells, strict=False))
    elif name == "INTERSECT":
        equated = list(zip(_columns(first), _columns(rest[0]) if rest else (), strict=False))
    else:
        equated = [pair for cell in cells for pair in cell.equated]
        applied = (cell for each in rest if name != "EXCEPT" for cell in _columns(each))
        equated += [(cell, cell) for cell in applied if Kind.MATCH in cell.flows.values()]
    test, filters = Cell(equated=tuple(equated)), list(map(_as_filter, rest))
    if isinstance(first, Rowset):
        return first.matching(test).filtered(*filters)
    return joined([first.matching(test), *filters])


def _columns(result: Result) -> list[Cell]:
    return [cell for _, cell in result.columns.values()] if isinstance(result, Rowset) else []


def _shaped(name: str, arguments: list[list[Term]], results: list[Result]) -> Rowset:
    """After a table, the arguments are columns to keep, filters, and names with their values."""
    given = list(zip(arguments, results, strict=True))
    base = Rowset()
    if name not in ("SUMMARIZECOLUMNS", "ROW"):
        base = first if isinstance(first := given.pop(0)[1], Rowset) else Rowset(rest=first)
    made, filters, title = [], [], ""
    for terms, result in given:
        token = terms[-1] if terms and not isinstance(terms[-1], tuple) else None
        token = token if token and len(terms) == 1 + bool(token["part"]) else None
        if title := title or (token["of"] or token["field"] or token["part"] if token else ""):
            made.append((title, _as_cell(result)))
            title = ""
        elif token and token["text"]:
            title = token["text"][1:-1].replace('""', '"')
        elif isinstance(result, Rowset) and isinstance(terms[0], tuple) and "ROLLUP" in terms[0][0]:
            made += result.columns.values()
        else:
            filters.append(_as_filter(result))
    return (base.having(made) if name == "ADDCOLUMNS" else base.only(made)).filtered(*filters)


def _by_position(frames: list[Rowset]) -> Rowset:
    cells = zip_longest(*map(_columns, frames), fillvalue=Cell())
    rest = joined(frame.rest for frame in frames)
    made = zip(frames[0].names(), (joined([*each, rest]) for each in cells), strict=False)
    unnamed = Cell() if frames[0].columns else joined(frame.whole() for frame in frames)
    return Rowset(Rowset.of(made).columns, rest=unnamed, filters=joined(f.filters for f in frames))


def _as_cell(result: Result) -> Cell:
    return joined([result.whole(), result.filters]) if isinstance(result, Rowset) else result


def _as_filter(result: Result) -> Cell:
    """A whole table filters by the rows that it kept, and not by each of its columns."""
    if isinstance(result, Rowset) and len(result.columns) > 1:
        return result.filters
    return _as_cell(result).through(Kind.INDIRECT)


def _table_of(token: re.Match[str]) -> str:
    return (token["quoted"] or "").replace("''", "'") or token["bare"] or ""


def _word(term: Term) -> str:
    return "" if isinstance(term, tuple) else term[0].upper()


def _arguments(tokens: Iterator[re.Match[str]]) -> list[list[Term]]:
    """Up to the bracket that closes them."""
    arguments: list[list[Term]] = [[]]
    for token in tokens:
        terms = arguments[-1]
        if token["other"] in (")", "}"):
            break
        if token["other"] in (",", ";"):
            arguments.append([])
        elif token["other"] in ("(", "{"):
            last = terms[-1] if terms and token[0] == "(" else None
            is_named = isinstance(last, re.Match) and last["bare"] and not last["of"]
            is_call = is_named and _word(terms[-1]) not in ("RETURN", "IN", "NOT")
            name = _word(terms.pop()) if is_call else token[0].strip("(")
            terms.append((name, _arguments(tokens)))
        else:
            terms.append(token)
    return arguments
