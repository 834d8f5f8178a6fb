"""Writes the site's folder. All but a few files go in a subfolder named after their contents."""

import hashlib
import io
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from rulelang import RuleLangError
from rulelang.generator.batch import Batch
from rulelang.search.pool import HARDEST

from ..pages.render import STATIC, render
from ..pages.visits import Page
from . import icon
from .fetching import Fetched, fetch

_BUILD = re.compile(r"build-[0-9a-f]{12}")
_READY_DRAWN = 20
_ICON_SIZES = (192, 512)
_SERVER_ONLY = ("server", "static")


def build(folder: Path) -> int:
    """The site's size in bytes. An earlier build is left whole if anything cannot be fetched."""
    try:
        there = [path.name for path in folder.iterdir()] if folder.exists() else []
        earlier = list(filter(_BUILD.fullmatch, there))
        if not earlier and any(not name.startswith(".") and name != "CNAME" for name in there):
            raise RuleLangError(f"{folder} has other files in it. Name a new or an empty folder.")
        with tempfile.TemporaryDirectory() as scratch:
            files = contents(fetch(Path(scratch)))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for old in set(earlier) - {name.split("/")[0] for name in files}:
            shutil.rmtree(folder / old)
    except OSError as error:
        raise RuleLangError(f"{folder} cannot be written: {str(error.strerror).lower()}.") from None
    return sum(map(len, files.values()))


def contents(fetched: Fetched) -> dict[str, bytes]:
    """Each file by its path, with those that point to the others last."""
    licences = (f"{'=' * 80}\n{owner}\n\n{text}\n" for owner, text in fetched.licences.items())
    inner = {
        **{f"pyodide/{name}": data for name, data in fetched.runtime.items()},
        **{f"static/{path.name}": path.read_bytes() for path in sorted(STATIC.iterdir())},
        **{f"icon-{size}.png": icon.png(size) for size in _ICON_SIZES},
        "python.zip": _zipped(fetched.packages | dict(_own_source())),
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


def _own_source() -> Iterator[tuple[str, bytes]]:
    for package in ("rulelang", "rulelang.grammar", "rulelang.web"):
        root = Path(import_module(package).__path__[0])
        for path in sorted(root.rglob("*")):
            top, *_ = parts = path.relative_to(root).parts
            is_elsewhere = top in (*_SERVER_ONLY, "cli", "examples", "grammar", "web")
            if path.suffix in (".py", ".lark", ".words", ".html", ".txt") and not is_elsewhere:
                yield "/".join([*package.split("."), *parts]), path.read_bytes()
    # The sheets draw their suits from these.
    yield from (
        (f"rulelang/web/static/{p.name}", p.read_bytes()) for p in sorted(STATIC.glob("*.svg"))
    )


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            # With no date, the same files make the same build.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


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
    return render("site/index", page=page, build=build, ready=ready)
