import compileall
import gc
import io
import os
import sys
import tempfile
from dataclasses import dataclass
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


def pytest_collection_modifyitems(items):
    """The browser's tests go first, so that the other workers have work while they wait."""
    items.sort(key=lambda item: "browser" not in item.fixturenames)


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
