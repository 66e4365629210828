"""Walks blocks, branches and loops, and keeps what each variable may hold on every way through."""

import re
from collections.abc import Sequence

from ...parse.blocks import Block, Branches, Declaration, Loop, Node, Routine, statements_in
from ...parse.placeholders import placeholder
from ...parse.words import Statement, at, starts
from ..actions import VERSION
from ..statements import grants
from . import errors, forms, steps
from .choices import Choice
from .frames import Frame
from .library import Definition
from .texts import bounded
from .variables import Held, keys_in


def run(frame: Frame, nodes: Sequence[Node]) -> None:
    for node in nodes:
        match node:
            case Statement():
                steps.run(frame, node, steps.statement)
            case Declaration(statement):
                steps.run(frame, statement, steps.declare)
            case Routine():
                definition = Definition(node, frame.file, frame.search_path)
                frame.program.library.define(definition)
                frame.program.library.definitions[node].search_path = frame.search_path
                for change in grants.changes(node.statement):  # a function may be a column's mask
                    frame.emit(change)
            case _:
                outside = frame.in_block, frame.is_conditional
                frame.in_block = True
                _compound(frame, node)
                frame.in_block, frame.is_conditional = outside


def _compound(frame: Frame, node: Block | Branches | Loop) -> None:
    variables = frame.variables
    start, before = len(variables.history), dict(variables.values)
    if isinstance(node, Block):
        run(frame, node.body)
        if node.handlers:  # the body may have stopped anywhere
            variables.widen([*before.items(), *variables.history[start:]])
            run(frame, node.handlers)
            errors.note_kept_message(frame, node)
        return
    frame.is_conditional = True
    if isinstance(node, Loop):
        _loop(frame, node.body, node.header)
        return
    for condition in node.conditions:
        steps.run(frame, condition, steps.condition)
    outcomes, tested = [], dict(variables.values)
    choice = Choice(frame, node.conditions, tested)
    for arm in node.arms:
        variables.values = dict(tested)
        run(frame, arm)
        outcomes.append(variables.values)
    variables.join(outcomes)
    choice.note()


def run_body(frame: Frame, nodes: Sequence[Node]) -> None:
    run(frame, nodes)
    repeat(frame, nodes)


def repeat(frame: Frame, nodes: Sequence[Node]) -> None:
    """Walk code that has run once again, as a loop, if a GOTO in it leads backwards."""
    if any(map(_jumps_back, statements_in(nodes))):
        outside = frame.in_block, frame.is_conditional
        frame.in_block = frame.is_conditional = frame.variables.jumps = True
        _loop(frame, nodes)
        frame.in_block, frame.is_conditional = outside


def _jumps_back(statement: Statement) -> bool:
    if not starts(statement.words, "GOTO"):
        return False
    label, before = re.escape(at(statement.words, 1).text), statement.words[0].start
    return bool(re.search(rf"(?i)\b{label}(?::|\s*>>)", statement.script[:before]))


def _loop(frame: Frame, body: Sequence[Node], header: Statement | None = None) -> None:
    """The body is walked once. Each variable enters it as a version that later turns add to."""
    variables, statements = frame.variables, list(statements_in(body))
    rewritten = {key for one in statements for key in forms.rewritten(one)}
    passed = (one for one in statements if one.words[0].key not in ("INSERT", "DECLARE", "PRINT"))
    named = {key for one in passed for key in keys_in(one.words)}
    carried = {}
    for key in sorted(rewritten | (named & variables.values.keys())):
        held = frame.get(key) or Held()
        if key in variables.tables:
            continue
        entering = frame.assign(None, (), held.versions, variables.types.get(key))
        carried[key] = frame.version_of(entering)
        later = placeholder(key, carried[key].removeprefix(VERSION))
        texts = (*held.texts, later) if held.texts and key in rewritten else held.texts
        variables.values[key] = entering._replace(texts=bounded(texts))
    start, before = len(variables.history), dict(variables.values)
    if header:
        is_for = starts(header.words, "FOR") or starts(header.words, "FOREACH")
        steps.run(frame, header, steps.iterate if is_for else steps.condition)
    run(frame, body)
    for key, held in variables.history[start:]:
        if key in carried:
            frame.gather(carried[key], held)
    variables.widen([*before.items(), *variables.history[start:]])
