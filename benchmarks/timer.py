"""Runs a command, and prints its wall time in seconds and its peak memory in MB.

A child's peak starts at its parent's, so the parent has to be a process as small as this one.
"""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak / (1 << (20 if sys.platform == "darwin" else 10)))
sys.exit(status)
