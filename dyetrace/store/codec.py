"""The contents of a store's entries: Parquet for a table, and JSON for anything else."""

import io
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


def encode(table: pa.Table) -> bytes:
    sink = io.BytesIO()
    texts = [field.name for field in table.schema if not pa.types.is_integer(field.type)]
    pq.write_table(table, sink, compression="zstd", use_dictionary=texts, write_statistics=False)
    return sink.getvalue()


def decode(data: bytes) -> pa.Table:
    # Arrow's threads may outlive the read. Freeing Python's bytes at exit can abort the process.
    owned = pa.BufferOutputStream()
    owned.write(data)
    return pq.ParquetFile(pa.BufferReader(owned.getvalue())).read()


def encode_json(value: object) -> bytes:
    return json.dumps(value, sort_keys=True).encode()


def encode_frame(frame: pd.DataFrame) -> bytes:
    return encode(pa.Table.from_pandas(frame, preserve_index=False))


def decode_frame(data: bytes) -> pd.DataFrame:
    return to_frame(decode(data))


def to_frame(table: pa.Table) -> pd.DataFrame:
    frame: pd.DataFrame = table.to_pandas()
    return frame
