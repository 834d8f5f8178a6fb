"""Liar's Poker: the odds table against icepool, and how the bots do.

python -m tests.benchmarks.liars [odds] [bots] [--games N]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from fractions import Fraction

from rulelang import DECK, liars, parse_cards
from rulelang.liars.bids import found, needs
from tests.benchmarks.timing import report, seconds
from tests.liars.matches import wilson, wins

HAND, TOTAL, PROCESSES = "7H 8H KS", 12, 9


def with_icepool():
    """One deal for each bid, from a deck that tells apart only the cards that the bid needs."""
    import icepool

    hand = parse_cards(HAND)

    def chance(bid):
        deck, wanted = {len(needs(bid)): len(DECK) - len(hand)}, {}
        for group, (among, least) in enumerate(needs(bid)):
            cards = [card for at, card in enumerate(DECK) if among >> at & 1]
            held = sum(card in hand for card in cards)
            deck[group], wanted[group] = len(cards) - held, max(0, least - held)
            deck[len(needs(bid))] -= deck[group]
        return (icepool.Deck(deck).deal(TOTAL - len(hand)) >= wanted).probability(True)

    return lambda: {bid: chance(bid) for bid in liars.BIDS}


def first_call(way):
    """Runs in a process of its own. Imports are outside the timing for both."""
    work = with_icepool() if way == "icepool" else lambda: liars.odds_table(hand=HAND, total=TOTAL)
    start = time.perf_counter()
    table = work()
    print(json.dumps([time.perf_counter() - start, [str(chance) for chance in table.values()]]))


def odds():
    times, tables = {"ours": [], "icepool": []}, set()
    for way in [*times] * PROCESSES:
        script = f"from tests.benchmarks.liars import first_call; first_call({way!r})"
        taken, table = json.loads(subprocess.check_output([sys.executable, "-c", script]))
        times[way].append(taken)
        tables.add(tuple(map(Fraction, table)))
    assert len(tables) == 1, "icepool finds other odds"
    ours, theirs = map(statistics.median, times.values())
    figure = f"{theirs / ours:.0f}x ({ours * 1000:.1f} ms against {theirs * 1000:.0f} ms)"
    report("The 340-bid table, first call, against icepool", figure, "100x", theirs >= 100 * ours)


class Watched:
    """A bot whose moves are timed and whose opening bids are noted."""

    def __init__(self, player, times, bluffs):
        self.player, self.times, self.bluffs = player, times, bluffs

    def move(self, view):
        start = time.perf_counter()
        move = self.player.move(view)
        self.times.append(time.perf_counter() - start)
        if not view.bids:
            self.bluffs.append(not found(move, view.hand))
        return move


def bots(games):
    times, bluffs = {"strong": [], "greedy": []}, {"strong": [], "greedy": []}

    def watched(level, seed):
        return Watched(liars.bot(level, seed=seed), times[level], bluffs[level])

    def match(what, level, rivals, count, target=None, make=liars.bot):
        won = wins(level, rivals, range(count), make)
        low, high = wilson(won, count)
        figure = f"{won / count:.1%} of {count:,} games ({low:.1%} to {high:.1%})"
        report(what, figure, *((f"{target:.0%}", won / count >= target) if target else ()))

    match("strong against greedy", "strong", ["greedy"], games, 0.75, watched)
    match("strong against three greedy", "strong", ["greedy"] * 3, games // 2, 0.6, watched)
    match("strong against random", "strong", ["random"], games // 4)
    match("greedy against random", "greedy", ["random"], games // 4)
    for level, opened in bluffs.items():
        share = f"{statistics.mean(opened):.1%} of {len(opened):,}"
        report(f"Opening bids by {level} with none of their cards in hand", share)
    strong, greedy = map(statistics.median, times.values())
    slow = statistics.quantiles(times["strong"], n=100)[-1]
    figure = f"{strong / greedy:.1f}x ({strong * 1000:.1f} ms; 99% within {slow * 1000:.0f} ms)"
    report("A move by strong, against one by greedy", figure, "no noticeable wait", slow < 0.1)
    heard = list(zip(range(1, 10), liars.BIDS[200:], strict=False))
    view = liars.View(seat=0, hand=DECK[:5], counts=(5,) * 10, bids=heard)
    full = seconds(lambda: liars.bot("strong", seed=1).move(view))
    figure = f"{full / greedy:.0f}x ({full * 1000:.0f} ms)"
    report("The same with ten players who have all bid", figure, "no noticeable wait", full < 0.1)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["odds", "bots"], help="odds, bots or both")
    parser.add_argument("--games", type=int, default=2000)
    asked = parser.parse_args()
    if "odds" in asked.parts:
        odds()
    if "bots" in asked.parts:
        bots(asked.games)
