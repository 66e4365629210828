"""Cuts a script into statements, however its client would have separated them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from .words import Statement, Word, Words, at, find, grouped, lex, starts

DML = frozenset({"SELECT", "INSERT", "UPDATE", "DELETE", "MERGE"})
VERBS = DML | {"ALTER", "CALL", "COPY", "CREATE", "DROP", "EXEC", "EXECUTE", "TRUNCATE", "WITH"}
_CONTROL = frozenset(
    {"BEGIN", "CASE", "DECLARE", "ELSE", "ELSEIF", "ELSIF", "END", "EXCEPTION", "FOR", "FOREACH"}
    | {"FORALL", "IF", "LOOP", "REPEAT", "WHEN", "WHILE"}
)
_BLOCK_VERBS = VERBS | {"BEGIN", "DECLARE", "EXPORT", "FOR", "IF", "LET", "SET", "UNLOAD", "USE"}
_TSQL_VERBS = (_BLOCK_VERBS - {"FOR", "LET", "COPY", "CALL", "EXPORT"}) | {
    *("BULK", "CLOSE", "COMMIT", "DEALLOCATE", "ELSE", "END", "FETCH", "GRANT", "OPEN", "PRINT"),
    *("RAISERROR", "RETURN", "ROLLBACK", "THROW", "WHILE", "BREAK", "CONTINUE", "GOTO", "WAITFOR"),
    *("DBCC", "DENY", "REVOKE", "RECONFIGURE", "BACKUP", "RESTORE"),
}
_LEADS_ON = {"UNION", "ALL", "EXCEPT", "INTERSECT", "AS", "FOR", "THEN", "OR", ",", "GRANT", "BULK"}
_LEADS_ON |= {"DENY", "REVOKE"}
_EVENT_WORDS = {"AFTER", "BEFORE", "OF", "ON", "OR", "FOR", ",", "WITH"}
_TRANSACTION = {"TRANSACTION", "WORK", "ISOLATION", "READ", "NAME"}
_OPENINGS = {
    *(("CREATE", word) for word in ("OR", "TABLE", "VIEW", "TEMP", "TEMPORARY", "MATERIALIZED")),
    *(("INSERT", "INTO"), ("INSERT", "OVERWRITE"), ("MERGE", "INTO")),
    *((verb, "TABLE") for verb in ("ALTER", "DROP", "TRUNCATE")),
}
_OWN_VERBS_BEFORE = {
    **dict.fromkeys(("DENY", "GRANT", "REVOKE"), ("TO", "FROM")),
    **dict.fromkeys(("FROM", "PREPARE", "WITH"), ()),
    "EXPLAIN": tuple(VERBS - {"WITH"}),
}
"""Statements that name or hold others, and the word after which they no longer can."""
ROUTINES = frozenset(
    {"PROCEDURE", "PROC", "FUNCTION", "TRIGGER", "TASK", "EVENT", "PACKAGE", "MACRO", "RULE"}
)
_TIMING_POINTS = (
    *("BEFORE STATEMENT", "BEFORE EACH ROW", "INSTEAD OF EACH ROW"),
    *("AFTER EACH ROW", "AFTER STATEMENT"),
)

_CLIENT_LINE = re.compile(
    r"(?:GO(?:[ \t]+\d+)?[ \t]*;?|DELIMITER[ \t]+(?P<delimiter>\S+)|\\(?!copy\b)[^\n]*"
    r"|SOURCE[ \t]+[^\s;]+\.sql[ \t]*;?"
    r"|(?:PROMPT|REM|SPOOL|:setvar|:r|\.mode|\.read)[ \t][^\n]*)[ \t]*(?:--[^\n]*)?$",
    re.IGNORECASE | re.MULTILINE,
)
_SQLPLUS_LINE = re.compile(
    r"(?i)@|start[ \t]|whenever[ \t]"
    r"|set[ \t]+(?!transaction|role|constraint|schema|search_path)\w+[ \t]++(?!=)"
    r"|(?P<runs>exec[ \t]+[\w.$]+(?:[ \t]*\([^;\n]*\))?[ \t]*\n(?!\s*\())"
)
"""These end with their line, and need no semicolon."""
SHELL, GEXEC = "<shell>", "<gexec>"
"""The keys of a line that the client hands to the shell, and of psql's order to run a result."""
CONNECT = "<connect>"
"""The key of a line that has the client start another session."""
CONNECT_COMMANDS = r"\\c|\\connect|:connect"
_CONNECT_LINE = re.compile(rf"(?i)({CONNECT_COMMANDS})(?:[ \t][^\n]*)?\r?(?=\n)")
_TO_A_DATABASE = re.compile(r'\\c(?:onnect)?[ \t]+(\w+|"\w+")(?![\w=:])')
_SHELL_LINE = re.compile(
    r"(?:\\!|:?!!|!system\b|!(?=[ \t])"
    r"|(?:\.shell|\.system|\.os|host|system)[ \t](?![ \t]*:?=))(.*)",
    re.IGNORECASE,
)
_UPKEEP = re.compile(
    r"(?:CHECK|CHECKSUM|REPAIR|REORG|PURGE|FSCK REPAIR) TABLE |(?:NO)?AUDIT \w"
    r"|UPDATE STATISTICS (?!SET |\S+ SET\b)"
)
_GEXEC = re.compile(r"\\gexec\b")
_SEND = re.compile(r"\\gx?\b[^\n]*")
"""psql's other way to end a query, which may name a file for its result."""
_AFTER_A_SLASH = "|".join(
    _BLOCK_VERBS | {"COMMIT", "EXIT", "GRANT", "PROMPT", "QUIT", "SHOW", "SPOOL"}
)
_SLASH_LINE = re.compile(rf"/[ \t]*\n\s*(?:\Z|--|/\*|(?:{_AFTER_A_SLASH})\b)", re.I)
_END_OF_DATA = re.compile(r"^\\\.$", re.MULTILINE)
_BOUNDARY = re.compile(r";\s*(?:--[^\n]*\s*)*(?:" + "|".join(VERBS) + r")\s|;\s*\Z", re.I)


def split(script: str, dialect: str, line: int = 1) -> Iterator[Statement]:
    """Every statement, with those inside blocks and unquoted routines brought to the top."""
    runs = list(_runs(script, dialect, wary=False))
    if any(_misquoted(run, script) for run in runs):
        runs = list(_runs(script, dialect, wary=True))
    position = batch = 0
    for run in runs:
        batch += not run
        for words in (w for part in _piped(grouped(run)) for w in _pieces(part, dialect)):
            line += script.count("\n", position, words[0].start)
            position = words[0].start
            yield Statement(script, words, line, dialect, batch)


def _misquoted(run: Words, script: str) -> bool:
    """A quote that was never closed pairs up with the next one, and hides all between them."""
    return any(
        word.kind == "stray" or (_spans_statements(word) and script[word.end :][:1].isalnum())
        for word in run
    )


def _spans_statements(word: Word) -> bool:
    return word.kind == "string" and word.text[0] in "'\"" and bool(_BOUNDARY.search(word.text))


def _runs(script: str, dialect: str, *, wary: bool) -> Iterator[list[Word]]:
    """The words between separators, and an empty run at the end of each batch.

    When `wary`, no string may run on into the next statement.
    """
    text = script + "\n"
    run: list[Word] = []
    words = lex(text, dialect)
    delimiter = ";"
    while word := next(words, None):
        resume = client = None
        if shell := _shell_line(text, word, run):
            yield from filter(None, [run])
            resume = shell.end()
            run = [Word("shell", shell[1], word.start, resume, SHELL)]
        elif word.key == "\\" and (gexec := _GEXEC.match(text, word.start)):
            run += [Word("symbol", gexec[0], *gexec.span(), GEXEC)] if run else []
            resume = gexec.end()
        elif word.key == "\\" and (send := _SEND.match(text, word.start)):
            resume = send.end()
        elif not run and (line := _CONNECT_LINE.match(text, word.start)):
            run, resume = [Word("symbol", line[1], *line.span(1), CONNECT)], line.end()
            if (database := _TO_A_DATABASE.match(text, word.start)) and _has_two_databases(text):
                run.append(Word("name", database[1], *database.span(1), ""))
        elif client := _client_line(text, word):
            delimiter = client.groupdict().get("delimiter") or delimiter
            resume = word.end if word.key == "/" else client.end()
        elif word.key == "\\" and not run:  # psql's \copy ends with its line
            resume = text.index("\n", word.start)
            run.extend(lex(text[:resume], dialect, word.start))
        elif dialect == "oracle" and not run and (own := _SQLPLUS_LINE.match(text, word.start)):
            resume = word.start + len(re.split(r"[;\n]", text[word.start : word.start + 2500])[0])
            run.extend(lex(text[:resume], dialect, word.start) if own["runs"] else ())
        elif word.key == ";":
            if at(run, 0).key == "COPY" and _reads_stdin(run):
                data = _END_OF_DATA.search(text, word.end)
                resume = data.end() if data else None
        elif word.kind == "stray" or (wary and _spans_statements(word)):
            boundary = _BOUNDARY.search(text, word.start)
            resume = boundary.start() if boundary else len(text)
            run.append(Word("stray", word.text[0], word.start, resume, ""))
        elif delimiter != ";" and (cut := _delimiter_at(text, word, delimiter)) >= 0:
            run.extend(lex(text[:cut], dialect, word.start))
            resume = cut + len(delimiter)
        else:
            run.append(word)
            continue
        if run:
            yield run
            run = []
        if client and word.key in ("GO", "/"):
            yield []
        if resume is not None:
            words = lex(text, dialect, resume)
    if run:
        yield run


@lru_cache(maxsize=1)
def _has_two_databases(text: str) -> bool:
    """Only then do its tables need their database's name."""
    return len(set(_TO_A_DATABASE.findall(text))) > 1


def _shell_line(text: str, word: Word, run: Words) -> re.Match[str] | None:
    may_be_sql = run and word.key != "\\"
    if may_be_sql or word.key not in ("\\", "!", ":", ".", "HOST", "SYSTEM"):
        return None
    return _SHELL_LINE.match(text, word.start)


def _client_line(text: str, word: Word) -> re.Match[str] | None:
    if word.key not in ("GO", "DELIMITER", "\\", "/", "PROMPT", "REM", "SOURCE", "SPOOL", ":", "."):
        return None
    if text[text.rfind("\n", 0, word.start) + 1 : word.start].strip():
        return None
    if word.key == "/":
        return _SLASH_LINE.match(text, word.start)
    is_column = word.key in ("PROMPT", "REM", "SPOOL") and text[word.start - 1] in " \t"
    return None if is_column else _CLIENT_LINE.match(text, word.start)


def _reads_stdin(run: Words) -> bool:
    return any((one.key, other.key) == ("FROM", "STDIN") for one, other in pairwise(run))


def _delimiter_at(text: str, word: Word, delimiter: str) -> int:
    """`$$` can be glued to the name before it, and `//` is lexed as two symbols."""
    if word.kind == "string":
        return -1
    return text.find(delimiter, word.start, word.end + len(delimiter) - 1)


def _piped(words: Words) -> Iterator[Words]:
    """Snowflake chains statements with `->>`."""
    start = 0
    for index, word in enumerate(words):
        if word.key == "->>" and at(words, index + 1).key in VERBS:
            yield words[start:index]
            start = index + 1
    yield words[start:]


def _pieces(words: Words, dialect: str) -> Iterator[Words]:
    while words:
        if label := _end_of_label(words):
            words = words[label:]
            continue
        if is_routine(words):
            end = _end_of_header(words, dialect)
        elif timing_point(words):
            end = find(words, ("IS",)) + 1
        elif dialect == "tsql":
            end = _end_without_semicolon(words)
        else:
            end = _forgotten_semicolon(words[: _end_of_control(words)])
        yield words[:end]
        words = words[end:]


def _end_of_label(words: Words) -> int:
    """`<<name>>`, or `name:`."""
    if starts(words, "<", "<") and starts(words[3:], ">", ">"):
        return 5
    is_label = words[0].kind == "name" and at(words, 1).key == ":"
    return 2 if is_label and words[0].end == words[1].start else 0


def is_routine(words: Words) -> bool:
    if words[0].key in ("PROCEDURE", "FUNCTION"):  # a member of a package
        return at(words, 1).kind == "name"
    if words[0].key not in ("CREATE", "ALTER", "REPLACE"):
        return False
    for index, word in enumerate(words[:12]):
        if word.key in ("TABLE", "VIEW", "SCHEMA", "INDEX", "AS", "ON", "INTO", "SESSION"):
            return word.key == "TABLE" and at(words, index + 1).key == "FUNCTION"
        if word.key == "RULE":
            return starts(words[index + 2 :], "AS", "ON")
        if word.key in ROUTINES and at(words, index + 1).key != "TABLE":
            return True
    return False


def timing_point(words: Words) -> int:
    """If a section of Oracle's compound trigger starts here: when it runs, counting from 1."""
    if words[0].key not in ("AFTER", "BEFORE", "INSTEAD"):
        return 0
    opening = " ".join(word.key for word in words[: find(words, ("IS",))])
    return _TIMING_POINTS.index(opening) + 1 if opening in _TIMING_POINTS else 0


def is_upkeep(words: Words) -> bool:
    """Its first word alone could start another statement, or name a procedure."""
    return bool(_UPKEEP.match(" ".join(word.key for word in words[:4])))


def _end_of_header(words: Words, dialect: str) -> int:
    """A quoted body, or a function's one query, stays with its header. Any other follows it."""
    is_function = any(word.key in ("FUNCTION", "MACRO") for word in words[:6])
    is_trigger = any(word.key == "TRIGGER" for word in words[:6])
    for index in range(2, len(words)):
        key, before, following = words[index].key, words[index - 1].key, at(words, index + 1)
        if is_function and key == "RETURN" and dialect != "oracle" and before in ("AS", "TABLE"):
            break
        if (before, key) == ("COMPOUND", "TRIGGER"):
            return index + 1
        if dialect == "oracle" and key in ("IS", "AS") and not is_trigger:
            return len(words) if following.key in ("LANGUAGE", "EXTERNAL") else index + 1
        if dialect == "tsql" and key == "AS" and before not in ("EXECUTE", "EXEC"):
            if before[:1] == "@" or (is_function and following.key == "RETURN"):
                continue
            return len(words) if following.key == "EXTERNAL" else index + 1
        if key in ("SELECT", "WITH") and before in ("AS", "RETURN", "TABLE") and is_function:
            break
        is_option = key in ("EXEC", "EXECUTE") and following.key in ("AS", "FUNCTION", "PROCEDURE")
        is_option |= key in ("SET", "WITH", "FOR", "IF", "COPY") and before not in (
            "AS",
            "DO",
            "ROW",
        )
        is_event = key in DML and before in _EVENT_WORDS
        is_verb = key in _BLOCK_VERBS or (key == "REPLACE" and following.kind == "name")
        if is_verb and not is_option and not is_event and before != "OR" and index > 2:
            return index
    return len(words)


def _end_of_control(words: Words) -> int:
    """`IF a THEN INSERT ...` is two pieces."""
    verb = words[0].key
    is_transaction = verb == "BEGIN" and at(words, 1).key in _TRANSACTION
    if verb not in _CONTROL or verb == "END" or (is_transaction and at(words, 2).key != ":="):
        return len(words)
    if starts(words, "BEGIN", "ATOMIC"):
        return 2
    if verb in ("BEGIN", "ELSE", "LOOP", "REPEAT", "EXCEPTION"):
        return 1
    if verb == "DECLARE" and (len(words) > 1 and is_routine(words[1:])):
        return 1
    ends = ("LOOP", "DO") if verb in ("FOR", "FOREACH", "WHILE") else ("THEN",)
    open_cases = 0
    for index in range(1, len(words)):
        key = words[index].key
        open_cases += (key == "CASE") - (key == "END")
        if key in ends and not open_cases and verb != "DECLARE":
            return index + 1
        if key == "BEGIN" or (verb == "FORALL" and key in (*DML, "EXECUTE")):
            return index
    return len(words)


def _forgotten_semicolon(words: Words) -> int:
    """Words that can only start a statement must not pass for options of the one before."""
    verb = words[0].key
    start = find(words, _OWN_VERBS_BEFORE[verb]) if verb in _OWN_VERBS_BEFORE else 1
    for index in range(start + 1, len(words) - 1):
        before, *pair = (word.key for word in words[index - 1 : index + 2])
        if tuple(pair) in _OPENINGS and before not in ("AS", "OR"):
            return index
    return len(words)


def _end_without_semicolon(words: Words) -> int:
    """T-SQL needs no separator: a statement ends at a verb that cannot belong to it."""
    verb = words[0].key
    awaited = _awaited("" if is_upkeep(words) else verb)
    open_cases = 0
    for index in range(1, len(words)):
        key = words[index].key
        if verb in ("END", "BEGIN") and _end_of_label(words[index : index + 2]):
            return index
        if key == "CASE" or (open_cases and key in ("END", "ELSE")):
            open_cases += {"CASE": 1, "END": -1, "ELSE": 0}[key]
        elif key in awaited:
            verb = key if verb == "WITH" else verb
            awaited = _awaited(key)
        elif key in _TSQL_VERBS and not _belongs(words, index, verb):
            return index
    return len(words)


def _awaited(verb: str) -> frozenset[str]:
    return {
        "WITH": DML,
        "INSERT": frozenset({"SELECT", "VALUES", "EXEC", "EXECUTE"}),
        "UPDATE": frozenset({"SET"}),
    }.get(verb, frozenset())


def _belongs(words: Words, index: int, verb: str) -> bool:
    key, before, following = words[index].key, words[index - 1].key, at(words, index + 1).key
    if key == "WITH":
        rest = [word.key for word in words[index + 2 : index + 5]]
        return before == "AS" or (rest[:2] != ["AS", "("] and rest != ["(", "AS", "("])
    if key == "IF":
        return verb == "DROP" and following == "EXISTS" and at(words, index + 2).kind == "name"
    if key == "UPDATE" and following == "(":  # a trigger's test for a changed column
        return True
    if key == "FETCH":
        return before in ("ROW", "ROWS")
    if verb == "ALTER" and key in ("ALTER", "DROP", "SET", "IF"):
        is_part = key != "IF" and following in ("(", "MEMBER", "FILE", "FILTER", "BLOCK", "PERIOD")
        return index <= 3 or is_part or before in ("COLUMN", "CONSTRAINT") or following == "NULL"
    if key == "SET":
        return before in ("UPDATE", "DELETE")
    if verb in ("GRANT", "DENY", "REVOKE") and find(words[:index], ("TO", "FROM")) == index:
        return True
    return before in _LEADS_ON or (before == "ON" and verb in ("ALTER", "CREATE"))
