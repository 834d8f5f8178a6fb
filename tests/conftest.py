import compileall
import gc
import io
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from itertools import chain, groupby
from json import loads
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from rulelang.cli.main import run

# As in the command: NumPy's idle threads spin, and most objects are kept in caches for good.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(200_000)
# In the workers, glibc keeps the memory of freed arrays, which the system is slow to give again.
os.environ.setdefault("MALLOC_TOP_PAD_", str(64 << 20))
# Every saved move waits for the disk, unless the file is in memory.
if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 1 << 30:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Under PYTHONDONTWRITEBYTECODE, each process would compile every changed file again."""
    if not hasattr(config, "workerinput"):
        for folder in ("rulelang", "cli", "web"):
            compileall.compile_dir(config.rootpath / folder, quiet=2)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the browser and terminal tests mostly wait."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker starts on a share of the browser's tests, so that none is left for the end.

    xdist gives each an equal stretch of this list, and one that runs out takes another's tail.
    """
    workers, count = getattr(config, "workerinput", {}).get("workercount", 1), len(items)
    slow = [item for item in items if "browser" in item.fixturenames]
    slow.sort(key=lambda item: not item.get_closest_marker("site"))
    # The cases of one test stay together, since they share what the first works out.
    tests = [list(cases) for _, cases in groupby(slow, lambda item: item.originalname)]
    items[:] = [item for item in items if "browser" not in item.fixturenames]
    for worker in range(workers):
        start = worker * count // workers
        items[start:start] = chain.from_iterable(tests[worker::workers])


def pytest_collection_finish():
    """What has been loaded stays, so the collector need not walk it again."""
    gc.freeze()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(request, homes, monkeypatch):
    """Keeps every test's saved games in a folder of its own."""
    # Each tmp_path is numbered by listing all the earlier ones, which adds up over thousands.
    has_one = "tmp_path" in request.fixturenames
    folder = request.getfixturevalue("tmp_path") if has_one else Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("RULES_HOME", str(folder / "home"))
    return folder / "home"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return loads(self.out)


@pytest.fixture
def rules(capsys, monkeypatch):
    """Runs the `rules` command in this process, with `input` piped to it."""

    def call(*arguments, input=""):
        data = input if isinstance(input, bytes) else input.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call
