"""The library gives each thread the answers that it would give one alone."""

import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import rulelang
from rulelang.language.ruleset import rules_of
from rulelang.ranking import evaluator
from rulelang.ranking.rounds import Rounds, sample


def interrupted(work, line):
    """Its result here, and in a second thread that runs while this one waits at its nth line."""
    lines, others = itertools.count(), []

    def trace(frame, event, argument):
        if event == "line" and next(lines) == line:
            others.append(pool.submit(work))
            # The other thread cannot finish if it needs a lock that this one holds.
            wait(others, timeout=0.5)
        return trace if frame.f_globals["__name__"].startswith("rulelang") else None

    before = sys.gettrace()
    with ThreadPoolExecutor(1) as pool:
        sys.settrace(trace)
        try:
            own = work()
        finally:
            sys.settrace(before)
    return [own, *(other.result() for other in others)]


def test_no_thread_sees_what_another_has_half_worked_out():
    rules = rules_of(rulelang.parse("paired cards cannot win; the majority suit cannot win"))

    def fresh_work():
        rounds, choice = Rounds(sample(4, 64).cards), evaluator.Choice(rules)
        return lambda: evaluator.tiers([choice], rounds).tolist()

    expected = fresh_work()()
    for line in itertools.count():
        results = interrupted(fresh_work(), line)
        if len(results) == 1:
            break
        assert results == [expected, expected]
    assert line > 20


def test_a_kept_array_cannot_be_written_to():
    with pytest.raises(ValueError, match="read-only"):
        sample(4, 64).matches("rank")[0] += 1


_FIRST_CALLS = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
import rulelang

def bid():
    view = rulelang.liars.View(seat=0, hand="KH 2S", counts=[2, 2], bids=[(1, "two 8s")])
    return rulelang.liars.bot("strong", seed=1).move(view)

calls = 2 * [
    lambda: rulelang.compare("paired cards cannot win", "only unpaired cards can win"),
    lambda: rulelang.check("the majority colour always wins"),
    lambda: rulelang.ask("paired cards cannot win", "can a king win?"),
    lambda: rulelang.generate(seed=3),
    lambda: rulelang.solve("2H > 5S > 9C > KD", difficulty=1),
    bid,
]
threads = len(calls) if sys.argv[1] == "together" else 1
start = threading.Barrier(threads)
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(threads) as pool:
    print(*pool.map(lambda call: (start.wait(), call())[1], calls), sep="\\n")
"""


def test_first_calls_made_together_agree_with_calls_made_in_turn():
    def answers(how):
        command = [sys.executable, "-c", _FIRST_CALLS, how]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=300).stdout

    assert answers("together") == answers("in turn")
