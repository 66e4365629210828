"""Exports of Unity Catalog's lineage system tables and tag views."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from dyetrace.model.facts import UNDATED, Alias, Asset, Break, Edge, Read, Ref, Row, Tag
from dyetrace.model.kinds import Reason

from ..context import Context
from ..files.lenient import mapping, parsed, text
from ..files.sheet import Sheet
from ..locations import file_ref
from ..registry import Stage
from ..stored import stored_spelling, whole_database
from .exported import BadRecordError, Record, read_records, required, time_of, warn_of_undated
from .sourceless import may_hold
from .tables.layouts import is_exact

STAGE = Stage.EXPORTS

_PLATFORM = "databricks"
_LINEAGE_HEADERS = (
    {"source_table_full_name", "target_table_full_name"},
    {"source_table_catalog", "source_table_name", "target_table_catalog", "target_table_name"},
)
_TAG_HEADERS = {"catalog_name", "tag_name", "tag_value"}
_READS = "databricks: reads with no target"
_MOST_READS = 10_000
_CLASSIFIER = "class."
_CLASSES = {
    **dict.fromkeys(("credit_card", "iban_code", "us_bank_number"), ("PII", "PCI")),
    **dict.fromkeys(("au_medicare", "uk_nhs"), ("PII", "PHI")),
}
"""The governed tags that the classifier's own amount to. Any other of its classes is PII."""
_ByRun = dict[tuple[str, str], dict[Ref, datetime]]


def claims(sheet: Sheet) -> bool:
    return (_is_lineage(sheet.headers) or _is_tags(sheet.headers)) and not is_exact(sheet.headers)


def read(sheet: Sheet, context: Context) -> None:
    if _is_tags(sheet.headers):
        read_records(sheet, context, "Databricks tags", _tags)
        return
    level = "column" if "source_column_name" in sheet.headers else "table"
    lineage = _LineageRows(context.memo.get(_READS, context.remembered.get(_READS, [])))
    read_records(sheet, context, f"Databricks {level}_lineage", lineage.rows)
    warn_of_undated(sheet, context, "event_time")
    context.facts.add(*lineage.edges(), *lineage.breaks())
    context.memo[_READS] = lineage.latest_reads()


def _is_lineage(headers: frozenset[str]) -> bool:
    return any(marks <= headers for marks in _LINEAGE_HEADERS)


def _is_tags(headers: frozenset[str]) -> bool:
    """Without `table_name`, another header may name a volume: not the whole schema."""
    return headers >= _TAG_HEADERS and (
        "table_name" in headers or headers <= _TAG_HEADERS | {"schema_name"}
    )


def _spelling(*stored: str) -> str:
    return ".".join(stored_spelling(part, _PLATFORM) for part in stored if part)


def _tags(record: Record) -> Iterator[Tag]:
    catalog, column = required(record, "catalog_name"), record.get("column_name", "")
    table = required(record, "table_name") if column else record.get("table_name", "")
    schema = record.get("schema_name", "")
    name = _spelling(catalog, schema, table)
    tag = Tag(
        _PLATFORM,
        name if schema or table else whole_database(name),
        _spelling(column),
        required(record, "tag_name"),
        record.get("tag_value", ""),
        in_warehouse=True,
        container=not table,
    )
    yield tag
    if (key := tag.tag.lower()).startswith(_CLASSIFIER):
        is_its_own = not tag.value and key != f"{_CLASSIFIER}none"
        doubt = "" if is_its_own else f"the tag {key} is not as Databricks' classifier sets it"
        for meaning in _CLASSES.get(key.removeprefix(_CLASSIFIER), ("PII",)):
            yield tag._replace(tag=meaning, value="", doubt=doubt)


class _LineageRows:
    """Holds the edges back, since one row can repeat through a view what others say directly."""

    def __init__(self, earlier_reads: list[list[str]]) -> None:
        self._direct: list[Edge] = []
        self._through_views: list[Edge] = []
        self._read: _ByRun = defaultdict(dict)
        """For each job and run: when it first read each table, with no target."""
        self._written: _ByRun = defaultdict(dict)
        """And when it last wrote each, with no source."""
        self._traced: _ByRun = defaultdict(dict)
        """And when it last wrote each from a source."""
        self._sourceless: dict[tuple[Ref, str], dict[str, datetime]] = defaultdict(dict)
        """For each table and job: when it wrote each column from no source."""
        for at, job, run, platform, asset in earlier_reads:
            self._read[job, run][Ref(platform, asset)] = datetime.fromisoformat(at)

    def latest_reads(self) -> list[list[str]]:
        """For the feed's next export, which may have the rest of a run."""
        reads = (
            [at.isoformat(), *run, *ref]
            for run, tables in self._read.items()
            for ref, at in tables.items()
        )
        return sorted(reads)[-_MOST_READS:]

    def rows(self, record: Record) -> Iterator[Row]:
        at = time_of(record, "event_time")
        source, target = _end(record, "source"), _end(record, "target")
        if not source and not target:
            was_flow = _is_described(record, "source") and _is_described(record, "target")
            raise BadRecordError("it names neither a source nor a target", hides_flow=was_flow)
        yield from _assets(record, at)
        if not source and _is_described(record, "source"):
            yield Break("", "", "", Reason.UNPARSED, "a lineage row lacks its source's name", at)
        elif source and not target and _is_described(record, "target"):
            yield Break(*source, "", Reason.UNPARSED, "a lineage row lacks its target's name", at)
        if run := _run(record, at):
            if target:
                written = (self._traced if source else self._written)[_job(record), run]
                written[target] = max(at, written.get(target, at))
            elif source:
                for each in (run, _run(record, at + timedelta(days=1))):  # past midnight too
                    read = self._read[_job(record), each]
                    read[source] = min(at, read.get(source, at))
        if not source:
            if target and (into := _spelling(record.get("target_column_name", ""))):
                self._sourceless[target, _job(record)][into] = at
            return
        column = _spelling(record.get("source_column_name", ""))
        exported = target.asset if target and target.platform != _PLATFORM else ""
        if principal := record.get("created_by"):
            yield Read(*source, column, principal, at, destination=exported)
        if exported:
            yield Break(*source, column, Reason.EXPORT, f"written to {exported}", at)
        if not target and (target := _dashboard(record)):
            yield Asset(*target, "dashboard", at=at)
        if target:
            into = _spelling(record.get("target_column_name", "")) if column else ""
            direct = record.get("direct_access", "").lower() != "false"
            edges = self._direct if direct else self._through_views
            edges.append(Edge(*source, column, *target, into, job=_job(record), at=at))

    def edges(self) -> Iterator[Edge]:
        """A base table joins the target itself only if the way through its view is not known."""
        yield from self._direct
        yield from self._through_code()
        yield from self._into_sourceless()
        if not self._through_views:
            return
        import networkx

        graph = networkx.DiGraph(map(_nodes, self._direct))
        ways = set(map(_nodes, self._through_views))
        graph.add_nodes_from(node for way in ways for node in way)
        known = {way for way in ways if networkx.has_path(graph, *way)}
        yield from (edge for edge in self._through_views if _nodes(edge) not in known)

    def breaks(self) -> Iterator[Break]:
        yield from self._from_nothing()
        yield from self._beside_sources()

    def _beside_sources(self) -> Iterator[Break]:
        """A frame that is made in code and then joined to a table leaves only the table's row."""
        joined = {(Ref(*edge[:2]), Ref(*edge[3:5])) for edge in self._direct}
        for _, source, target, at in self._read_before(self._traced):
            if (source, target) not in joined:
                detail = f"a run reads it, and may put it in {target.asset}, which it writes later"
                yield Break(*source, "", Reason.NO_COLUMN_LINEAGE, detail, at)

    def _from_nothing(self) -> Iterator[Break]:
        """For the runs that write, and of which no read is known."""
        for (job, run), written in self._written.items():
            detail = f"{job or 'a statement'} writes it, and no row says from what"
            for target, at in written.items() if not self._read[job, run] else ():
                yield Break(*target, "", Reason.NO_COLUMN_LINEAGE, detail, at)

    def _into_sourceless(self) -> Iterator[Edge]:
        """From the columns that the same job puts in the table."""
        for edge in self._direct if self._sourceless else ():
            for column, at in self._sourceless.get((Ref(*edge[3:5]), edge.job), {}).items():
                if edge.source_column and may_hold(column, edge.source_column):
                    yield edge._replace(target_column=column, at=at)

    def _through_code(self) -> Iterator[Edge]:
        """Rows that pass through pandas or an RDD are logged as a read and an unrelated write."""
        for job, source, target, at in self._read_before(self._written):
            yield Edge(*source, "", *target, "", job=job, incomplete=True, at=at)

    def _read_before(self, writes: _ByRun) -> Iterator[tuple[str, Ref, Ref, datetime]]:
        """The job, a table that it read, and one that the same run then wrote, with the time."""
        for (job, run), written in writes.items():
            for target, at in written.items():
                for source, read_at in self._read[job, run].items():
                    if source != target and (read_at <= at or at == UNDATED):
                        yield job, source, target, at


def _nodes(edge: Edge) -> tuple[tuple[str, str], tuple[str, str]]:
    return (edge.source_asset, edge.source_column), (edge.target_asset, edge.target_column)


def _end(record: Record, side: str) -> Ref | None:
    return _table(record, side) or _path(record, side)


def _is_described(record: Record, side: str) -> bool:
    """A plain read has no target at all, and a write of constants no source."""
    return any(header.startswith(f"{side}_") for header in record)


def _table(record: Record, side: str) -> Ref | None:
    if full_name := record.get(f"{side}_table_full_name"):
        return Ref(_PLATFORM, full_name)
    parts = [record.get(f"{side}_table_{part}", "") for part in ("catalog", "schema", "name")]
    return Ref(_PLATFORM, _spelling(*parts)) if parts[-1] else None


def _path(record: Record, side: str) -> Ref | None:
    path = record.get(f"{side}_path")
    return file_ref(path) if path else None


def _assets(record: Record, at: datetime) -> Iterator[Row]:
    for side in ("source", "target"):
        table, path = _table(record, side), _path(record, side)
        if table:
            stated = record.get(f"{side}_type", "").lower().replace("_", " ")
            yield Asset(*table, stated if stated.endswith(("table", "view")) else "", at=at)
        if table and path:
            yield Alias(*table, *path, at=at)
        elif path:
            yield Asset(*path, "file", at=at)


def _dashboard(record: Record) -> Ref | None:
    metadata = mapping(parsed(record.get("entity_metadata", "")))
    found = text(metadata.get("dashboard_id")) or text(metadata.get("legacy_dashboard_id"))
    if "DASHBOARD" in record.get("entity_type", "").upper():
        found = record.get("entity_id", found)
    return Ref(_PLATFORM, f"dashboard/{found}") if found else None


def _run(record: Record, at: datetime) -> str:
    """A notebook that someone runs by hand has no run, so its day stands for one."""
    is_notebook = record.get("entity_type", "").upper() == "NOTEBOOK" and record.get("entity_id")
    day = at.date().isoformat() if is_notebook else ""
    return record.get("entity_run_id") or day or record.get("statement_id", "")


def _job(record: Record) -> str:
    return f"{record.get('entity_type', '').lower()} {record.get('entity_id', '')}".strip()
