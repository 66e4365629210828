"""A LookML file as nested blocks, and how one block extends or refines another."""

import re
from dataclasses import dataclass, field

from lkml.lexer import Lexer
from lkml.parser import Parser
from lkml.tree import BlockNode, ContainerNode, ListNode, PairNode

from dyetrace.model.errors import InputError

from ...files import limits
from ...files.sources import File
from ...files.text import check_size

_REPEATED = ("include", "sql_step")
_EXTENDED = "${EXTENDED}"
"""Stands for the value that it replaces."""


@dataclass(eq=False)
class Lookml:
    """Such as `view: orders { ... }`. A whole file is a block too."""

    kind: str = ""
    name: str = ""
    values: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    blocks: list["Lookml"] = field(default_factory=list)

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    def each(self, *kinds: str) -> list["Lookml"]:
        return [block for block in self.blocks if block.kind in kinds]

    def one(self, kind: str) -> "Lookml | None":
        return next(iter(self.each(kind)), None)

    def overlaid(self, later: "Lookml") -> "Lookml":
        """Its values and lists replace these. Its inner blocks are laid over their namesakes."""
        blocks = list(self.blocks)
        places = {
            (block.kind, block.name): index
            for index, block in enumerate(blocks)
            if block.name or block.kind == "derived_table"
        }
        for block in later.blocks:
            if (index := places.get((block.kind, block.name))) is None:
                blocks.append(block)
            else:
                blocks[index] = blocks[index].overlaid(block)
        lists = self.lists | later.lists
        lists["extends"] = [*self.lists.get("extends", ()), *later.lists.get("extends", ())]
        values = self.values | {
            key: text.replace(_EXTENDED, self.values.get(key, _EXTENDED))
            for key, text in later.values.items()
        }
        return Lookml(self.kind, later.name.lstrip("+"), values, lists, blocks)


def parse(file: File) -> Lookml:
    check_size(len(file.data), limits.MAX_BI_TEXT_BYTES, file.place, "a LookML file")
    lexer = Lexer("\n".join([*file.text.splitlines(), ""]))
    try:
        return _block(Parser(lexer.scan()).parse().container, Lookml())
    except SyntaxError as error:
        line = re.search(r"line (\d+)", str(error))
        where = f"{file.place}, line {line[1]}" if line else file.place
        raise InputError(f"{where}: not valid LookML") from None
    except IndexError:
        raise InputError(f"{file.place}: a quote is never closed, or SQL lacks its ;;") from None
    except RecursionError:
        raise InputError(f"{file.place}: its blocks are nested too deeply") from None
    except KeyError as error:
        raise InputError(f"{file.place}: not valid LookML: {error.args[0]}") from None


def _block(container: ContainerNode | None, block: Lookml) -> Lookml:
    for item in container.items if container else ():
        key = item.type.value
        if isinstance(item, BlockNode):
            inner = Lookml(key, item.name.value if item.name else "")
            block.blocks.append(_block(item.container, inner))
        elif isinstance(item, ListNode):
            words = (one.type if isinstance(one, PairNode) else one for one in item.items)
            block.lists.setdefault(key, []).extend(word.value for word in words)
        elif key in _REPEATED:
            block.lists.setdefault(key, []).append(item.value.value)
        else:
            block.values[key] = item.value.value.strip()
    return block
