"""Run a command in the project's own environment, setting that up first when needed.

python3 run.py rules generate --difficulty 2
python3 run.py pytest
"""

import compileall
import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
INTERRUPTED = 130


def says(stamp: Path, start: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="utf-8").startswith(start)


def set_up(extras: str) -> None:
    # An environment holds its own path and its interpreter's, so it cannot outlive either.
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    made, installed = HOME / "made", HOME / "installed"
    is_sound = says(made, place) and PYTHON.exists()
    if is_sound and says(installed, project + extras):
        return
    print("Setting up .venv (first run only)...", file=sys.stderr)
    if not is_sound:
        try:
            # A copy of the interpreter cannot find its library under some builds, such as uv's.
            venv.create(HOME, clear=True, symlinks=os.name != "nt", with_pip=True)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            sys.exit(f"{HOME} could not be made: {error}\nOn Debian, install python3-venv first.")
        made.write_text(place, encoding="utf-8")
    installed.unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    install = [*pip, "install", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The dependencies could not be installed; pip's message is above.")
    # pip compiles what it copies, and an editable install copies nothing.
    for folder in ("rulelang", "cli", "web"):
        compileall.compile_dir(ROOT / folder, quiet=2)
    installed.write_text(project + extras, encoding="utf-8")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("rulelang needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    name, *arguments = sys.argv[1:]
    try:
        set_up("" if name == "rules" else "[dev,plot]")
    except KeyboardInterrupt:
        print("\nStopped. Run it again to finish setting up.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    command = [str(PROGRAMS / name), *arguments]
    try:
        if os.name == "nt":
            # Ctrl-C reaches the command too, which decides what it means.
            signal.signal(signal.SIGINT, lambda *_: None)
            sys.exit(subprocess.call(command))
        os.execv(command[0], command)
    except FileNotFoundError:
        sys.exit(f"There is no command {name!r} here. Try rules or pytest.")


if __name__ == "__main__":
    main()
