"""Why a sentence has no reading to give. The third way, Senseless, is in `errors`."""

from collections.abc import Sequence
from typing import Any

from rulelang.english.parser.vocabulary import Heading, Word


class Stuck(Exception):
    """No production goes on with this word, or with the end of the sentence if it is None."""

    def __init__(self, word: Word | None, expected: Sequence[Heading]) -> None:
        self.word = word
        self.expected = expected


class TooAmbiguous(Exception):
    """There were too many readings to look at them all. These are some."""

    def __init__(self, readings: list[Any]) -> None:
        self.readings = readings
