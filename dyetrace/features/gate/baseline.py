"""The baseline: a file of the findings that are accepted, and of the sources that there were."""

import csv
import io
import json
import re
from collections import defaultdict
from itertools import dropwhile
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dyetrace.features.gate.extent import added, has_grown
from dyetrace.graph.ids import each_distinct
from dyetrace.lineage.hashed import NOT_PLAIN
from dyetrace.lineage.saved_names import as_known_now, asset_keys
from dyetrace.lineage.view import View
from dyetrace.model import names
from dyetrace.model.errors import InputError
from dyetrace.model.kinds import Check, Exposure, Severity
from dyetrace.output.tabular import to_csv

IDENTITY = ["rule", "severity", "platform", "asset", "column", "tags", "subject"]
IDENTITY += ["source_platform", "source_asset", "source_column"]
NEVER_ACCEPTED = [Check.NO_SOURCE, Check.COVERAGE]
IN_PART = "part"
"""The subject of a gap that holds only a piece of the value, such as an email's domain."""

_SAVED = [*IDENTITY, "extent"]
_SOURCE = "source"
"""In place of a rule, marks a row that records a source."""
_GAP_SUBJECTS = ["", IN_PART, *NOT_PLAIN, *(each.value for each in list(Exposure)[1:])]
"""A gap's subject is its exposure, unless it holds the plain values. Strongest first."""
_LISTS = ("tags", "extent")
_PLACE = ["platform", "asset", "column"]
_ADVICE = "Write one with `dyetrace check --write-baseline FILE`."
_REPEAT = re.compile(r" #\d+(?=\n)")
"""Findings that are alike are numbered, and may change places. So they share one extent."""
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")


class Baseline(NamedTuple):
    path: Path
    findings: pd.DataFrame
    """The `IDENTITY` and the `extent` of each."""
    sources: pd.DataFrame
    """platform, asset, column and tag."""
    outdated: bool
    """It was written before `check` looked for blind spots."""


class BaselineFilter:
    """Takes what a baseline accepts out of the findings, a batch at a time.

    They are compared tag by tag, so that mending one of two tags makes nothing new. What was
    accepted as an error is accepted as a warning too, and a gap at any weaker exposure. A finding
    whose extent has grown is new.
    """

    def __init__(self, baseline: Baseline, assets: pd.DataFrame) -> None:
        accepted = baseline.findings[~baseline.findings.rule.isin(NEVER_ACCEPTED)]
        softened = accepted[accepted.severity == Severity.ERROR].assign(severity="warning")
        self._assets = assets
        self._before = _identities(pd.concat([accepted, softened]), assets)
        self._known = pd.Index(self._before.unique())
        self._seen = np.zeros(len(self._known), bool)
        self._accepted = 0
        self._extents: dict[str, set[str]] = defaultdict(set)
        extents = accepted.extent[accepted.extent.map(bool)]
        bounded = self._before[self._before.index.isin(extents.index)]
        for identity, extent in zip(bounded, extents.loc[bounded.index], strict=True):
            self._extents[_REPEAT.sub("", identity)].update(extent)

    def new(self, rows: pd.DataFrame) -> pd.DataFrame:
        now = _identities(rows, self._assets)
        codes = self._known.get_indexer(pd.Index(now))
        for rank, stronger in enumerate(_GAP_SUBJECTS):
            weaker = (rows.rule == Check.GAP) & rows.subject.isin(_GAP_SUBJECTS[rank + 1 :])
            if weaker.any() and (codes < 0).any():
                raised = rows.assign(subject=rows.subject.mask(weaker, stronger))
                found = self._known.get_indexer(pd.Index(_identities(raised, self._assets)))
                codes = np.where(codes < 0, found, codes)
        self._seen[codes[codes >= 0]] = True
        growth = self._growth(rows.extent, now[codes >= 0])
        new = rows[rows.index.isin(now.index[codes < 0]) | rows.index.isin(growth.index)]
        new = new.assign(detail=new.detail + growth.reindex(new.index, fill_value=""))
        self._accepted += len(rows) - len(new)
        return new

    def _growth(self, extents: pd.Series, known: pd.Series) -> pd.Series:
        """What to say of each known finding that takes in more than it did."""
        known = known[known.index.isin(extents.index[extents.map(bool)])]
        grown = {
            row: has_grown(more)
            for row, identity in zip(known.index, known.tolist(), strict=True)
            if (more := added(extents[row], self._extents[_REPEAT.sub("", identity)]))
        }
        return pd.Series(grown, dtype="str")

    def summary(self) -> dict[str, int]:
        """How many findings it `accepted` so far, and how many of the baseline's are `gone`."""
        standing = self._before[self._before.isin(self._known[self._seen])]
        gone = self._before.index.nunique() - standing.index.nunique()
        return {"accepted": self._accepted, "gone": gone}


def read_baseline(path: Path) -> Baseline:
    """From the JSON or CSV that `check` wrote, with `--write-baseline` or as its answer."""
    from dyetrace.readers import read_text

    if not path.exists():
        raise InputError(f"There is no baseline {path}. {_ADVICE}")
    text = read_text(path).strip()
    try:
        fields, rows = ([], json.loads(text)) if text[:1] in ("[", "{") else _csv_rows(text)
    except (ValueError, RecursionError, csv.Error) as error:
        raise InputError(f"{path} is no baseline: {error}. {_ADVICE}") from error
    if not isinstance(rows, list):
        raise InputError(f"{path} is no baseline: it is not a list of findings. {_ADVICE}")
    for number, row in enumerate(rows, 1):
        if field := _wrong_field(row):
            raise InputError(f"{path}, finding {number}: '{field}' is missing or wrong. {_ADVICE}")
    table = pd.DataFrame([{"extent": []} | row for row in rows], columns=_SAVED)
    is_source = table.rule == _SOURCE
    sources = table[is_source].explode("tags").rename(columns={"tags": "tag"}).dropna()
    # An answer lists no sources. Its rows have had a `name` for as long as there are blind spots.
    current = is_source.any() or any("name" in each for each in (fields, *rows))
    return Baseline(path, table[~is_source], sources[[*_PLACE, "tag"]], outdated=not current)


def recorded_sources(view: View) -> pd.DataFrame:
    """The rows by which a baseline notices that a source is lost."""
    nodes = view.audit.nodes[view.audit.nodes.is_source].sort_values(_PLACE)
    tags = each_distinct(nodes.tagset, view.vocabulary.governed, "object")
    rows = nodes[_PLACE].assign(rule=_SOURCE, tags=tags)
    return rows.reindex(columns=_SAVED, fill_value="")


def save_baseline(path: Path, findings: pd.DataFrame, sources: pd.DataFrame) -> None:
    """What tells rows apart and no more, one to a line, so that its changes can be reviewed."""
    rows = pd.concat([findings[_SAVED], sources], ignore_index=True)
    if path.suffix.lower() == ".csv":
        text = to_csv(rows)
    else:
        records = (
            {field: value for field, value in row.items() if value or field in IDENTITY}
            for row in rows.to_dict("records")
        )
        lines = [json.dumps(record, ensure_ascii=False) for record in records]
        text = "[\n" + ",\n".join(lines) + "\n]\n"
    try:
        path.write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def _identities(rows: pd.DataFrame, assets: pd.DataFrame) -> pd.Series:
    rows = (
        rows.assign(asset=_without_paths(rows))[IDENTITY].explode("tags").fillna("").astype("str")
    )
    fields = ["rule", "severity", "column", "tags", "subject", "source_column"]
    parts = [each_distinct(rows[field], names.fold) for field in fields]
    for end in ("", "source_"):
        keys = asset_keys(rows[f"{end}platform"], rows[f"{end}asset"])
        parts.append(as_known_now(keys, assets))
    return sum((part + "\n" for part in parts[1:]), parts[0] + "\n")


def _without_paths(rows: pd.DataFrame) -> pd.Series:
    """Code with unknown inputs is an asset named by its path, which another checkout changes."""
    spots = rows[rows.rule == Check.BLIND_SPOT]
    pairs = zip(spots.asset, spots.subject, strict=True)
    is_file = [subject.startswith(f"{PureWindowsPath(asset).name}: ") for asset, subject in pairs]
    return rows.asset.mask(rows.index.isin(spots.index[np.array(is_file, bool)]), "")


def _csv_rows(text: str) -> tuple[list[str], list[dict[str, Any]]]:
    """The header and the rows, also as a spreadsheet saves them: another delimiter, a title."""
    table = list(dropwhile(lambda line: "severity" not in line.lower(), io.StringIO(text, None)))
    delimiter = max(",;\t|", key="".join(table[:1]).count)
    header, *lines = [*csv.reader(table, delimiter=delimiter)] or [[]]
    header = [name.strip().lower().replace(" ", "_") for name in header]
    if missing := [field for field in IDENTITY if field not in header]:
        raise ValueError(f"it is neither JSON nor a CSV with the field '{missing[0]}'")
    rows: list[dict[str, Any]] = [
        dict(zip(header, (_FORMULA_GUARD.sub("", cell.strip()) for cell in line), strict=False))
        for line in lines
        if any(map(str.strip, line))
    ]
    return header, [
        row | {field: [each for each in row.get(field, "").split(";") if each] for field in _LISTS}
        for row in rows
    ]


def _wrong_field(row: Any) -> str | None:
    if not isinstance(row, dict):
        return IDENTITY[0]
    row = {"extent": []} | row
    for field in _SAVED:
        values = row.get(field) if field in _LISTS else [row.get(field)]
        if not isinstance(values, list) or not all(map(_is_text, values)):
            return field
    return None


def _is_text(value: Any) -> bool:
    # JSON can spell half a surrogate pair, which no table can hold.
    return isinstance(value, str) and value == value.encode(errors="replace").decode()
