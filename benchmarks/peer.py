"""The peer, as a process: run in an estate's folder, it writes its audit to the file named."""

import sys
from pathlib import Path

import duckdb

duckdb.sql(Path(__file__).with_suffix(".sql").read_text()).write_csv(sys.argv[1])
