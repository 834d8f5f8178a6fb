import pytest
from hypothesis import given, settings

from rulelang import check, parse
from rulelang.catalogue.effort import effort_bits
from rulelang.catalogue.stand_ins import STAND_INS
from rulelang.checker.verdict import is_guessable
from rulelang.language.ruleset import one_line, rules_of
from rulelang.language.tree import Aim
from rulelang.ranking.compare import shares_differing
from tests import reference
from tests.notation import cases
from tests.strategies import rule_sets


def codes(report):
    return [finding.code for finding in report.findings]


def assert_sound(report, players=4):
    assert is_guessable(rules_of(report.rules), players) == report.guessable == (not codes(report))
    for repair in {finding.repair for finding in report.findings} - {None}:
        assert check(repair, players=players).guessable
        assert parse(str(repair)) == repair
    if report.telling_rounds:
        pair = report.rules, report.lookalike
        first, second = (reference.tiers(rules_of(rules), report.example) for rules in pair)
        assert first != second


@pytest.mark.parametrize(
    "case",
    [*cases("verdicts.jsonl"), *cases("familiar_verdicts.jsonl")],
    ids=lambda case: case["text"],
)
def test_verdicts(case):
    report = check(case["text"])
    assert case["finding"] in codes(report) if case["finding"] else report.guessable
    if "telling_rounds" in case:
        assert round(report.telling_rounds, 2) == case["telling_rounds"]
    assert_sound(report)


@settings(max_examples=20)
@given(rule_sets(2))
def test_any_repair_passes(rules):
    assert_sound(check(rules))


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("add 2 to diamonds", []),
        ("only paired cards can win", []),
        ("hearts always win. closest to 7 wins", []),
        ("hearts and kings cannot win", ["hearts cannot win", "kings cannot win"]),
    ],
)
def test_telling_rounds_is_the_least_over_all_look_alikes(text, others):
    """Every look-alike against every round, with no shortlist. Here a moved number is a swap."""
    rules = rules_of(parse(text))
    lookalikes = [rules_of(parse(other)) for other in ["numbers do not matter", *others]]
    for at, rule in enumerate(rules):
        swaps = [(), *((new,) for new in STAND_INS if effort_bits([new]) <= effort_bits([rule]))]
        lookalikes += [rules[:at] + swap + rules[at + 1 :] for swap in swaps]
    lookalikes = [new for new in lookalikes if sum(isinstance(rule, Aim) for rule in new) < 2]
    least = min(filter(None, shares_differing(rules, lookalikes)))
    assert check(text).telling_rounds == pytest.approx(13 * least)


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        ("add 100 to hearts", "hearts always win"),
        ("kings always win", None),
        ("the 7 of clubs always wins", "sevens always win"),
        ("add 3 to all cards", "add 3 to red cards"),
        ("closest to 20", "closest to 7 wins"),
        ("if the total is below 9, lowest wins", "if the total is below 30, lowest wins"),
        ("if the queen of spades is played, lowest wins", "if a queen is played, lowest wins"),
        ("if the total is above 28, lowest wins", "if the total is above 30, lowest wins"),
        ("queens always win", None),
        ("queens count double", None),
        ("the queen of spades cannot win", "queens cannot win"),
        ("only red cards can win; aces are high", "aces are worth 14"),
        ("aces cannot win", None),
        ("highest wins", None),
        ("numbers do not matter", None),
    ],
)
def test_a_repair_keeps_the_cards_or_the_theme(text, repair):
    found = check(text).findings[0].repair
    assert (found and one_line(found)) == repair


@pytest.mark.parametrize(
    ("text", "guessable", "lookalike"),
    [
        ("if the total is above 21, lowest wins", True, "lowest wins"),
        ("if the total is below 22, lowest wins", True, "highest wins"),
        ("if the total is above 22, lowest wins", False, "above 21"),
        ("if the total is above 28, lowest wins", False, "above 30"),
        ("if the total is above 29, lowest wins", True, "above 39"),
        ("if the total is above 35, lowest wins", False, "above 40"),
        ("only red cards can win; cards below 5 always win", True, "below 7"),
        ("only red cards can win; cards below 6 always win", False, "below 5"),
        ("red cards count double; cards worth more than 21 cannot win", True, "face cards"),
        ("closest to 10 wins", True, "tens always win"),
        ("closest to 4 wins", True, "closest to 3"),
    ],
)
def test_a_threshold_is_mistaken_only_for_one_that_people_try_as_soon(text, guessable, lookalike):
    report = check(text)
    assert report.guessable is guessable
    assert lookalike in one_line(report.lookalike)


def test_the_rule_at_fault_is_named():
    message = check("only red cards can win. add 3 to spades").findings[0].message
    assert message.startswith('Rule 2 ("add 3 to spades") changes nothing')
    assert "cancel out" in check("add 2 to hearts. subtract 2 from hearts").findings[0].message


def test_another_table_can_add_a_finding_but_never_remove_one():
    text = "only the majority colour can win"
    assert check(text).guessable
    report = check(text, players=2)
    assert codes(report) == ["no-effect"]
    assert (report.table.players, report.table.rounds) == (2, 26)
    assert_sound(report, players=2)
    assert codes(check("closest to 2 wins", players=10)) == ["rarely-revealed"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("aces are high", "singles out one rank"),
        ("only paired cards can win", "no winner"),
        ("numbers do not matter. red beats black", "tie at the top"),
        ("add 13 to hearts", 'simpler wording ranks the same: "hearts always win"'),
        ("add 1 to hearts. only odd cards can win", "printed on the card"),
        ("add 2 to red cards. add 5 to black cards", "offset each other"),
        ("red wins. odd wins. face cards win. lowest wins", "That is 4 rules"),
    ],
)
def test_notes(text, note):
    assert note in " ".join(check(text).notes)


@pytest.mark.parametrize("start", ["", "if a face card is played, "])
def test_a_subtracted_number_is_named_as_it_is_said(start):
    findings = check(f"{start}subtract 100 from hearts").findings
    assert "the 100: 99 or 101" in findings[0].message
