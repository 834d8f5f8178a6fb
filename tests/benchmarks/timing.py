"""What the benchmarks share. Each figure is a ratio to a baseline measured in the same run."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

RULES = str(Path(sys.executable).with_name("rules"))
IMPORT = [sys.executable, "-c", "import lark, click, numpy, rich.console"]


def seconds(work, repeats=5):
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def process(command):
    """The wall time of a whole process, its peak memory in MB, and its exit status."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return time.perf_counter() - start, usage.ru_maxrss / 1024, child.returncode


class Timing(NamedTuple):
    """A time, as a ratio to the import's and in seconds, and the peak memory in MB."""

    ratio: float
    seconds: float
    memory: float

    def __str__(self):
        return f"{times(self.ratio)} the import ({self.seconds:.2f} s), {self.memory:.0f} MB"

    def is_within(self, ratio, memory=300):
        return self.ratio <= ratio and self.memory <= memory


def times(ratio):
    return f"{ratio:.{2 if ratio < 10 else 0}f}×"


def against_import(commands, statuses=(0,)):
    """The median time over the import's, run turn about, and the highest peak memory."""
    runs, imports = [], []
    for command in commands:
        imports += [process(IMPORT)[0] for _ in range(1 if len(commands) > 4 else 5)]
        runs.append(process(command))
        assert runs[-1][2] in statuses, f"{command} exited with {runs[-1][2]}"
    took = statistics.median(run[0] for run in runs)
    return Timing(took / statistics.median(imports), took, max(run[1] for run in runs))


def report(what, figure, target="", met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"| {what} | {figure} | {target} | {verdict} |", flush=True)
