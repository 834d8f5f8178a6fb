"""run.py, with the making of an environment and pip's install stood in for."""

import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def made(monkeypatch):
    calls = []

    def create(home, **options):
        calls.append(options)
        (home / "bin").mkdir(parents=True, exist_ok=True)
        (home / "bin" / "python").touch()

    monkeypatch.setattr(venv, "create", create)
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 0)
    return calls


@pytest.fixture
def clone(tmp_path):
    (tmp_path / "clone").mkdir()
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / "clone")
    return tmp_path / "clone"


def test_a_moved_clone_gets_a_new_environment(made, clone):
    for _ in range(2):
        runpy.run_path(clone / "run.py")["set_up"]("")
    assert made == [{"clear": True, "symlinks": True, "with_pip": True}]
    runpy.run_path(clone.rename(clone.with_name("moved")) / "run.py")["set_up"]("")
    assert len(made) == 2


def test_ctrl_c_while_setting_up(made, clone, monkeypatch, capsys):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "call", interrupted)
    monkeypatch.setattr(sys, "argv", ["run.py", "rules"])
    with pytest.raises(SystemExit, match="130"):
        runpy.run_path(clone / "run.py", run_name="__main__")
    assert "Run it again" in capsys.readouterr().err
