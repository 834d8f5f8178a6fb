"""Every kind of question, against many secrets and a plain reading of its read-back.

For a long run: `python -m tests.questions.test_oracle PLAYERS FIRST_SEED SECRETS`.
"""

import itertools
import random
import re
import sys
from collections import Counter

import rulelang
from rulelang.cards import SUITS
from tests.questions import form_oracle, oracle
from tests.questions.table import SETS, Table
from tests.strategies import seeded_rule_set

MEANINGS = oracle.MEANINGS | form_oracle.MEANINGS
CARDS = [name for name in SETS if name.startswith("the ")]
KINDS = [name for name in SETS if "cards" in name]
RANKS = [name for name in SETS if name not in (*CARDS, *KINDS, *SUITS)]
FILLINGS = {
    "card": CARDS,
    "suit": SUITS,
    "rank": RANKS,
    "kind": KINDS,
    "wide": [*SUITS, *KINDS],
    "cards": [*SUITS, *KINDS, *RANKS],
    "number": [2, 5, 7, 10, 13],
    "end": ["highest", "lowest"],
    "way": ["higher", "lower"],
    "colour": ["red", "black"],
    "extreme": ["best", "worst"],
    "place": ["best", "second best", "third best", "worst"],
    "order": list(map(", ".join, itertools.permutations(SUITS))),
}


def filled(template, table, dice):
    """The question and what fills it, leaning to what the secret names, which gets more yeses."""
    chosen = []
    for slot in re.findall(r"\{(\w+)\}", template):
        free = [words for words in FILLINGS[slot] if words not in chosen]
        named = [words for words in free if str(words) in table.text]
        chosen.append(dice.choice(named if named and dice.random() < 0.7 else free))
    return re.sub(r"\{\w+\}", "{}", template).format(*chosen), [SETS.get(w, w) for w in chosen]


def secret(seed):
    """The generator's own secrets, and stranger ones."""
    if seed % 2:
        return seeded_rule_set(seed, 3)
    return rulelang.generate(difficulty=1 + seed // 2 % 3, seed=seed)


def verdicts(rules, players, dice):
    """Each template with the oracle's answer, and what is wrong with the product's, if anything."""
    table = Table(rules, players)
    for template, meaning in MEANINGS.items():
        question, slots = filled(template, table, dice)
        answer, meant = rulelang.ask(rules, question, players=players), meaning(table, *slots)
        is_right = answer.answer is not None and meant in (None, answer.answer)
        if is_right and answer.reading == question:
            yield template, meant, ""
        else:
            yield template, meant, f"{question} {meant}, not {answer}, for {table.lines}"


def test_every_kind_of_question_agrees_with_the_oracle():
    # The same dice ask much the same questions, which are then read only once.
    found = [each for seed in (1, 3) for each in verdicts(secret(seed), 2, random.Random(0))]
    assert [fault for _, _, fault in found if fault] == []
    assert sum(meant is None for _, meant, _ in found) < len(found) / 5


if __name__ == "__main__":
    players, first, count = map(int, sys.argv[1:])
    seen = Counter()
    for seed in range(first, first + count):
        for template, meant, fault in verdicts(secret(seed), players, random.Random(seed)):
            seen.update([(template, meant), "faults" if fault else meant])
            print(fault, end="\n" * bool(fault), flush=True)
    print(f"{len(MEANINGS)} kinds:", {key: seen[key] for key in (True, False, None, "faults")})
    print("Never yes:", [template for template in MEANINGS if not seen[template, True]])
