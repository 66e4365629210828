"""Chooses how to read a statement by its first words."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from dyetrace.model.kinds import Reason

from ...parse.split import DML, is_upkeep
from ...parse.words import Statement, Unreadable, Words, after, at, find, starts, until, value, walk
from ..actions import Action, Select, Untraced
from . import alter, clauses, ddl, engines, queries, session, tags, transfers

READERS: dict[str, Callable[[Statement], Iterator[Action]]] = {
    "ALTER": alter.alter,
    "ADD": tags.classified,
    "APPLY": ddl.apply_changes,
    "BULK": transfers.load,
    "CACHE": ddl.create,
    "COMMENT": ddl.comment,
    "COPY": transfers.copy,
    "CREATE": ddl.create,
    "DROP": ddl.drop,
    "EXCHANGE": alter.exchange,
    "FLASHBACK": ddl.restore,
    "GRANT": engines.shared,
    "EXPORT": transfers.export_data,
    "IMPORT": engines.imported,
    "LOAD": transfers.load,
    "REFRESH": ddl.refresh,
    "RENAME": alter.rename,
    "RESTORE": ddl.restore,
    "SECURITY": tags.security_label,
    "TRUNCATE": ddl.truncate,
    "UNDROP": ddl.undrop,
    "UNLOAD": transfers.unload,
    "USE": ddl.use,
    "VACUUM": engines.vacuumed,
    "\\": transfers.copy,
}
QUERIES = DML | {"WITH", "FROM", "REPLACE", "(", "PIVOT", "UNPIVOT"}
MOVE_NO_DATA = frozenset(
    """ABORT ANALYZE ASSERT ATTACH BEGIN BREAK CASE CHECKPOINT CLOSE CLUSTER COMMIT CONTINUE CURSOR
    DBCC DEALLOCATE DECLARE DENY DESC DESCRIBE DETACH DISCARD ELSE ELSEIF ELSIF END EXCEPTION EXIT
    EXPLAIN FETCH FLUSH FOR FORALL FOREACH GET GRANT IF INSTALL LEAVE LET LIST LOCK LOOP LS MSCK
    NULL OPEN OPTIMIZE PERFORM PRAGMA PRINT PUT RAISE RAISERROR REINDEX RELEASE REMOVE
    REPEAT RESET RETURN REVOKE ROLLBACK SAVEPOINT SET SHOW START THROW UNCACHE UNLOCK UNSET UNTIL
    VALUES WHEN WHILE GOTO WAITFOR RECONFIGURE ITERATE SIGNAL RESIGNAL
    SAVE REVERT MOVE NOTIFY LISTEN ENABLE DISABLE KILL REASSIGN WHENEVER""".split()  # noqa: SIM905
)
ONLY_NAME_TABLES = {"COMMENT", "DENY", "DESC", "DESCRIBE", "EXPLAIN", "GRANT", "REVOKE", "SHOW"}
_DROP_TAGS = (("DROP", "TAG"), ("DROP", "SENSITIVITY"), ("CREATE", "OR", "REPLACE", "TAG"))
_OFF = {"FALSE", "OFF", "0"}
_MORE_THAN_CONSTANTS = {
    "SELECT",
    "UPDATE",
    "OVERRIDING",
    "OVERWRITE",
    "OUTPUT",
    "RETURNING",
    "FROM",
}


def analyzed(words: Words) -> Words:
    """EXPLAIN ANALYZE runs the statement that it explains."""
    start = find(words, DML | {"CREATE", "EXECUTE", "WITH"})
    options = [*(value(word).upper() for word in walk(words[:start])), ""]
    runs = any(one in ("ANALYZE", "ANALYSE") and to not in _OFF for one, to in pairwise(options))
    only_reads = at(words, start).key == "SELECT" and not after(words, "INTO")
    return words[start:] if runs and not only_reads else ()


def actions(statement: Statement) -> Iterator[Action]:
    """Of a statement that sets no variable and runs no other code."""
    words = statement.words
    verb = words[0].key
    if is_upkeep(words):
        return
    if any(starts(words, *opening) for opening in _DROP_TAGS):
        yield from tags.dropped(statement)
    elif changed := list(session.changes(words)):
        yield from changed
    elif verb == "REPLACE" and at(words, 1).key == "VIEW":
        yield from ddl.create(statement)
    elif verb in ("BACKUP", "RESTORE") and at(words, 1).key in ("DATABASE", "LOG"):
        yield Untraced(Reason.OPAQUE_CODE, "a backup copies a whole database", reads_anything=True)
    elif verb in QUERIES:
        yield from _query(statement)
    elif verb in READERS:
        yield from READERS[verb](statement)
    elif verb in ("SET", "UNSET") and starts(words[1:], "TAG", "ON"):
        yield from tags.set_on(statement)
    elif verb == "SET":
        yield from ddl.subqueries(statement, words)
    elif verb == "DBCC" and at(words, 1).key in ("CLONEDATABASE", "SHOW_STATISTICS", "PAGE"):
        raise Unreadable("it hands on statistics or pages, which hold values of the tables")
    elif verb == "PRAGMA" and at(words, 1).key in ("COPY_DATABASE", "CREATE_FTS_INDEX"):
        raise Unreadable("it makes tables out of others")
    elif verb not in MOVE_NO_DATA:
        raise Unreadable("it is a kind of statement that is not known")


def _query(statement: Statement) -> Iterator[Action]:
    words = statement.words
    into = find(words, ("INTO",))
    if at(words, into + 1).key in ("OUTFILE", "DUMPFILE"):
        rest = words[find(words, ("FROM",), into) :]
        sql = f"{statement.text(words[:into])} {statement.text(rest)}"
        path = transfers.location(value(at(words, into + 2)))
        yield Select(queries.parse(sql, statement.dialect), path)
    elif statement.dialect == "oracle" and (record := after(words, "SET", "ROW", "=")):
        table, _ = statement.name(words[1:])  # it takes the record's fields by position
        sql = f"INSERT INTO {table} VALUES {statement.text(until(record, 'WHERE', 'RETURNING'))}"
        yield from clauses.changes(statement.restated(sql))
    else:
        for action in clauses.changes(statement):
            yield action
            if isinstance(action, Select):
                yield from engines.moved_partitions(action.query)


def sets_option(words: Words) -> bool:
    """This SET is about the session or a tag, and not a variable."""
    return bool(list(session.changes(words))) or starts(words[1:], "TAG", "ON")


def inserts_constants(words: Words) -> bool:
    """Rows of data are most of a dump, and hold no lineage: they need not be parsed."""
    if words[0].key not in ("INSERT", "REPLACE") or find(words, ("VALUES", "VALUE")) == len(words):
        return False
    return not any(word.key in _MORE_THAN_CONSTANTS for word in walk(words))


def is_sql(words: Words) -> bool:
    verb = words[0].key
    return (
        verb in READERS
        or verb in QUERIES
        or verb in MOVE_NO_DATA
        or is_upkeep(words)
        or verb in ("BACKUP", "CALL", "EXEC", "EXECUTE", "DO", "PREPARE")
    )
