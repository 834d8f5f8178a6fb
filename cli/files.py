"""Text files and standard input, however they were saved."""

import codecs
import itertools
import math
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from io import BufferedIOBase
from typing import cast

from rulelang import RuleLangError

LARGEST_FILE = 64 * 1024
_NARROW, _MARKED, _UNMARKED = ("utf_8", "cp1252"), ("utf_16", "utf_32"), ("utf_16_le", "utf_16_be")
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
    # Whatever has arrived, since a line cut as bytes may end in half a character.
    first = cast(BufferedIOBase, stream).read1(LARGEST_FILE)
    # It may end in half a character, which the detector would hold against every encoding.
    encoding = _encoding(first) or _encoding(first[: len(first) // 8 * 4]) or "utf_8"
    is_wide = encoding not in _NARROW
    decode = codecs.getincrementaldecoder(encoding)("replace").decode if is_wide else None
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


def _decode(data: bytes) -> str:
    """The text, or a NUL if it is not text."""
    encoding = _encoding(data)
    return data.decode(encoding).removeprefix("\ufeff").removesuffix("\x1a") if encoding else "\0"


def _encoding(data: bytes) -> str | None:
    # Nearly every file is UTF-8, and need not wait for the detector to load.
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode():
            return "utf_8"
    from charset_normalizer import from_bytes

    # Almost any bytes pass for unmarked UTF-16. Real rules in it have a zero for each Latin letter.
    allowed = [*_MARKED, *(_UNMARKED if b"\0" in data else _NARROW)]
    # The limit on mess is off, because it takes a line of suit symbols for noise.
    for match in from_bytes(data, cp_isolation=allowed, threshold=math.inf):
        text = str(match)
        is_latin = 2 * len(text.encode("latin-1", "ignore")) >= len(text)
        if "\0" not in text and (is_latin or match.encoding not in _UNMARKED):
            return match.encoding
    return None
