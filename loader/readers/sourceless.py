"""A column that is said to be written from no source is a constant, or one whose origin was lost.

Only its name tells which.
"""

import re

from dyetrace.model import names

_FOR_A_VALUE = re.compile(
    r"addr|contact|mail|phone|recipient|login|name$"
    r"|(?:^|_)(?:v|val(?:ue)?|body|content|data|json|payload|raw|record|row|text|to)$"
)
_FOR_A_CONSTANT = re.compile(
    r"^(?:is|has|n|num)_|_(?:at|by|count|date|flag|id|status|ts|type)$"
    r"|(?:effective|valid)_to$|(?:batch|file|job|source|system|table)_?name$"
)


def may_hold(column: str, source: str = "") -> bool:
    """Whether it is named after that source column, or for a value of any."""
    column, source = names.key(column), names.key(source)
    is_named_after = len(source) > 3 and f"_{source}_" in f"_{column}_"
    is_likely = is_named_after or bool(_FOR_A_VALUE.search(column))
    return column == source or (is_likely and not _FOR_A_CONSTANT.search(column))
