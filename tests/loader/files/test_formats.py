"""One table saved in many ways, input past the limits, and bytes of any kind."""

import csv
import gzip
import io
import json
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dyetrace.loader.files import limits
from dyetrace.model.errors import InputError
from dyetrace.model.facts import Asset, Tag
from support.loading import all_rows, read_paths, workbook, write
from support.shared import CASES

CLEAN = (CASES / "estate" / "edges.csv").read_text() + "dw.café,größe,dw.b,€,copy,\n"
GRID = list(csv.reader(io.StringIO(CLEAN)))
RECORDS = list(csv.DictReader(io.StringIO(CLEAN)))


def delimited(rows=GRID, **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue()


def parquet(table):
    pq.write_table(table, saved := io.BytesIO())
    return saved.getvalue()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


SAVED = {
    "semicolons": delimited(delimiter=";"),
    "bars": delimited(delimiter="|"),
    "a sep line": "sep=;\r\n" + delimited(delimiter=";"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL),
    "a byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": delimited(delimiter="\t").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "old Mac lines": delimited(lineterminator="\r"),
    "doubled returns": delimited(lineterminator="\r\r\n"),
    "title rows": "Asset, lineage\nExported on Monday\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,\n  \n"),
    "stray spaces": delimited([[f" {cell}\xa0" for cell in row] for row in GRID]),
    "short rows": "\n".join(line.rstrip(",") for line in CLEAN.splitlines()),
    "spare cells": delimited([["", *row, "", ""] for row in GRID]),
    "the header again": CLEAN + CLEAN,
    "a Markdown fence": f"```csv\n{CLEAN}```\n",
    "gzip": gzip.compress(CLEAN.encode()),
    "JSON": json.dumps(RECORDS),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "wrapped JSON": json.dumps({"count": 1, "data": RECORDS}),
    "Parquet": parquet(pa.Table.from_pylist(RECORDS)),
    "xlsx": workbook({"Notes": [["Hello"]], "Empty": [], "Edges": [["Title"], [], *GRID]}),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way, tmp_path):
    clean = all_rows(read_paths(write(tmp_path / "clean.csv", CLEAN)))
    assert len(clean) == len(RECORDS)
    assert all_rows(read_paths(write(tmp_path / "saved.txt", SAVED[way]))) == clean


def test_a_workbook_gives_every_sheet_with_numbers_as_typed(tmp_path):
    sheets = {"A": [["asset", "retention_days"], [2030, 30.0]], "B": [["asset", "tag"], ["b", "T"]]}
    context = read_paths(write(tmp_path / "book.xlsx", workbook(sheets)))
    assert all_rows(context) == {Asset("", "2030", retention_days=30), Tag("", "b", "", "T")}


def test_a_merged_cell_speaks_for_each_of_its_rows(tmp_path):
    rows = [["asset", "column", "tag"], ["a", "x", "PII"], [None, None, "GDPR"]]
    path = write(tmp_path / "book.xlsx", workbook({"Tags": rows}, merged=["A2:A3", "B2:B3"]))
    assert all_rows(read_paths(path)) == {Tag("", "a", "x", "PII"), Tag("", "a", "x", "GDPR")}


def test_parquet_may_have_lists_numbers_and_nulls(tmp_path):
    table = pa.table({"asset": [7, 8], "retention_days": [1.0, None], "tags": [["A"], None]})
    assert all_rows(read_paths(write(tmp_path / "p", parquet(table)))) == {
        Asset("", "7", retention_days=1),
        Asset("", "8"),
        Tag("", "7", "", "A"),
    }


def repeated_text():
    indices = pa.repeat(pa.scalar(0, pa.int32()), 10_000)
    return pa.table({"asset": pa.DictionaryArray.from_arrays(indices, ["x" * 500_000])})


REFUSED = {
    "500 times its size": lambda: gzip.compress(b"a" * limits.MIB) * 200,
    "limit of 500 times": lambda: zipped({"xl/workbook.xml": b" " * 70 * limits.MIB}),
    "2048 MiB for an unpacked file": lambda: parquet(repeated_text()),
    "10,000 members": lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")),
    "200 levels": lambda: '{"a":' * 100_000,
    "1,000 columns": lambda: "asset," + ",".join(f"c{n}" for n in range(1_000)),
    "400,000,000 cells": lambda: "asset" + "," * 999 + "\na" * 500_000,
    "2,000 characters": lambda: "asset\n" + "a" * 2_001,
    "damaged gzip": lambda: SAVED["gzip"][:-20],
    "damaged zip": lambda: SAVED["xlsx"][:-200],
    "damaged workbook": lambda: zipped({"xl/workbook.xml": "<"}),
    "damaged Parquet": lambda: SAVED["Parquet"][:-20],
    "never calculated": lambda: workbook({"A": [["asset", "tag"], ["a", "=B1"]]}),
    "line 16: a zero byte": lambda: CLEAN + "\n\0",
    "Save it as plain .xlsx": lambda: b"\xd0\xcf\x11\xe0" + bytes(99),
    "Unpack it first": lambda: zipped({"edges.csv": CLEAN}),
    "not a Tableau workbook": lambda: "<html></html>",
    "the file is empty": lambda: " \n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(cause, tmp_path):
    with pytest.raises(InputError, match=f"mine.csv.*{cause}"):
        read_paths(write(tmp_path / "mine.csv", REFUSED[cause]()))


@st.composite
def damaged_files(draw):
    saved = SAVED[draw(st.sampled_from(sorted(SAVED)))]
    data = bytearray(saved.encode() if isinstance(saved, str) else saved)
    junk = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b",", b"[", b"\\ud800", b"\0"])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data[start : start + draw(st.integers(0, 4))] = draw(junk)
    return bytes(data)


@st.composite
def odd_tables(draw):
    headers = draw(
        st.sampled_from(
            [
                [*GRID[0][:4], "expression", "transformation"],
                ["asset", "column", "tag", "value", "schema"],
                ["asset", "column", "tags", "position"],
                ["principal", "asset", "at", "rows"],
            ]
        )
    )
    leaves = (
        st.none() | st.integers() | st.floats() | st.text("ax_1 '\"(),/-=:[]{}\0é", max_size=12)
    )
    cells = leaves | st.lists(leaves | st.dictionaries(st.just("name"), leaves), max_size=2)
    rows = st.lists(st.fixed_dictionaries(dict.fromkeys(headers, cells)), min_size=1, max_size=3)
    return json.dumps(draw(rows)).encode()


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.binary() | damaged_files() | odd_tables())
def test_any_bytes_give_facts_or_a_cause(tmp_path_factory, data):
    path = write(tmp_path_factory.getbasetemp() / "any.csv", data)
    try:
        context = read_paths(path)
    except InputError as error:
        said = [str(error)]
    else:
        said = context.understood + context.warnings
    assert said[0].startswith(str(path))
    assert "not shaped as" not in said[0]  # the catch-all, which knows no cause


def test_minified_code_beside_a_table_is_skipped(tmp_path):
    write(tmp_path / "edges.csv", CLEAN)
    write(tmp_path / "app.min.js", "query," + ",".join(f"v{n}" for n in range(2_000)))
    (warning,) = read_paths(tmp_path).warnings
    assert warning.startswith(f"skipped {tmp_path / 'app.min.js'}")
