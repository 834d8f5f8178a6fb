"""Compiles the modules and templates. The build runs it in Pyodide, whose bytecode is its own."""

import py_compile
import sys
import zipfile
from importlib import import_module
from pathlib import Path

from ..pages.render import keep_templates_in
from .runtime import TEMPLATES


def write(packages: str, out: str) -> None:
    """`out` gets what is new, laid out as `packages` and the standard library are.

    Bytecode is larger than its source, so of others' modules it is made only for those in use.
    """
    root = Path(packages)
    for path in sorted((root / "rulelang").rglob("*.py")):
        name = ".".join(path.relative_to(root).with_suffix("").parts)
        import_module(name.removesuffix(".__init__"))
    # Lark is loaded only at its first use.
    import_module("rulelang").parse("lowest wins", strict=True)
    templates = keep_templates_in(Path(out, TEMPLATES.relative_to(root.parent)))
    for name in templates.list_templates():
        templates.get_template(name)

    used = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(library) as archive:
        names = [name for name in archive.namelist() if f"{library}/{name}" in used]
        for name in names:
            _compile(archive.extract(name, "/tmp"), Path(out, "library", name), f"{library}/{name}")
    for file in sorted(used):
        if file.startswith(packages) and file.endswith(".py"):
            _compile(file, Path(out, Path(file).relative_to(root.parent)), file)


def _compile(source: str, beside: Path, shown: str) -> None:
    # With no date in it, the same source makes the same bytes.
    undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, f"{beside}c", shown, doraise=True, invalidation_mode=undated)
