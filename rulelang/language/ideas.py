"""The ideas that a rule's words can hold. Players ask about them, and topics follow from them."""

from enum import StrEnum


class Idea(StrEnum):
    """Each value is the idea's name in the English grammar's word files."""

    MATHS = "maths"
    ADDING = "adding"
    SUBTRACTING = "subtracting"
    MULTIPLYING = "multiplying"
    DIVIDING = "dividing"
    SQUARING = "squaring"
    FIXING = "fixing"
    REVERSING = "reversing"
    DIGITS = "digits"
    SPELLING = "spelling"
    WRAPPING = "wrapping"
    RANK_ORDER = "rank-order"
    PARITY = "parity"
    MULTIPLES = "multiples"
    CUTOFF = "cutoff"
    ONE_CARD = "one-card"
    DISTANCE = "distance"
    TARGET = "target"
    AVERAGE = "average"
    MIDDLE = "middle"
    RUNNER_UP = "runner-up"
    CONDITION = "condition"
    TIE_BREAK = "tie-break"
    TOTAL = "total"
    COUNTING = "counting"
    MAJORITY = "majority"
    MATCHING = "matching"
    SAME_RANK = "same-rank"
    SAME_SUIT = "same-suit"
    SAME_COLOUR = "same-colour"
    RUNS = "runs"
    CIRCLE = "circle"
    BANNING = "banning"
    SUIT_ORDER = "suit-order"


Ideas = tuple[Idea, ...]


def same(trait: str) -> Idea:
    return Idea(f"same-{trait}")


def counting_alike(trait: str) -> Ideas:
    return Idea.COUNTING, Idea.MATCHING, same(trait)


def totalling_alike(trait: str) -> Ideas:
    return Idea.MATHS, Idea.TOTAL, Idea.MATCHING, same(trait)
