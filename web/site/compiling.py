"""Has Pyodide itself, under Node.js, compile Python's files for the browser."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

from .fetching import PATIENCE, Fetched

_LIBRARY = "python_stdlib.zip"
# The order of a set reaches the compiled templates, so the seed of its hashes is fixed.
_SCRIPT = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
// Node would print the whole of Pyodide's one long line.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const source = new Uint8Array(readFileSync("source.zip"));
python.unpackArchive(source, "zip", { extractDir: "/packages" });
python.runPython(`
import shutil, sys
sys.path.insert(0, "/packages")
from rulelang.web.site import bytecode
bytecode.write("/packages", "/out")
shutil.make_archive("/compiled", "zip", "/out")
`);
writeFileSync("compiled.zip", python.FS.readFile("/compiled.zip"));
"""


class NotCompiled(Exception):
    """Its text is the cause."""


def compiled(fetched: Fetched, scratch: Path) -> Fetched:
    """The same files, with bytecode in place of the source that a visit would compile."""
    if (node := shutil.which("node")) is None:
        raise NotCompiled("Node.js was not found.")
    source = _zipped(fetched.packages, zipfile.ZIP_STORED)
    for name, data in (fetched.runtime | {"source.zip": source}).items():
        (scratch / name).write_bytes(data)
    (scratch / "compile.mjs").write_text(_SCRIPT, encoding="utf-8")
    try:
        done = subprocess.run(
            [node, "compile.mjs"],
            cwd=scratch,
            capture_output=True,
            stdin=subprocess.DEVNULL,
            timeout=PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NotCompiled(str(error)) from None
    if done.returncode or not (scratch / "compiled.zip").exists():
        said = done.stderr.decode(errors="replace").strip().splitlines()[-3:]
        raise NotCompiled("\n".join(["Node.js failed.", *(line[:200] for line in said)]))
    new = _unzipped((scratch / "compiled.zip").read_bytes())
    library = _replaced(_unzipped(fetched.runtime[_LIBRARY]), new, "library/")
    return fetched._replace(
        runtime=fetched.runtime | {_LIBRARY: _zipped(library)},
        packages=_replaced(fetched.packages, new, "packages/"),
    )


def _replaced(old: dict[str, bytes], new: dict[str, bytes], folder: str) -> dict[str, bytes]:
    own = {name.removeprefix(folder): new[name] for name in new if name.startswith(folder)}
    return {name: data for name, data in old.items() if f"{name}c" not in own} | own


def _zipped(files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            # With no date, the same files make the same build.
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
