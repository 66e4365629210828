"""Seeded pipelines over one table of people, in SQL that DuckDB and PostgreSQL both run."""

import random
from typing import NamedTuple

SUBJECT = "ana@example.com"
SOURCE = """
CREATE TABLE people (id INT, email TEXT, phone TEXT, country TEXT, referrer_id INT);
CREATE TABLE suppliers (id INT, email TEXT, country TEXT);
INSERT INTO suppliers VALUES (1, 'acme@example.com', 'PT'), (2, 'ana@example.org', 'SE');
INSERT INTO people VALUES
    (2, 'bo@example.com', '555-0101', 'PT', 1),
    (3, 'ana@example.com.au', '555-0103', 'SE', 1),
    (4, NULL, '555-0104', 'SE', NULL),
    (11, 'Anabel@example.com', NULL, 'PT', 2);
"""
PERSON = "INSERT INTO people VALUES (1, ' Ana@Example.com', '555-0101', 'PT', 3);"

_KEEPS_APART = [
    "{}",
    "{}",
    "lower({})",
    "upper(trim({}))",
    "md5({})",
    "'user_' || {}",
    "concat({}, '-')",
    "coalesce({}, 'unknown')",
    "nullif({}, '')",
    "cast({} AS VARCHAR)",
    "CASE WHEN {0} IS NULL THEN NULL ELSE md5(lower({0})) END",
]
_MERGES = ["left({}, 3)", "split_part({}, '@', 2)", "cast({} AS VARCHAR(4))", "md5({} || 'pepper')"]
_NAMES = ["a", "b", "contact", "handle", "who", "val"]


class Table(NamedTuple):
    name: str
    columns: dict
    """What each column is made from: id, email, phone, country or count."""


def pipeline(seed, steps=12):
    """The statements after `SOURCE`, and the tables that they make."""
    chance = random.Random(seed)
    tables = [Table("people", {name: name for name in ("id", "email", "phone", "country")})]
    statements = []
    while len(statements) < steps:
        make = chance.choice([_select] * 5 + [_union, _join, _group, _window, _referrals, _mix])
        source = chance.choice([tables[0], *tables])
        if made := make(chance, source, tables):
            query, columns = made
            name, kind = f"t{len(tables)}", chance.choice(["TABLE"] * 4 + ["VIEW"])
            statements.append(f"CREATE {kind} {name} AS {query};")
            tables.append(Table(name, columns))
    return "\n".join(statements), tables


def _first(table, origin):
    return next((name for name, made in table.columns.items() if made == origin), None)


def _changed(chance, column, origin):
    if origin not in ("email", "phone"):
        return column
    return chance.choice(_MERGES if chance.random() < 0.15 else _KEEPS_APART).format(column)


def _select(chance, source, _):
    kept = chance.sample(sorted(source.columns), chance.randint(1, len(source.columns)))
    renamed = dict(zip(chance.sample(_NAMES, len(kept)), kept, strict=True))
    items = [f"{_changed(chance, c, source.columns[c])} AS {name}" for name, c in renamed.items()]
    inner = f"SELECT {', '.join(items)} FROM {source.name}"
    query = chance.choice([inner, f"WITH step AS ({inner}) SELECT * FROM step"])
    return query, {name: source.columns[column] for name, column in renamed.items()}


def _union(chance, source, tables):
    origin = chance.choice(["email", "id"])
    sides = [(t.name, _first(t, origin)) for t in (source, chance.choice(tables))]
    if not all(column for _, column in sides):
        return None
    halves = [f"SELECT {_changed(chance, c, origin)} AS val FROM {name}" for name, c in sides]
    return " UNION ALL ".join(halves), {"val": origin}


def _mix(chance, source, _):
    origin = chance.choice(["email", "id"])
    if not (column := _first(source, origin)):
        return None
    query = f"SELECT {column} AS val FROM {source.name} UNION ALL SELECT {origin} FROM suppliers"
    return query, {"val": origin if origin == "email" else "mixed"}


def _join(chance, source, tables):
    other = chance.choice(tables)
    left, right = _first(source, "id"), _first(other, "id")
    if not left or not right:
        return None
    a, b = chance.choice(sorted(source.columns)), chance.choice(sorted(other.columns))
    query = (
        f"SELECT l.{a} AS a, r.{b} AS b FROM {source.name} AS l "
        f"JOIN {other.name} AS r ON l.{left} = r.{right}"
    )
    return query, {"a": source.columns[a], "b": other.columns[b]}


def _group(chance, source, _):
    by, email = _first(source, chance.choice(["country", "id"])), _first(source, "email")
    if not by or not email:
        return None
    call = chance.choice(["count({})", "max({})", "string_agg({0}, ',' ORDER BY {0})"])
    query = f"SELECT {by} AS a, {call.format(email)} AS b FROM {source.name} GROUP BY {by}"
    return query, {"a": source.columns[by], "b": "count" if "count" in call else "email"}


def _window(_, source, __):
    if not (email := _first(source, "email")):
        return None
    query = f"SELECT {email} AS a, lag({email}) OVER (ORDER BY {email}) AS b FROM {source.name}"
    return query, {"a": "email", "b": "neighbour"}


def _referrals(chance, *_):
    own, other = chance.choice([("email", "referrer_email"), ("a", "b"), ("email", "b")])
    query = (
        f"SELECT p.email AS {own}, r.email AS {other} FROM people AS p "
        "LEFT JOIN people AS r ON r.id = p.referrer_id"
    )
    return query, {own: "email", other: "neighbour"}
