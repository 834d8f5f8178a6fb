"""Rule files as people save them."""

import os

import pytest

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


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"{\\rtf1 lowest wins}", "plain text"),
        (b"Tuesday game\nlowest wins\n", "start it with #"),
        (b"lowest wins\nadd 2 to harts\n", "line 2, column 10"),
        (b"lowest wins\n---\nhearts win\n", "2 rule sets"),
        (b"#" * 65_537, "64 KiB"),
    ],
    ids=range(7),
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
