"""Nests a script's statements into routines, blocks, branches and loops.

It never fails: a block that is not closed runs to the end of its batch, and an END that closes
nothing is passed over.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dyetrace.model.facts import fingerprint

from .routines import RoutineHeader, read_header
from .split import VERBS, is_routine, split, timing_point
from .words import Statement, Unreadable, Words, at, starts

_HAS_DECLARE_SECTION = {"oracle", "postgres", "redshift", "snowflake"}
_NO_BLOCK_AFTER_BEGIN = {"TRAN", "TRANSACTION", "DISTRIBUTED", "WORK", "ISOLATION", "READ", "NAME"}
_NO_BLOCK_AFTER_BEGIN |= {"DIALOG", "CONVERSATION"}
_DECLARE_NOTHING = VERBS | {"\\", "DO", "FETCH", "UNLOAD"}
_NEXT_ARM = {"ELSE", "ELSEIF", "ELSIF", "WHEN"}
_CLOSERS = _NEXT_ARM | {"END", "EXCEPTION", "UNTIL"}
_FLAG = re.compile(r"(?i)set\s+@?\w+\s*:?=\s*(?:\d+|true)")
_STRING_OR_COMMENT = re.compile(r"""('[^'\n]*'|"[^"\n]*")|--[^\n]*|/\*[^!].*?\*/""", re.DOTALL)
"""Comments are dropped even from a routine's body, which is one string to the lexer."""
_MAX_NESTING = 100
"""Past it, what is inside a block is read as if it followed the block's first line."""


class Declaration(NamedTuple):
    """One entry of a DECLARE section, which has no keyword of its own."""

    statement: Statement


class Block(NamedTuple):
    body: list["Node"]
    handlers: list["Node"]
    """What runs if the body fails at any point."""


class Branches(NamedTuple):
    conditions: list[Statement]
    arms: list[list["Node"]]
    """One of them runs. Without an ELSE, the last is empty."""


class Loop(NamedTuple):
    header: Statement
    body: list["Node"]


@dataclass(eq=False)
class Routine:
    statement: Statement
    header: RoutineHeader
    body: list["Node"] = field(default_factory=list)


Node = Statement | Declaration | Block | Branches | Loop | Routine


def read_blocks(script: str, dialect: str, line: int = 1) -> list[Node]:
    return _Nesting(list(split(script, dialect, line))).everything()


def statements_in(nodes: Sequence[Node]) -> Iterator[Statement]:
    for node in nodes:
        match node:
            case Statement():
                yield node
            case Declaration(statement):
                yield statement
            case Block(body, handlers):
                yield from statements_in([*body, *handlers])
            case Branches(conditions, arms):
                yield from statements_in([*conditions, *(one for arm in arms for one in arm)])
            case Loop(header, body):
                yield from statements_in([header, *body])
            case Routine():
                yield from statements_in([node.statement, *node.body])


def fingerprint_of(node: Node) -> str:
    texts = (one.text(one.words) for one in statements_in([node]))
    return fingerprint(*(_STRING_OR_COMMENT.sub(r"\1", text).lower() for text in texts))


def _opens_block(statement: Statement) -> bool:
    """A BEGIN that is followed by its semicolon only starts a transaction."""
    first = statement.words[0]
    if first.key != "BEGIN" or at(statement.words, 1).key in _NO_BLOCK_AFTER_BEGIN:
        return False
    is_ended = statement.script[first.end : first.end + 80].lstrip().startswith(";")
    return statement.dialect == "tsql" or not is_ended


def _is_handler(statement: Statement) -> bool:
    return starts(statement.words, "DECLARE") and at(statement.words, 2).key == "HANDLER"


def _end_of_conditions(handler: Words) -> int:
    """Where the statement starts that follows `HANDLER FOR NOT FOUND, SQLSTATE '23000'`."""
    for end in range(5, len(handler)):
        goes_on = handler[end - 1].key in (",", "NOT", "SQLSTATE", "VALUE")
        if not goes_on and handler[end].key != ",":
            return end
    return len(handler)


def _guarded(body: list[Node], handlers: list[list[Node]]) -> Block:
    return Block(body, [Branches([], [*handlers, []])] if handlers else [])


class _Nesting:
    def __init__(self, statements: list[Statement]) -> None:
        self._pending = statements[::-1]
        self._batch = 0
        self._depth = 0

    def everything(self) -> list[Node]:
        nodes: list[Node] = []
        while self._pending:
            self._batch = self._pending[-1].batch
            nodes += self._next()
        return nodes

    def _verb(self) -> str:
        """Of the next statement. Empty at the end of the batch."""
        is_left = self._pending and self._pending[-1].batch == self._batch
        return self._pending[-1].words[0].key if is_left else ""

    def _take(self, *verbs: str) -> Statement | None:
        return self._pending.pop() if self._verb() in verbs else None

    def _while(self, goes_on: Callable[[], bool]) -> list[Node]:
        nodes: list[Node] = []
        while self._verb() and goes_on():
            nodes += self._next()
        return nodes

    def _sequence(self) -> list[Node]:
        return self._while(lambda: self._verb() not in _CLOSERS)

    def _next(self) -> list[Node]:
        statement = self._pending.pop()
        if self._depth >= _MAX_NESTING:
            return [statement]
        self._depth += 1
        nodes = self._nested(statement)
        self._depth -= 1
        return nodes

    def _nested(self, statement: Statement) -> list[Node]:
        verb = statement.words[0].key
        if is_routine(statement.words):
            return [self._routine(statement)]
        if _opens_block(statement):
            return [self._block()]
        if _is_handler(statement):
            return [self._handled(statement)]
        if verb == "DECLARE" and statement.dialect in _HAS_DECLARE_SECTION:
            return [statement, *self._declarations()]
        if statement.dialect == "tsql" and verb in ("IF", "WHILE"):
            return [self._tsql_control(statement)]
        if verb in ("IF", "CASE") and statement.words[-1].key == "THEN":
            return [self._branches(statement)]
        if verb == "REPEAT" or statement.words[-1].key in ("LOOP", "DO"):
            return [self._loop(statement)] if verb not in _CLOSERS else [statement]
        return [statement]

    def _block(self) -> Block:
        body, handlers = self._sequence(), []
        while self._take("EXCEPTION", *_NEXT_ARM):
            handlers.append(self._sequence())
        end = self._take("END")
        if end and starts(end.words, "END", "TRY") and self._take("BEGIN"):
            handlers.append(self._block().body)
        return _guarded(body, handlers)

    def _handled(self, handler: Statement) -> Node:
        """MySQL declares a handler first, and it guards the rest of its block.

        After one that continues, the rest may use what it has set, as a loop's next turn does.
        """
        words = handler.words
        if (start := _end_of_conditions(words)) < len(words):
            self._pending.append(handler._replace(words=words[start:]))
        action = self._one()
        block = _guarded(self._sequence(), [action])
        sets_flags = all(_FLAG.fullmatch(one.text(one.words)) for one in statements_in(action))
        if words[1].key != "CONTINUE" or sets_flags:
            return block
        return Loop(handler._replace(words=words[:start]), [block])

    def _branches(self, first: Statement) -> Branches:
        conditions, arms = [first], [self._sequence()]
        while condition := self._take(*_NEXT_ARM):
            conditions.append(condition)
            arms.append(self._sequence())
        self._take("END")
        return Branches(conditions, arms if conditions[-1].words[0].key == "ELSE" else [*arms, []])

    def _loop(self, header: Statement) -> Loop:
        body = self._sequence()
        self._take("END", "UNTIL")
        return Loop(header, body)

    def _tsql_control(self, header: Statement) -> Node:
        body = self._one()
        if header.words[0].key == "WHILE":
            return Loop(header, body)
        return Branches([header], [body, self._one() if self._take("ELSE") else []])

    def _one(self) -> list[Node]:
        return self._next() if self._verb() and self._verb() not in _CLOSERS else []

    def _declarations(self) -> list[Node]:
        """Up to a BEGIN. If a statement comes first, or none follows, there is no section."""
        for later in reversed(self._pending):
            if _opens_block(later) or later.words[0].key in ("PROCEDURE", "FUNCTION", "END"):
                break
            if later.words[0].key in _DECLARE_NOTHING:
                return []
        else:
            return []
        nodes: list[Node] = []
        while self._verb() not in ("", "BEGIN", "END", "CREATE") and not self._timing_point():
            is_member = is_routine(self._pending[-1].words)
            nodes += self._next() if is_member else [Declaration(self._pending.pop())]
        return nodes

    def _routine(self, statement: Statement) -> Node:
        try:
            routine = Routine(statement, read_header(statement))
        except Unreadable:
            return statement
        if routine.header.code or not self._verb():
            return routine
        between = statement.script[statement.words[-1].end : self._pending[-1].words[0].start]
        if statement.dialect == "tsql" and statement.words[-1].key == "AS":
            routine.body = self._tsql_body()
        elif ";" not in "".join(line.partition("--")[0] for line in between.splitlines()):
            routine.body = self._body(statement)
        return routine

    def _tsql_body(self) -> list[Node]:
        """It runs to the end of the batch. With no GO, it is taken to end with its block."""
        body = self._one()
        has_go = bool(self._pending) and self._pending[0].batch > self._batch
        if not has_go and body and isinstance(body[0], Block) and not body[0].handlers:
            return body
        return body + self._while(lambda: not is_routine(self._pending[-1].words))

    def _body(self, header: Statement) -> list[Node]:
        if self._verb() == "DECLARE":
            return [*self._next(), *self._one()]
        if starts(header.words[-2:], "COMPOUND", "TRIGGER"):
            return self._sections()
        if header.dialect == "oracle" and header.words[-1].key in ("IS", "AS"):
            declared = self._declarations()
            return declared if self._take("END") else [*declared, *self._one()]
        return self._one()

    def _sections(self) -> list[Node]:
        """A compound trigger's declarations, and then its sections in the order that they run."""
        sections = {0: self._declarations()}
        while point := self._timing_point():
            self._pending.pop()
            sections.setdefault(point, []).extend([*self._declarations(), *self._one()])
        self._take("END")
        return [node for point in sorted(sections) for node in sections[point]]

    def _timing_point(self) -> int:
        return timing_point(self._pending[-1].words) if self._verb() else 0
