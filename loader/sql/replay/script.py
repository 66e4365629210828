"""Turns the texts of scripts into operations."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dyetrace.model.facts import fingerprint
from dyetrace.model.kinds import Reason

from ..parse import notebooks, placeholders, templates
from ..parse.blocks import Block, Loop, Node, Routine, fingerprint_of, read_blocks, statements_in
from ..parse.split import SHELL
from ..parse.words import Statement
from . import quotes
from .actions import Operation, ParsedScript, SetTag, Untraced
from .past import optional_lines, rolled_back, until_rollback, way_back
from .procedures import calls, control
from .procedures.frames import Frame, Program
from .procedures.library import Definition, SourceFile
from .procedures.variables import stored_in
from .rebuilds import if_it_runs
from .statements import opaque
from .statements.verbs import is_sql

_JUMPS = {"EXIT", "GOTO", "QUIT", "RETURN"}
_WRITES_A_FRAME = re.compile(
    r"(?i)\.(?:write(?:stream|to)?|to_sql|insertinto)\b|\bspark\.sql\(\s*(?:f['\"]|\w+\s*[),.%+])"
)
_A_QUERY = re.compile(r"(?im)^[ \t]*(?:sel|select|insert[ \t]+into)\s[^;]{0,5000}?\bfrom\s")
"""After lines for a client that is not known."""


class SplitScript(NamedTuple):
    """A script that is cut into statements, none of which is parsed yet."""

    file: SourceFile
    dialect: str
    renderings: list[list[Node | Operation]]
    """One for each way through a template's branches. Plain SQL has one."""
    optional: Sequence[range] = ()
    """The lines that may never run."""
    way_back: Sequence[range] = ()
    """Those that are taken not to have run, though any copy that they make counts."""

    @property
    def statements(self) -> list[Statement]:
        nodes = [node for node in self.renderings[0] if not isinstance(node, Operation)]
        return list(statements_in(nodes))

    @property
    def is_sql(self) -> bool:
        if not self.statements or any(isinstance(node, Block) for node in self.renderings[0]):
            return True
        return any(
            is_sql(one.words) or one.words[0].key == SHELL or _A_QUERY.search(one.text(one.words))
            for one in self.statements
        )


def split_script(
    place: str, text: str, dialect: str, *, guessed: bool, renders: bool = False
) -> SplitScript:
    """With a `guessed` dialect, a statement that does not parse in it is tried in the others."""
    file = SourceFile(place, guessed, quotes.are_ambiguous(text, dialect, guessed=guessed))
    text = re.sub(r"\r\n?", "\n", text)
    if "!Ups" in text:  # Play's evolutions have comments of their own
        text = re.sub(r"(?m)^#", "--", text)
    if not renders or not templates.is_template(text):
        return SplitScript(
            file,
            dialect,
            [list(_nodes(text, dialect))],
            optional_lines(text),
            way_back(place, text),
        )
    rendered = templates.render(text)
    texts = (*rendered.texts, text) if rendered.fault else rendered.texts
    renderings = [list(_nodes(one, dialect)) for one in texts]
    if rendered.fault and "{%" in text:
        found = Untraced(Reason.UNPARSED, f"the template was not rendered: {rendered.fault}")
        renderings[-1].append(Operation(found._replace(reads_anything=True), 0, dialect))
    return SplitScript(
        file, dialect, renderings, optional_lines(texts[0]), way_back(place, texts[0])
    )


def _nodes(text: str, dialect: str) -> Iterator[Node | Operation]:
    for cell in notebooks.cells(text):
        if cell.is_sql:
            yield from read_blocks(placeholders.filled(cell.code, dialect), dialect, cell.line)
            continue
        found = opaque.foreign(cell.code, dialect, "a cell is not written in SQL")
        code = fingerprint(cell.code)
        if found.sources or found.targets or _WRITES_A_FRAME.search(cell.code):
            yield Operation(found._replace(reads_anything=True), cell.line, dialect, code=code)
        elif found.possible:
            yield Operation(found._replace(if_known=True), cell.line, dialect, code=code)


def _untags(step: Operation) -> bool:
    return isinstance(step.action, SetTag) and step.action.removed


def _after_a_jump(nodes: Sequence[Node | Operation]) -> set[int]:
    """The positions of the statements that a RETURN, EXIT or GOTO in their batch may skip."""
    batches, skipped = set[int](), set[int]()
    for position, node in enumerate(nodes):
        if isinstance(node, Statement) and node.batch in batches:
            skipped.add(position)
        elif not isinstance(node, Operation | Routine | Loop):
            jumps = (one for one in statements_in([node]) if one.words[0].key in _JUMPS)
            batches.update(one.batch for one in jumps)
    return skipped


class ScriptReader:
    """Reads the scripts of one feed, which may call each other's routines."""

    def __init__(self, *, is_log: bool = False, logs_calls: bool = False) -> None:
        self._program = Program(control.run_body, is_log=is_log, logs_calls=logs_calls)
        self.library = self._program.library
        self.consulted = self._program.consulted

    def read_all(self, scripts: Sequence[SplitScript]) -> list[ParsedScript]:
        """And the routines that none of them calls."""
        for script in scripts:
            self._declare(script)
        return [*map(self.read, scripts), *self.uncalled()]

    def _declare(self, script: SplitScript) -> None:
        """Make a script's routines known to the scripts that are read before it."""
        for node in (node for nodes in script.renderings for node in nodes):
            if isinstance(node, Routine):
                self.library.define(Definition(node, script.file))
            elif isinstance(node, Statement):
                self.library.define_type(node)

    def read(self, script: SplitScript) -> ParsedScript:
        parsed = ParsedScript(script.file.place, script.dialect)
        for index, nodes in enumerate(script.renderings):
            frame = Frame(self._program, script.file, script.dialect, parsed.steps)
            frame.rendering = index
            frame.in_block = frame.is_conditional = index > 0  # it must not undo the first
            texts = (one.text(one.words[:6]) if isinstance(one, Statement) else "" for one in nodes)
            undone = rolled_back([("", text) for text in texts])
            undone |= _after_a_jump(nodes)
            for position, node in enumerate(nodes):
                start = len(parsed.steps)
                if isinstance(node, Operation):
                    parsed.steps.append(node._replace(place=parsed.place))
                else:
                    frame.code = "" if self._program.is_log else fingerprint_of(node)
                    frame.stored = frozenset() if isinstance(node, Statement) else stored_in([node])
                    control.run(frame, [node])
                line = node.line if isinstance(node, Statement) else -1
                is_way_back = any(line in lines for lines in script.way_back)
                is_optional = any(line in lines for lines in script.optional)
                if position in undone:
                    parsed.steps[start:] = map(until_rollback, parsed.steps[start:])
                if position in undone or is_optional or is_way_back:
                    steps = [s for s in parsed.steps[start:] if not (is_way_back and _untags(s))]
                    parsed.steps[start:] = [if_it_runs(s)._replace(in_block=True) for s in steps]
            control.repeat(frame, [n for n in nodes if not isinstance(n, Operation | Routine)])
        return parsed

    def uncalled(self, *, more_to_come: bool = False) -> Iterator[ParsedScript]:
        """A script for each routine that nothing has run: it may run at any time.

        With `more_to_come`, a trigger's function waits for its trigger.
        """
        while waiting := [
            one
            for one in self.library.entry_points()
            if not (more_to_come and calls.is_for_a_trigger(one))
        ]:
            for definition in (one for one in waiting if not one.runs):
                statement, file = definition.routine.statement, definition.file
                parsed = ParsedScript(file.place, statement.dialect, is_routine=True)
                frame = Frame(self._program, file, statement.dialect, parsed.steps)
                frame.line = statement.line
                calls.run_uncalled(frame, definition)
                parsed.steps[:] = map(if_it_runs, parsed.steps)
                yield parsed
