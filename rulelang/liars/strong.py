"""The strong bot: imagines deals that fit the bids heard, and plays the move that risks least.

Only whole numbers are summed, and floats are only added, multiplied and divided one by one, so
that a seed gives the same moves on every machine.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from rulelang.cards import DECK, INDEX
from rulelang.liars import hunches
from rulelang.liars.bids import BIDS, Bid, found, place
from rulelang.liars.hunches import CERTAIN, Flags
from rulelang.liars.seat import CALL, Call, View, seats_after

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

DEALS = 400
# Raises that get a look ahead: the likeliest in the imagined deals, and the lowest as bluffs.
LIKELIEST, LOWEST = 24, 16
# How another player is thought to bid: the likeliest raise, a plausible one, or anything at all.
GREEDY, PLAUSIBLE, BLUFFING = 0.7, 0.2, 0.1
# How often the next player is thought to call by the bid's own chance, whatever raise is at hand.
WARY = 0.1
# The risk in percent of raising at the next turn, when some raise would hold and when none would.
RISK_WITH_ROOM, RISK_CORNERED = 25, 85
# The rest are divided by the number of players, as a seat's share of the risk is.
# A raise is in the mix when its risk is within this much of the least.
MIX = 0.1
# How often it looks for a bid that none of its own cards backs, and the extra risk it will take.
BLUFFS, DARING_OPENING, DARING_LATER = 0.4, 1.4, 0.4


def choose(view: View, luck: Random) -> Bid | Call:
    hands = _imagine(view, luck)
    holds = hunches.holding(np.logical_or.reduce(list(hands.values())))
    truth = holds.sum(axis=0)
    first = _lowest_raise(view, len(view.bids))
    likeliest = first + np.argsort(-truth[first:], kind="stable")[:LIKELIEST]
    places = np.union1d(likeliest, np.arange(first, min(first + LOWEST, len(BIDS))))
    risks = _risks(view, places, hands, holds)
    # A call gives nothing away, so there is no need to mix when it is best.
    if view.bids and truth[place(view.bids[-1][1])] / DEALS <= risks.min():
        return CALL
    players = sum(map(bool, view.counts))
    if luck.random() < BLUFFS / players:
        unbacked = np.array([not found(BIDS[at], view.hand) for at in places])
        daring = DARING_LATER if view.bids else DARING_OPENING
        bluffs = unbacked & (risks <= risks.min() + daring / players)
        if bluffs.any():
            places, risks = places[bluffs], risks[bluffs]
    (chosen,) = _draw(np.maximum(risks.min() + MIX / players - risks, 0), 1, luck)
    return BIDS[int(places[chosen])]


def _lowest_raise(view: View, turn: int) -> int:
    """The place of the lowest bid that could be made at this turn of the round."""
    if not turn:
        return 0
    return int(hunches.lowest_raises(view.rank_suits)[place(view.bids[turn - 1][1])])


def _imagine(view: View, luck: Random) -> dict[int, Flags]:
    """Each seat's hand in each of DEALS deals, drawn in proportion to how well they fit."""
    own = np.zeros((DEALS, len(DECK)), np.bool_)
    own[:, [INDEX[card] for card in view.hand]] = True
    hands, taken = {view.seat: own}, own
    # The latest bidder first: where two imagined hands want one card, the first keeps it.
    bidders = [seat for seat, _ in reversed(view.bids)]
    for seat in dict.fromkeys([*bidders, *range(len(view.counts))]):
        count = view.counts[seat]
        if seat == view.seat or not count:
            continue
        wanted = np.zeros_like(own)
        if seat in bidders:
            tried = _deal(count, wanted, own, luck)
            wanted = tried[_draw(_fit(view, seat, tried), DEALS, luck)]
        hands[seat] = _deal(count, wanted, taken, luck)
        taken = taken | hands[seat]
    return hands


def _noise(count: int, luck: Random) -> NDArray[np.int32]:
    return np.frombuffer(luck.randbytes(2 * count), "<u2").astype(np.int32)


def _deal(count: int, wanted: Flags, taken: Flags, luck: Random) -> Flags:
    """Hands of the wanted cards that are not taken, filled up at random."""
    order = _noise(taken.size, luck).reshape(taken.shape) << 6 | np.arange(
        len(DECK), dtype=np.int32
    )
    order += (2 * taken.astype(np.int32) - wanted) << 22
    hands: Flags = order <= np.sort(order, axis=1)[:, count - 1 : count]
    return hands


def _draw(weights: Floats, count: int, luck: Random) -> Places:
    """Indexes in proportion to their weights: evenly spaced along them, then shuffled."""
    ends = np.cumsum((weights / weights.max() * CERTAIN).astype(np.int64))
    points = (np.arange(count) * ends[-1] + int(luck.random() * ends[-1])) // count
    drawn: Places = np.searchsorted(ends, points, side="right")
    return drawn[np.argsort(_noise(count, luck), kind="stable")]


def _fit(view: View, seat: int, hands: Flags) -> Floats:
    """How likely each hand was to make the bids that this seat has made."""
    table = hunches.chances(hands, view.counts[seat], sum(view.counts))
    fit = np.ones(DEALS)
    for turn, (bidder, bid) in enumerate(view.bids):
        if bidder != seat:
            continue
        first = _lowest_raise(view, turn)
        options, chance = table[:, first:], table[:, place(bid)]
        best = options.max(axis=1)
        greedy = (chance == best) & ~(options[:, place(bid) - first + 1 :] == best[:, None]).any(1)
        if turn:
            greedy &= table[:, place(view.bids[turn - 1][1])] + best > CERTAIN
        appeal = (options >> 8).astype(np.int64) ** 2
        plausible = appeal[:, place(bid) - first] / (appeal.sum(axis=1) + 1)
        bluffing = 1 / min(options.shape[1], 30)
        fit = fit * (GREEDY * greedy + PLAUSIBLE * plausible + BLUFFING * bluffing)
        fit = fit / fit.max()
    return fit


def _risks(view: View, places: Places, hands: dict[int, Flags], holds: Flags) -> Floats:
    """The chance of losing the round after each raise, looking as far as this seat's next turn.

    Arrays here have a row for each deal and a column for each raise.
    """
    others = seats_after(view.counts, view.seat)
    lowest = hunches.lowest_raises(view.rank_suits)
    deals = np.arange(DEALS)[:, None]
    standing, lies = np.tile(places, (DEALS, 1)), ~holds[:, places]
    uncalled = np.ones_like(lies)
    for seat in others:
        table = hunches.chances(hands[seat], view.counts[seat], sum(view.counts))
        best = hunches.best_from(table)
        doubt, above = CERTAIN - table[deals, standing], lowest[standing]
        uncalled &= doubt < best.chance[deals, above]
        if seat == others[0]:
            caught = (lies & ~uncalled).sum(axis=0)
            suspects = doubt > CERTAIN // 2
            if_wary = (lies & suspects).sum(axis=0) + (~suspects).sum(axis=0) / (len(others) + 1)
        standing = best.place[deals, above].astype(np.intp)
    later = _risk_on_return(standing, uncalled, holds, lowest)
    risks: Floats = ((1 - WARY) * (caught + later) + WARY * if_wary) / DEALS
    return risks


def _risk_on_return(standing: Places, returns: Flags, holds: Flags, lowest: Places) -> Floats:
    """The deals lost when the turn comes back, calling or raising by the bid that then stands."""
    highest_true = len(BIDS) - 1 - holds[:, ::-1].argmax(axis=1)
    cornered = lowest[standing] > highest_true[:, None]
    true = np.take_along_axis(holds, standing, axis=1)
    columns = standing.shape[1]
    case = standing + np.arange(columns) * len(BIDS)

    def deals(which: Flags) -> Places:
        counts = np.bincount(case[returns & which], minlength=columns * len(BIDS))
        return counts.reshape(columns, len(BIDS))

    raising = RISK_CORNERED * deals(cornered) + RISK_WITH_ROOM * deals(~cornered)
    risks: Floats = np.minimum(100 * deals(true), raising).sum(axis=1) / 100
    return risks
