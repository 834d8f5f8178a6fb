import pytest

from rulelang import parse
from rulelang.catalogue.repertoire import repertoire
from rulelang.catalogue.rules import CATALOGUE, EVERYDAY
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import rules_of
from rulelang.language.tree import Among, If


def test_its_size():
    by_card, by_round, plain = 11 + 13 + 3 + 10 + 10, 4, 11
    size = 4 * by_card + 3 * by_round + (24 + 3 + 14) * plain + 2 * 13 + 1 + 6
    assert len(set(CATALOGUE)) == len(CATALOGUE) == size


def test_every_rule_reads_back():
    # Conditions are slow to read, and are made of the same few parts.
    rules = {
        *CATALOGUE,
        *(r for n, r in enumerate(repertoire()) if n % 9 == 0 or not isinstance(r, If)),
    }
    rules = {rule for rule in rules if not isinstance(rule, Among)}
    assert [rule for rule in rules if rules_of(parse(rule_text(rule))) != (rule,)] == []


@pytest.mark.parametrize(
    ("text", "is_everyday"),
    [
        ("add 5 to hearts", True),
        ("add 6 to hearts", False),
        ("subtract 10 from face cards", True),
        ("subtract 6 from red cards", False),
        ("multiply clubs by 4", False),
        ("sevens always win", False),
    ],
)
def test_the_everyday_part(text, is_everyday):
    (rule,) = rules_of(parse(text))
    assert rule in CATALOGUE
    assert (rule in EVERYDAY) == is_everyday


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("lowest wins", 1),
        ("closest to 7 wins", 2),
        ("closest to the average wins", 2),
        ("number cards are reversed", 2),
        ("sevens always win", 2),
        ("cards above 7 cannot win", 3),
        ("add 2 to diamonds", 3),
        ("twos, fives and nines always win", 4),
    ],
)
def test_complexity(text, things):
    assert sum(rule.complexity for rule in rules_of(parse(text))) == things
