"""Columns that sqlglot's tree does not show as columns."""

from collections.abc import Iterator, Sequence

from sqlglot import exp

from .effects import is_qualified_call

_NAMING_PARENTS = (
    exp.Collate,
    exp.Column,
    exp.ColumnDef,
    exp.Join,
    exp.Table,
    exp.TableAlias,
)


def repaired(tree: exp.Expr) -> exp.Expr:
    """The tree itself, or a copy if anything in it must change."""
    suspects = tree.find_all(exp.Dot, exp.Lambda)
    if not any(_is_chained_call(node) or _is_json_arrow(node) for node in suspects):
        return tree
    root = exp.Paren(this=tree.copy())
    for node in list(root.walk()):
        if _is_chained_call(node):
            for name in list(_bare_names(node.this)):
                dot = name.parent
                if isinstance(dot, exp.Dot) and isinstance(dot.expression, exp.Star):
                    dot.replace(_column([*_parts(name.copy()), dot.expression.copy()]))
                else:
                    name.replace(_column(_parts(name.copy())))
        elif _is_json_arrow(node):
            key = _first_operand(node.this)
            key.replace(exp.JSONExtract(this=_column(node.expressions), expression=key.copy()))
            node.replace(node.this)
    return root.unnest()


def _is_path(node: exp.Expr) -> bool:
    while isinstance(node, exp.Dot) and isinstance(node.expression, exp.Identifier):
        node = node.this
    return isinstance(node, exp.Identifier)


def _is_chained_call(node: exp.Expr) -> bool:
    """In `lower(a).trim()`, sqlglot takes every name before the dot for part of a schema."""
    return is_qualified_call(node) and not _is_path(node.this)


def _bare_names(node: exp.Expr) -> Iterator[exp.Expr]:
    variables = {name.name for found in node.find_all(exp.Lambda) for name in found.expressions}
    for found in node.walk(prune=_is_path):
        parent, key = found.parent, found.arg_key
        is_label = (
            key == "alias"
            or isinstance(parent, _NAMING_PARENTS)
            or (key == "expression" and isinstance(parent, exp.Dot | exp.Comprehension))
            or (key == "this" and (isinstance(parent, exp.PropertyEQ) or is_qualified_call(parent)))
        )
        if _is_path(found) and not is_label and _parts(found)[0].name not in variables:
            yield found


def _column(parts: Sequence[exp.Expr]) -> exp.Expr:
    head = dict(zip(("this", "table", "db", "catalog"), reversed(parts[:4]), strict=False))
    column = exp.Column(**head)
    return exp.Dot.build([column, *parts[4:]]) if parts[4:] else column


def _parts(path: exp.Expr) -> list[exp.Identifier]:
    return list(path.find_all(exp.Identifier, bfs=False))


def _first_operand(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Binary | exp.Cast | exp.In):
        node = node.this
    return node


def _is_json_arrow(node: exp.Expr) -> bool:
    """As an argument, `doc -> 'key'` parses as a lambda that never uses its parameter."""
    if not isinstance(node, exp.Lambda) or len(node.expressions) != 1:
        return False
    start = _first_operand(node.this)
    used = {name.name for name in node.this.find_all(exp.Identifier)}
    is_callback = isinstance(node.parent, exp.Transform | exp.ArrayFilter | exp.Apply)
    return (
        isinstance(start, exp.Literal) and not is_callback and node.expressions[0].name not in used
    )
