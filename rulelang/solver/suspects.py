"""Which line was stacked wrongly, when nothing fits them all."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from rulelang.catalogue.pools import solver_pool
from rulelang.ranking.stacks import Stack, as_arrays, as_row
from rulelang.search.pool import HARDEST
from rulelang.search.search import search

_PARTS = 5
_FIRST_PIECE = 4
_MOST_FITS = 4_000


def suspects(lines: Mapping[int, Stack], difficulty: int | None) -> tuple[int, ...]:
    """The lines without any one of which something fits, that with the simplest fit first.

    One wrong line lies in one part of the file, so each part is left out in turn. What then fits
    is held against that part's lines.
    """
    pool, sizes = solver_pool(), range(difficulty or 1, (difficulty or HARDEST) + 1)
    copies = Counter(map(as_row, lines.values()))
    ordered = sorted(lines, key=lambda line: as_row(lines[line]))
    simplest: dict[int, tuple[int, int, int]] = {}
    for start in range(min(_PARTS, len(lines)) if len(lines) > 1 else 0):
        part = dict.fromkeys(ordered[start::_PARTS])
        others = as_arrays([stack for line, stack in lines.items() if line not in part])
        rows = search(pool, sizes, others, most=_MOST_FITS).rows
        # The one line that each row fails, or 0 so far. A row that fails two is dropped.
        failed = np.zeros(len(rows), int)
        line_of = {as_row(lines[line]): line for line in part}
        for stacks in as_arrays([lines[line] for line in part]):
            at = 0
            while len(rows) and at < stacks.rounds.count:
                # Most rows fail soon, so the pieces start small and double.
                count = min(at + _FIRST_PIECE, pool.rounds_at_once(rows, stacks.rounds.size))
                piece = stacks.part(slice(at, at + count))
                missed, at = pool.misses(rows, piece), at + piece.rounds.count
                numbers = np.array([line_of[row] for row in piece.rows()])
                kept = missed.sum(axis=1) + (failed > 0) <= 1
                rows, failed = rows[kept], (failed + missed @ numbers)[kept]
        for line, first, count in zip(
            *np.unique(failed, return_index=True, return_counts=True), strict=True
        ):
            if line and copies[as_row(lines[line])] == 1:
                best = rows[first : first + 1]
                simplest[int(line)] = int(np.count_nonzero(best)), pool.effort(best)[0], -count
    return tuple(sorted(simplest, key=lambda line: (simplest[line], line)))
