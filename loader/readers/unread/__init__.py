"""The known tables that are named where nothing reads: in skipped files, programs and sheets.

It runs after all other readers, and keeps a name only if it is a table's, since any other may be
a person's.
"""

from ...context import Context, IfKnown
from ...files.programs import ProgramFile
from ...files.sheet import Sheet
from ...files.sources import File, Group
from ...registry import Stage
from ..tables.ids import Numbered, Starts, known_by_id
from ..tables.other_columns import Mention
from .files import in_skipped_file, taken_whole
from .known import KnownTables
from .sheets import if_a_column, in_fields

STAGE = Stage.WORKBOOKS

Leftover = File | ProgramFile | Sheet | IfKnown | Mention | Numbered | Starts


def claims(source: object) -> bool:
    return False


def read(leftovers: Group[Leftover], context: Context) -> None:
    known = KnownTables(context.tables)
    for source in leftovers.sources:
        match source:
            case File():  # a new one, so that its text is let go
                context.facts.add(*in_skipped_file(File(source.path), known))
            case ProgramFile():
                context.facts.add(*taken_whole(source, known))
            case IfKnown(name, row) if name in known:
                context.facts.add(row)
            case Numbered():
                for starts in (one for one in leftovers.sources if isinstance(one, Starts)):
                    context.facts.add(*known_by_id(source, starts))
            case Mention(edge):
                context.facts.add(*if_a_column(edge, context.lookup))
            case Sheet():
                context.facts.add(*in_fields(source, known, context.lookup))
