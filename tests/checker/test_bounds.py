"""The check's work is bounded by counting, and a report says where that cut it short."""

from pathlib import Path

import pytest

from rulelang import check, parse
from rulelang.language.ruleset import rules_of
from rulelang.ranking import evaluator
from rulelang.search.comparer import Comparer
from rulelang.search.edits import drops, group_drops
from rulelang.search.work import work_of

SLOW = (Path(__file__).parent.parent / "cases" / "slow_check.txt").read_text(encoding="utf-8")


def is_sampled(report):
    return any("was sampled" in note for note in report.notes)


def test_rules_that_seldom_act_are_not_each_tried_on_every_round(monkeypatch):
    stacked, tiers = [], evaluator.tiers

    def counting(rules, rounds):
        stacked.append(rounds.count)
        return tiers(rules, rounds)

    monkeypatch.setattr(evaluator, "tiers", counting)
    report = check(SLOW, players=10)
    assert 0 < sum(stacked) < 100 * 270_725
    assert {"too-complex", "rarely-revealed"} <= {finding.code for finding in report.findings}
    assert is_sampled(report)


def test_a_round_that_told_once_settles_later_comparisons():
    rules = rules_of(parse(SLOW))
    comparer = Comparer(rules, work=12 * work_of(rules, 270_725) + 600 * work_of(rules, 512))
    assert not any(comparer.same(edit.rules) for edit in drops(rules))
    assert not any(comparer.same(left) for _, left in group_drops(rules))
    assert not comparer.sampled


def test_without_the_work_for_a_proof_nothing_is_called_the_same():
    one, other = (rules_of(parse(f"{text} pairs win")) for text in ("", "kings win;"))
    other = other[::-1]
    assert Comparer(one).same(other)
    comparer = Comparer(one, work=work_of(other, 100_000))
    assert not comparer.same(other)
    assert comparer.sampled


@pytest.mark.parametrize("players", [4, 5])
def test_an_ordinary_secret_is_not_sampled(players):
    report = check("add 3 to red cards; pairs always win; lowest wins", players=players)
    assert report.table.exact
    assert not is_sampled(report)


def test_a_long_rule_set_has_a_sampled_figure_for_five_players():
    text = "; ".join(f"if {n}s are played, multiply {n}s by {n}" for n in range(2, 10))
    assert not check(text, players=5).table.exact
