"""Writes the site's folder. All but a few files go in a subfolder named after their contents."""

import gzip
import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from rulelang import RuleLangError
from rulelang.generator.batch import Batch
from rulelang.search.pool import HARDEST

from ..pages.render import STATIC, render
from ..pages.visits import Page
from . import first_screens, icon
from .compiling import NotCompiled, compiled
from .fetching import Fetched, fetch
from .runtime import SITE

_BUILD = re.compile(r"build-[0-9a-f]{12}")
_READY_DRAWN = 20
_ICON_SIZES = (192, 512)
_ELSEWHERE = ("server", "static", "cli", "examples", "grammar", "web", "__main__.py")
_IN_PYODIDE = ("__init__", "runtime", "bytecode")
_SHIPPED = (".py", ".lark", ".words", ".html", ".txt")
_SLOW = (
    "The site works, but it starts slowly, since its Python could not be compiled. "
    "Install the newest Node.js, and build it again."
)


def build(folder: Path, warn: Callable[[str], None]) -> int:
    """The site's size in bytes. An earlier build is left whole if anything cannot be fetched."""
    try:
        there = [path.name for path in folder.iterdir()] if folder.exists() else []
        earlier = list(filter(_BUILD.fullmatch, there))
        if not earlier and any(not name.startswith(".") and name != "CNAME" for name in there):
            raise RuleLangError(f"{folder} has other files in it. Name a new or an empty folder.")
        with tempfile.TemporaryDirectory() as scratch:
            files = contents(_python(Path(scratch), warn))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for old in set(earlier) - {name.split("/")[0] for name in files}:
            shutil.rmtree(folder / old)
    except OSError as error:
        raise RuleLangError(f"{folder} cannot be written: {str(error.strerror).lower()}.") from None
    return sum(map(len, files.values()))


def _python(scratch: Path, warn: Callable[[str], None]) -> Fetched:
    fetched = fetch(scratch)
    fetched = fetched._replace(packages=fetched.packages | dict(_own_files()))
    try:
        return compiled(fetched, scratch)
    except NotCompiled as cause:
        warn(f"{_SLOW}\n{cause}")
        return fetched


def contents(fetched: Fetched) -> dict[str, bytes]:
    """Each file by its path, with those that point to the others last."""
    licences = (f"{'=' * 80}\n{owner}\n\n{text}\n" for owner, text in fetched.licences.items())
    inner = {
        **{f"pyodide/{name}": data for name, data in fetched.runtime.items()},
        **{f"static/{path.name}": path.read_bytes() for path in sorted(STATIC.iterdir())},
        **{f"icon-{size}.png": icon.png(size) for size in _ICON_SIZES},
        **{f"first/{name}": data for name, data in first_screens.files().items()},
        "packages.bin": _packed(fetched.packages),
        "licences.txt": "\n".join(licences).encode(),
    }
    inner["static/preflight.js"] = inner.pop("static/preflight.mjs")
    name = f"build-{hashlib.sha256(b''.join(inner.values())).hexdigest()[:12]}"
    keeper = inner.pop("static/keeper.mjs").decode()
    files = {f"{name}/{path}": data for path, data in inner.items()}
    files["manifest.webmanifest"] = json.dumps(_manifest(name)).encode()
    kept = json.dumps({"build": name, "files": ["./", *files]})
    files["keeper.js"] = f"self.kept = {kept};\n{keeper}".encode()
    # GitHub Pages would otherwise leave out files whose names start with an underscore.
    return files | {".nojekyll": b"", "index.html": _first_screen(name).encode()}


def _own_files() -> Iterator[tuple[str, bytes]]:
    for package in ("rulelang", "rulelang.grammar", "rulelang.web"):
        root = Path(import_module(package).__path__[0])
        for path in sorted(root.rglob("*")):
            top, *_ = parts = path.relative_to(root).parts
            is_for_building = top == "site" and path.stem not in _IN_PYODIDE
            if path.suffix in _SHIPPED and top not in _ELSEWHERE and not is_for_building:
                yield "/".join([*package.split("."), *parts]), path.read_bytes()
    # The sheets draw their suits from these.
    yield from (
        (f"rulelang/web/static/{p.name}", p.read_bytes()) for p in sorted(STATIC.glob("*.svg"))
    )


def _packed(files: dict[str, bytes]) -> bytes:
    """As static/python.mjs reads it. With no date, the same files make the same build."""
    names = sorted(files)
    sizes = json.dumps([(name, len(files[name])) for name in names]).encode()
    return gzip.compress(b"".join([sizes, b"\n", *map(files.__getitem__, names)]), 6, mtime=0)


def _manifest(build: str) -> dict[str, object]:
    icons = [
        {"src": f"{build}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in _ICON_SIZES
    ]
    return {
        "name": "Impossible Poker",
        "start_url": ".",
        "display": "standalone",
        "background_color": "#f3eee2",
        "theme_color": "#12463a",
        "icons": icons,
    }


def _first_screen(build: str) -> str:
    batches = (Batch(difficulty=n + 1, seed=0, count=_READY_DRAWN) for n in range(HARDEST))
    ready = [[rules for _, rules in batch.secrets()] for batch in batches]
    page = Page("Impossible Poker", render("site/home", tables=[], damage=[], is_playing=False))
    shown = {"site": SITE, "calendar": first_screens.calendar()}
    return render("site/index", page=page, build=build, ready=ready, **shown)
