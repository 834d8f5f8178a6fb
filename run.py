"""Run a command in the project's own environment, setting that up first when needed.

python3 run.py rules generate --difficulty 2
python3 run.py pytest
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")


def set_up(extras: str) -> None:
    project = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp = HOME / f"installed-{hashlib.sha256(project).hexdigest()[:16]}"
    if stamp.exists() and stamp.read_text().startswith(extras):
        return
    print("Setting up .venv (first run only)...", file=sys.stderr)
    if not any(HOME.glob("installed-*")):
        venv.create(HOME, with_pip=True)
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    install = [*pip, "install", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The dependencies could not be installed; pip's message is above.")
    # pip compiles what it copies, and an editable install copies nothing.
    for folder in ("rulelang", "cli"):
        compileall.compile_dir(ROOT / folder, quiet=2)
    stamp.write_text(extras)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("rulelang needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    name, *arguments = sys.argv[1:]
    set_up("" if name == "rules" else "[dev,plot]")
    command = [str(PROGRAMS / name), *arguments]
    try:
        if os.name == "nt":
            sys.exit(subprocess.call(command))
        os.execv(command[0], command)
    except FileNotFoundError:
        sys.exit(f"There is no command {name!r} here. Try rules or pytest.")


if __name__ == "__main__":
    main()
