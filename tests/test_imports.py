"""Imports go one way, whether they are at the top of a file or inside a function."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Each may import those before it.
BASE = ["kept", "escaping", "errors", "wording", "arguments", "cards"]
CORE = [
    *BASE,
    "language",
    "english",
    "ranking",
    "search",
    "catalogue",
    "checker",
    "solver",
    "generator",
]
LIBRARY = {name: set(CORE[:at]) for at, name in enumerate(CORE)} | {
    "questions": set(CORE),
    "editor": set(CORE),
    "games": set(BASE),
    "impossible": {*CORE, "questions", "games"},
    "puzzles": {*CORE, "impossible"},
    "liars": {*BASE, "english", "games"},
    "classroom": {*CORE, "editor", "games", "impossible"},
    "saved": {*BASE, "games", "impossible", "liars"},
}
MAY_IMPORT = LIBRARY | {
    "__init__": set(LIBRARY),
    "__main__": {"cli"},
    "web": set(LIBRARY),
    "cli": {*LIBRARY, "web"},
}
FRONT_END_PACKAGES = {"click", "rich", "prompt_toolkit", "starlette", "uvicorn", "jinja2"}


def modules():
    """Each file, and its name once installed."""
    for folder in ("rulelang", "cli", "web"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            parts = path.relative_to(ROOT).with_suffix("").parts
            yield path, parts if folder == "rulelang" else ("rulelang", *parts)


def imports(path, name):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), ".".join(name[:-1]))
            yield from ([*module.split("."), alias.name] for alias in node.names)


@pytest.fixture(scope="module")
def edges():
    return [(name, target) for path, name in modules() for target in imports(path, name)]


def test_packages_import_only_those_below_them(edges):
    for name, target in edges:
        if target[0] == "rulelang":
            # Anything that is no package is one of the public names, which reach the whole library.
            package = target[1] if target[1:] and target[1] in MAY_IMPORT else "__init__"
            allowed = MAY_IMPORT[name[1]] | {name[1]}
            allowed |= {"__init__"} if name[1] in ("cli", "web") else set()
            assert package in allowed, f"{'.'.join(name)} imports {'.'.join(target)}"


def test_the_library_imports_no_front_end_package(edges):
    inside = [edge for edge in edges if edge[0][1] not in ("cli", "web")]
    assert [edge for edge in inside if edge[1][0] in FRONT_END_PACKAGES] == []


def test_only_the_language_imports_lark(edges):
    assert {name[1] for name, target in edges if target[0] == "lark"} == {"language"}
