"""Statements that bring back what a table once held: rollbacks, restores and time travel."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from dyetrace.model import names
from dyetrace.model.facts import Break, ChangeType
from dyetrace.model.kinds import Reason

from ..parse.split import CONNECT_COMMANDS
from .actions import Operation, Pin, SetSearchPath, TimeTravel, Untraced
from .checks import untraced
from .state import Execution

_TRANSACTION = re.compile(
    r"""(?ix) \s* (?: (?P<opens> begin \s* (?:;|$) | (?:begin|start) \s+ (?:tran|work|isolation)
        | set \s+ (?:parseonly|noexec|showplan_\w+) \s+ on \b )
      | (?P<undoes> rollback|abort | set \s+ (?:parseonly|noexec|showplan_\w+) \s+ off )
        \b (?P<in_part> [^;]*\bto\b )?
      | commit\b | end \s* (?:;|$|tran|work) )"""
)
_NO_AUTOCOMMIT = re.compile(
    r"(?i)\s*(?:set|alter|\\set)\b.{0,20}?"
    r"(?:autocommit\s*=?\s*(?:0|off|false)|implicit_transactions\s+on)\b"
)
_NESTS = re.compile(r"(?i)\s*begin\s+tran")
_DELETE = re.compile(r"(?i)\s*delete\b")
_REMOVES = re.compile(r"(?i)\s*(?:delete|drop|truncate)\b")
_UNDO_FILE = re.compile(
    r"(?i)\.sql[._-](?:backup|bak|disabled?|ignored?|off|old|orig|skip|todo|txt|unused)$"
    r"|[._-](?:down|undo|rollback|revert)\.\w+$|(?:^|[\\/])U\d[\d._]*__[^\\/]*$"
    r"|(?:^|[\\/])(?:down|undo|rollbacks?|revert)(?:[\\/][^\\/]+|\.\w+)$"
    r"|(?:^|[\\/])(?!V\d)[^\\/]*(?:roll_?back|back_?out|tear_?down|uninstall)[^\\/]*$"
)
_WRITE = re.compile(r"(?i)\b(?:create\s+(?:\w+\s+){0,3}table|into)\s")
_CONNECT = re.compile(rf"(?im)^[ \t]*(?:{CONNECT_COMMANDS})[ \t]|(?:^|;)[ \t]*detach\s")
"""After it, a name that was written may be that of another table."""
_OPTIONAL = re.compile(
    r"""(?imsx) ^[ \t]* (?: \\if\b (?: .* ^[ \t]*\\endif | .* )
      | (?: \\q(?:uit)? | [^\n]* \bset\ noexec\ on ) \b .*
      | --[ \t]* (?: changeset\b [^\n]* \b(?:context\w*|labels|dbms|ignore): | precondition )
        .*? (?= ^[ \t]*--[ \t]*changeset\b | \Z ) )"""
)
_WAY_BACK = re.compile(
    r"""(?imsx) ^[ \t]* (?: (?:--|/\*|\#) [^\w\n]*+ (?: create\ above\ /\ drop\ below
        | (?:down|undo|revert|roll\ ?back|back\ ?out|tear\ ?down)
          (?:\ (?:script|section|migration|plan|steps))? ) [^\w\n]*$ .*
      | [-\#][-\#\ \t]* (?: \+(?:goose|migrate)\ down | migrate:down | //\ ?@undo | !downs ) .* )"""
)


def way_back(place: str, text: str) -> list[range]:
    """The lines that undo a migration, or are in a file that is set aside."""
    if _UNDO_FILE.search(place):
        return _lines(text, [(0, len(text))])
    return _lines(text, [found.span() for found in _WAY_BACK.finditer(text)])


def optional_lines(text: str) -> list[range]:
    """The lines that run only sometimes, or elsewhere, by a command to the client."""
    spans = [found.span() for found in _OPTIONAL.finditer(text)]
    if (write := _WRITE.search(text)) and (elsewhere := _CONNECT.search(text, write.end())):
        spans.append((elsewhere.start(), len(text)))
    return _lines(text, spans)


def _lines(text: str, spans: Iterable[tuple[int, int]]) -> list[range]:
    return [range(text.count("\n", 0, a) + 1, text.count("\n", 0, b) + 2) for a, b in spans]


def rolled_back(statements: Sequence[tuple[str, str]]) -> set[int]:
    """The positions of those that a ROLLBACK may take back. Each is a session and its SQL.

    A transaction that is never committed is rolled back too. Where autocommit is off, as it is in
    most drivers, one starts without a BEGIN, so a ROLLBACK takes back any DELETE before it.
    """
    undone: set[int] = set()
    transactions: dict[str, list[int]] = {}
    begun_earlier = _begun_earlier(statements)
    implicit: dict[str, list[int]] = defaultdict(list)
    manual: set[str] = set()
    nested: Counter[str] = Counter()  # in T-SQL, an inner COMMIT commits nothing
    for position, (session, sql) in enumerate(statements):
        if _NO_AUTOCOMMIT.match(sql):
            manual.add(session)
        elif not (found := _TRANSACTION.match(sql)):
            transactions.get(session, []).append(position)
            removes = _REMOVES if session in begun_earlier else _DELETE
            if session in manual or removes.match(sql):
                implicit[session].append(position)
        elif found["opens"]:
            nested[session] += session in transactions and bool(_NESTS.match(sql))
            transactions.setdefault(session, [])
        elif nested[session] and not found["undoes"]:
            nested[session] -= 1
        else:
            if found["undoes"]:
                undone.update(transactions.get(session, ()), implicit[session])
            if not found["in_part"]:
                transactions.pop(session, None)
                implicit.pop(session, None)
                nested.pop(session, None)
    return undone.union(*transactions.values())


def _begun_earlier(statements: Iterable[tuple[str, str]]) -> set[str]:
    """The sessions whose first sign of a transaction is its ROLLBACK."""
    first: dict[str, re.Match[str]] = {}
    for session, sql in statements:
        if (found := _TRANSACTION.match(sql)) and not found["in_part"]:
            first.setdefault(session, found)
    return {session for session, found in first.items() if found["undoes"]}


def until_rollback(step: Operation) -> Operation:
    """A step of a transaction that is taken back. In Postgres, so is its search path."""
    if isinstance(step.action, SetSearchPath) and step.dialect in ("postgres", "redshift"):
        return step._replace(action=step.action._replace(is_local=True))
    return step


def undrop(run: Execution, name: str) -> None:
    table = run.table(name)
    if table.renamed_to or not table.dropped:  # what comes back is not the last of that name
        travel(run, TimeTravel((name,), (name,)))
    run.catalog.changes.pop((table.ref, ChangeType.DROPPED), None)
    run.lifecycle.touch(table)
    table.is_restored = True


def undrop_container(run: Execution, name: str) -> None:
    members = run.catalog.inside(name, dropped=True)
    for member, _ in members:
        undrop(run, member.ref.asset)
    if not (members or run.state.reruns):
        detail = f"{names.label(name)} is restored, and what it held is not in this input"
        untraced(run, Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True))


def pin(run: Execution, action: Pin) -> None:
    table = run.table(action.table)
    table.is_pinned = table.has_files = True
    table.is_linked |= action.outlasts_all
    if run.session.at:
        run.catalog.changes[table.ref, ChangeType.LOCATED] = run.session.at
    elif action.outlasts_all:
        run.catalog.changes[table.ref, ChangeType.APPENDED] = None


def travel(run: Execution, action: TimeTravel) -> None:
    """The time that it asks for is not compared, so any earlier version may be read."""
    targets = [run.table(name) for name in action.targets]
    for table in map(run.table, action.sources):
        detail = f"{run.where}it reads what {names.label(table.ref.asset)} held earlier"
        earlier = [one for one in run.catalog.tables if one.successor and one.ref == table.ref]
        first = earlier[0] if earlier and table in targets else table
        is_remade = not run.session.at and (earlier or [table])[0].is_replaced
        if any(not new for _, new in table.renames):
            run.link_untraced([table], targets, Break("", "", "", Reason.OPAQUE_CODE, detail))
        elif is_remade or not first.fresh:
            why = f"{detail}, which is before this input starts"
            run.link_untraced([], targets, Break("", "", "", Reason.NO_COLUMN_LINEAGE, why))
            # Its lineage may have ended with its old rows.
            if is_remade or table in targets or not run.state.reruns:
                cause = why.removeprefix(run.where)
                untraced(run, Untraced(Reason.OPAQUE_CODE, cause, reads_anything=True))
        for old in earlier:
            run.catalog.changes.pop((table.ref, ChangeType.OVERWRITTEN), None)
            run.link_untraced([old], targets, Break("", "", "", Reason.OPAQUE_CODE, detail))
