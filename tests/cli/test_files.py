"""Rule files as people save them."""

import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from rulelang.cli.files import piped_lines, read_text

CLEAN = "# Zoë's secret\nclubs get -2\nface cards can't win\nclosest to 7 wins\n"
READING = ["subtract 2 from clubs", "face cards cannot win", "closest to 7 wins"]
CURLY = CLEAN.replace("'", "’").replace("-", "–")
SAVED = {
    "utf-8": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "cp1252": CURLY.encode("cp1252"),
    "curly": CURLY.encode(),
    "minus": CLEAN.replace("-", "−").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "bullets": CLEAN.replace("\n", "\n• ").encode(),
    "empty lines": CLEAN.replace("\n", "\n \n\n").encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_it_reads_as_the_clean_file_does(rules, tmp_path, name):
    path = tmp_path / "secret.txt"
    path.write_bytes(SAVED[name])
    assert rules("explain", path, "--json").json["rules"] == READING
    assert rules("explain", "-", "--json", input=SAVED[name]).json["rules"] == READING


SHORT = ["low", "red×2", "low\u00a0wins", "As 10’s 4d", "“low”"]
SUITS = ["♥ +4", "♦ < ♣ < ♥ < ♠", "7♣ J♦ 3♠ A♥"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("cp1252", [*SHORT, "# ————————————————\nlow"]),
        ("utf-16", ["# 秘密のルールをここに書きます\nlow", "\nlow"]),
        *((encoding, SHORT + SUITS) for encoding in UNICODE),
    ],
)
def test_a_few_characters_are_enough_in_a_file_or_a_pipe(tmp_path, monkeypatch, encoding, texts):
    path = tmp_path / "secret.txt"
    for text in (text + end for text in texts for end in ("", "\n", "\r\n")):
        path.write_bytes(data := text.encode(encoding))
        assert read_text(str(path)) == text
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert list(piped_lines()) == text.splitlines()


def test_a_utf_8_file_does_not_wait_for_the_detector(tmp_path):
    (path := tmp_path / "secret.txt").write_bytes(SAVED["curly"])
    command = [sys.executable, "-X", "importtime", "-m", "rulelang", "explain", path]
    imported = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"rulelang.cli.files" in imported and b"charset_normalizer" not in imported


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\1", "binary"),
        (b"lowest wins\0", "binary"),
        (b"{\\rtf1 lowest wins}", "plain text"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "plain text"),
        (b"PK\x03\x04\x14\0\6\0[Content_Types].xml", "plain text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16), "plain text"),
        (b"Tuesday game\nlowest wins\n", "start it with #"),
        (b"lowest wins\nadd 2 to harts\n", "line 2, column 10"),
        (b"lowest wins\n---\nhearts win\n", "2 rule sets"),
        (b"#" * 65_537, "64 KiB"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_named_with_the_cause(rules, tmp_path, data, cause):
    path = tmp_path / "secret.txt"
    path.write_bytes(data)
    result = rules("rank", path, "KH")
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith(str(path))
    assert cause in result.err


def test_a_folder(rules, tmp_path):
    assert "is a folder" in rules("explain", tmp_path).err


@pytest.mark.parametrize("name", ["secret.txt", "my secret.txt", "../gone", "games/tuesday"])
def test_a_missing_file_is_not_a_syntax_error(rules, name):
    assert rules("explain", name).err == f"{name}: no such file.\n"


def test_an_unreadable_file(rules, tmp_path):
    loop = tmp_path / "loop.txt"
    os.symlink(loop, loop)
    assert "cannot be read" in rules("explain", loop).err


def test_a_pipe_may_arrive_with_half_a_character(monkeypatch):
    class Halting(io.BytesIO):
        def read1(self, size):
            return self.read(13)

    stdin = SimpleNamespace(buffer=Halting("KH QD\n7S 7C\n".encode("utf-16")))
    monkeypatch.setattr("sys.stdin", stdin)
    assert list(piped_lines()) == ["KH QD", "7S 7C"]
