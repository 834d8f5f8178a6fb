"""Text files and standard input, however they were saved."""

import codecs
import itertools
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext

from rulelang.errors import RuleLangError

LARGEST_FILE = 64 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = (b"%PDF", b"{\\rtf", b"PK\x03\x04")


def read_text(path: str, name: str | None = None) -> str:
    """The text of a file, or of standard input for "-". Messages call it `name`."""
    name = name or display_name(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise RuleLangError(f"{name}: no such file.") from None
    except IsADirectoryError:
        raise RuleLangError(f"{name} is a folder, not a file.") from None
    except OSError as error:
        raise RuleLangError(f"{name} cannot be read: {str(error.strerror).lower()}.") from None
    if len(data) > LARGEST_FILE:
        raise RuleLangError(f"{name} is over the limit of 64 KiB.")
    text = _decode(data)
    if "\0" in text or data.startswith(_DOCUMENTS):
        raise RuleLangError(f"{name} is a binary file or a document. Save it as plain text.")
    return text


def display_name(path: str) -> str:
    return "standard input" if path == "-" else path


def piped_lines() -> Iterator[str | RuleLangError]:
    """Standard input a line at a time, each as soon as it arrives, or why a line is refused."""
    if sys.stdin is None:
        return
    stream = sys.stdin.buffer
    first = stream.readline(LARGEST_FILE)
    encoding = _wide_encoding(first)
    decode = codecs.getincrementaldecoder(encoding)("replace").decode if encoding else None
    # Narrow text is cut into lines as bytes, since each line may have its own encoding.
    line, too_long = "", RuleLangError("That line is over the limit of 64 KiB, so it was skipped.")
    for data in itertools.chain([first], iter(lambda: stream.readline(LARGEST_FILE), b"")):
        text = decode(data) if decode else data.decode("latin-1")
        *whole, line = re.split(r"\r\n|[\r\n]", line + text)
        for each in whole:
            yield too_long if len(each) > LARGEST_FILE else each if decode else _narrow(each)
        line = line[: LARGEST_FILE + 1]
    if line:
        yield too_long if len(line) > LARGEST_FILE else line if decode else _narrow(line)


def _narrow(line: str) -> str:
    return _decode(line.encode("latin-1"))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: in English text, every other byte is zero.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) * 0.3 and not min(even, odd):
        return "utf-16-le" if odd else "utf-16-be"
    return None


def _decode(data: bytes) -> str:
    for encoding in (_wide_encoding(data) or "utf-8-sig", "cp1252"):
        try:
            return data.decode(encoding).removesuffix("\x1a")
        except UnicodeDecodeError:
            continue
    return "\0"
