"""Speed, as ratios to a peer in one run: `python -m benchmarks`."""

import sys
from pathlib import Path

# The tests know how to start a Neo4j and how to open a page of the app.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
