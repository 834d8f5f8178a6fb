"""Effort against the model-labelled ratings: `python -m tests.benchmarks.effort`."""

import numpy as np

import rulelang
from rulelang.checker.effort_rating import effort_rating
from rulelang.language.ruleset import rules_of
from tests.notation import cases


def ranks(values):
    """Ties share the middle of their places."""
    return (values[:, None] > values).sum(axis=1) + (values[:, None] == values).sum(axis=1) / 2


def agreement():
    """The rank correlation and the mean error, of each part of the file."""
    rated = cases("effort.jsonl")
    ours = np.array([effort_rating(rules_of(rulelang.parse(case["text"]))) for case in rated])
    theirs = np.array([case["effort"] for case in rated])
    held = np.arange(1, len(rated) + 1) % 3 == 0
    parts = {"used to set the costs": ~held, "held out": held, "together": held | ~held}
    return {
        f"The {at.sum()} {name}": (
            np.corrcoef(ranks(ours[at]), ranks(theirs[at]))[0, 1],
            np.abs(ours - theirs)[at].mean(),
        )
        for name, at in parts.items()
    }


if __name__ == "__main__":
    for name, (correlation, error) in agreement().items():
        print(f"| {name} | {correlation:.2f} | {error:.2f} |")
