"""Equalities that hold only for some rows, and the later tests that keep just those rows.

After `a LEFT JOIN b ON a.addr = b.email`, or `a.addr IN (SELECT email FROM b) AS known`, an
address may have no partner. Once `b.id IS NOT NULL` or `known` has been asked for, each has one,
and is a `match`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from dyetrace.model.kinds import Kind

from .comparisons import compared, terms
from .equalities import REJECT_NULLS
from .expressions import evaluate
from .scope import Partner, SelectScope
from .values import Rows, Value

_IS_PRESENT = re.compile(r"NOT \S+ IS NULL|IS NOT NULL")
_SAYS_OTHERWISE = re.compile(r"\bNOT\b|IS NULL|<>| OVER ")
_IS_NEVER_NULL = re.compile(r"COALESCE|NVL|ELSE|IF\(| OVER ")


def note_partners(select: exp.Expr, scope: SelectScope) -> None:
    """Keep the SELECT's equalities that do not hold for all of its rows, or are about another's."""
    for equality in scope.equalities:
        for one, other in (equality.operands, equality.operands[::-1]):
            if one.outer or (one.column and not one.matches):
                _note(one.value, other.value, scope)
    for item in select.expressions:
        for test in _tests_in(item):
            for left, right in compared(test):
                if isinstance(left, exp.Column) and right.find(exp.Column):
                    own, value = evaluate(left, scope), evaluate(right, scope)
                    _note(own, value, scope)
                    if isinstance(right, exp.Column):
                        _note(value, own, scope)


def with_partners(select: exp.Expr, items: Sequence[Rows], scope: SelectScope) -> list[Rows]:
    """The select items, with the matches that a filter, a join or their own CASE assures."""
    if not scope.walk.partners:
        return list(items)
    clauses = filter(None, map(select.args.get, ("where", "having", "qualify")))
    inner = (join for join in select.args.get("joins") or () if not join.text("side"))
    conditions = [clause.this for clause in clauses]
    conditions += [join.args["on"] for join in inner if join.args.get("on") and join.kind != "ANTI"]
    everywhere = [one for condition in conditions for one in _assured(condition, scope)]
    matched = []
    for item, rows in zip(select.expressions, items, strict=True):
        chosen = [
            (partner, other)
            for branch in _own_nodes(item)
            if isinstance(branch, exp.If)
            for partner, other in _assured(branch.this, scope)
            if not partner.own.isdisjoint(evaluate(branch.args["true"], scope).carried())
        ]
        matched.append(_matching(rows, [*everywhere, *chosen]))
    return matched


def _note(own: Value, other: Value, scope: SelectScope) -> None:
    columns = frozenset(o for o, effect in own.flows() if _keeps_the_value(effect.kind))
    tables = {origin.table for origin in other.carried()} - {origin.table for origin in columns}
    if columns and tables:
        partner = Partner(columns, frozenset(tables), frozenset(other.carried()))
        scope.walk.partners.setdefault(partner, other)


def _keeps_the_value(kind: Kind) -> bool:
    return kind in (Kind.COPY, Kind.TRANSFORM, Kind.HASH)


def _own_nodes(node: exp.Expr) -> Iterator[exp.Expr]:
    return node.walk(prune=lambda found: isinstance(found, exp.Query))


def _tests_in(item: exp.Expr) -> Iterator[exp.Expr]:
    for node in _own_nodes(item):
        if isinstance(node, exp.EQ | exp.In) and not isinstance(node.parent, exp.Not):
            yield node


def _assured(condition: exp.Expr, scope: SelectScope) -> Iterator[tuple[Partner, Value]]:
    """The partners that a row must have, to pass the condition."""
    reading = replace(scope, in_condition=True)
    needed = [term for term, required in terms(condition) if required]
    needed = [term for term in needed if not _is_an_outer_join(term)]
    keys = (term.expression for term in needed if isinstance(term, exp.EQ))
    tests = [*map(_tested, needed), *((key, False) for key in keys if isinstance(key, exp.Column))]
    for tested, is_truth in tests:
        if not tested or not tested.find(exp.Column):
            continue
        value = evaluate(tested, reading)
        text = " ".join(form.sql for form in value.forms)
        if (_SAYS_OTHERWISE if is_truth else _IS_NEVER_NULL).search(_IS_PRESENT.sub("", text)):
            continue
        read = value.origins() if is_truth else value.carried()
        for partner, other in list(scope.walk.partners.items()):
            foreign = {o for o in value.carried() if o.table not in partner.tables}
            is_joined_here = partner.others <= scope.rows.filters | value.origins()
            is_about_it = any(origin.table in partner.tables for origin in read)
            if is_joined_here and is_about_it and foreign <= (partner.own if is_truth else set()):
                yield partner, other


def _is_an_outer_join(term: exp.Expr) -> bool:
    """Oracle writes one in WHERE, as `a.x = b.x (+)`."""
    return any(column.args.get("join_mark") for column in term.find_all(exp.Column))


def _tested(term: exp.Expr) -> tuple[exp.Expr | None, bool]:
    """What a test rejects if it is NULL, and whether it also must be true or above zero."""
    negated = isinstance(term, exp.Not)
    test = term.this.unnest() if negated else term
    if isinstance(test, exp.Is):
        negated ^= bool(test.args.get("negate"))
        if isinstance(test.expression, exp.Null):
            return test.this if negated else None, False
        return test.this if not negated and test.expression.this is True else None, True
    if negated:
        return None, False
    if not isinstance(test, REJECT_NULLS):
        return None if isinstance(test, exp.Exists) else test, True
    right = test.expression.sql().upper() if test.expression else ""
    if (test.key, right) in {("gt", "0"), ("neq", "0"), ("gte", "1"), ("eq", "1"), ("eq", "TRUE")}:
        return test.this, True
    return test.this if isinstance(test.this, exp.Column) else None, False


def _matching(rows: Rows, partners: Sequence[tuple[Partner, Value]]) -> Rows:
    def matched(value: Value) -> Value:
        kept = {origin for origin, effect in value.flows() if _keeps_the_value(effect.kind)}
        others = [other for partner, other in partners if partner.own <= kept]
        return value.matching(others) if others else value

    columns = [column._replace(value=matched(column.value)) for column in rows.columns]
    return replace(rows, columns=columns) if partners else rows
