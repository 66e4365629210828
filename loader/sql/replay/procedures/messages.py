"""The names by which a handler reads the text of an error."""

import re

MESSAGE = "sqlerrm"
"""Also the key of the variable that holds it, which any routine can read."""
TSQL_MESSAGE = "error_message"
EVERY_NAME = frozenset({"message_text", "pg_exception_detail", MESSAGE, TSQL_MESSAGE})
DIAGNOSTIC = re.compile(r"message_text|pg_exception_(?:detail|hint)|\w+_(?:name|origin)")
"""An item of GET DIAGNOSTICS that RAISE or SIGNAL can set."""
