import errno
import os
import subprocess
import sys

import pytest

from rulelang.cli.main import is_closed_pipe
from tests.terminal import RULES, Terminal, run


def test_help_does_not_load_numpy_or_lark():
    result = run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert b"generate" in result.stdout
    assert b"click" in result.stderr
    assert b"numpy" not in result.stderr
    assert b"lark" not in result.stderr


def test_a_mistyped_command(rules):
    result = rules("genrate")
    assert result.status == 2
    assert "'generate'" in result.err


@pytest.mark.parametrize("text", ["[hearts, spades] fly", ":hearts: fly", "Ann[/] wins"])
def test_users_text_is_not_markup(text):
    terminal = Terminal("explain", text)
    assert terminal.finish() == 2
    assert text in terminal.main_screen


@pytest.mark.parametrize("text", ["hearts \x1b]0;title\x07 win", "gone\x1b[2J.txt", "a\u202eb c"])
def test_control_characters_do_not_reach_the_terminal(rules, text):
    result = rules("explain", text)
    assert result.status == 2
    assert result.err.replace("\n", "").isprintable()


def test_errors_are_the_same_whatever_the_hash_seed():
    text = "add 2 to\nred kings and queens win\nhaerts win\n7 of of\nodd red cards or 2 to 5 win by"
    first, second = (run("explain", text, PYTHONHASHSEED=seed).stderr for seed in "12")
    assert first == second
    assert first.count(b"column") == 5


def test_a_closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [*RULES, "explain", "lowest wins"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b.txt"))
