"""Runs a command, and prints its seconds, its peak memory in MB and its output as JSON."""

import json
import resource
import subprocess
import sys
import time

start: float = time.perf_counter()
output: str = subprocess.run(sys.argv[1:], check=True, stdout=subprocess.PIPE, text=True).stdout
seconds: float = time.perf_counter() - start
peak: float = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
print(json.dumps({"seconds": seconds, "megabytes": peak, "output": output}))
