"""The table of effort: how late people think of each idea, in bits. Familiar ideas are cheap.

A rule costs its kind, its set and its number. Each node states which entries are its own.
"""

from math import inf

# Kinds.
HIGHEST = 0.0
LOWEST = 1.0
ALWAYS_WIN = 1.5
ONLY = CANNOT = ADD = 2.0
RANK_LAST = SUBTRACT = MULTIPLY = WORTH = CLOSEST = 2.5
SUIT_ORDER = NO_NUMBERS = 3.5
FARTHEST = SECOND = 4.0
ODDITY = 5.5
FAR_FETCHED = 9.0

# What a rule costs more when it is wrapped in one of these.
AMONG = TIE_BREAK = 1.5
CONDITION = 4.5

# Sets.
COLOUR = 1.0
FACE = 1.5
SUIT = ODD_OR_EVEN = 2.0
ACES_OR_KINGS = 2.5
NUMBER_CARDS = 3.0
RANGE = TOTAL = 3.5
PRIME = OTHER_RANK = 4.0
BY_THE_ROUND = OTHER_SET = 4.5
# So that one rule on a combined set costs what two rules on its members do.
NOT, JOIN = 1.0, 2.0

# Numbers, as {up to this size: cost}.
ADDED = {2: 1.5, 3: 2.0, 5: 2.5, inf: 4.0}
TIMES = {2: 0.5, 3: 1.5, inf: 3.0}
AS_IN_BLACKJACK, WORTH_NOTHING, OTHER_WORTH = 0.5, 1.0, 3.5
TARGET_SEVEN, OTHER_NUMBER = 1.5, 3.0

# Wholes.
ACES_HIGH = 2.5
EACH_SUM = 1.5
ARITHMETIC_INTO_DISTANCE = 3.0

# The bits at which the rating reaches 1, 2, 3, 4 and 5.
SCALE = (2.5, 5.0, 9.0, 14.0, 21.0)


def by_size(row: dict[float, float], number: int) -> float:
    return next(cost for most, cost in row.items() if abs(number) <= most)
