"""The columns that Python code computes in a data frame, as pandas, Polars and PySpark write it."""

import ast
import re
import warnings
from collections.abc import Iterator

from dyetrace.model import names


def computed_columns(code: str) -> Iterator[tuple[str, set[str]]]:
    """The key of each, with the words of its expression. Nothing, if the code is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in ast.walk(tree):
        for name, value in _assignments(node):
            yield names.key(name), set(re.findall(r"\w+", names.fold(" ".join(_texts(value)))))


def _assignments(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    match node:
        case ast.Assign([ast.Subscript(slice=ast.Constant(str(name)))], value):
            yield name, value
        case ast.Assign([ast.Subscript(slice=ast.Tuple([_, ast.Constant(str(name))]))], value):
            yield name, value
        case ast.Call(ast.Attribute(attr="withColumn"), [ast.Constant(str(name)), value]):
            yield name, value
        case ast.Call(ast.Attribute(value, "alias"), [ast.Constant(str(name))]):
            yield name, value
        case ast.Call(ast.Attribute(attr="assign" | "with_columns"), _, keywords):
            yield from ((one.arg, one.value) for one in keywords if one.arg)
        case ast.Call(ast.Attribute(attr="selectExpr"), items):
            yield from (
                (text.split()[-1], one) for one in items for text in _texts(one) if text.strip()
            )


def _texts(value: ast.AST) -> Iterator[str]:
    """A column is named by a string, or as an attribute."""
    for node in ast.walk(value):
        match node:
            case ast.Constant(str(text)) | ast.Attribute(attr=text):
                yield text
