import re
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.txt"))


def verdict(path):
    return re.match(r"# Verdict: (\S+)\n", path.read_text(encoding="utf-8")).group(1)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_an_example_gets_the_verdict_that_it_states(rules, path):
    result = rules("check", path, "--json")
    codes = [finding["code"] for finding in result.json[0]["findings"]]
    if verdict(path) == "guessable":
        assert (result.status, codes) == (0, [])
    else:
        assert (result.status, codes[0]) == (1, verdict(path))


def test_every_verdict_has_an_example():
    verdicts = {"guessable", "no-effect", "hidden-number", "rarely-revealed", "too-complex"}
    assert set(map(verdict, EXAMPLES)) == verdicts
