"""The saved games of both kinds: listing them, and finding one to carry on with."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rulelang.errors import StoreError
from rulelang.games import kinds
from rulelang.games.store import Damaged, Head, SavedGame, Store, Summary


def listing(store: Store) -> list[Head | Damaged]:
    """Every game, oldest first. Only one of an unknown kind has no summary."""
    games, learned = store.games(), {}
    for at, head in enumerate(games):
        if isinstance(head, Head) and head.summary is None and is_known(head):
            try:
                learned[head] = summary = _replayed(store.game(head.id))
                games[at] = replace(head, summary=summary)
            except StoreError:
                games[at] = Damaged(head.id)
    if learned:
        # If it cannot be kept, the next listing only does the same work again.
        with suppress(StoreError):
            store.remember(learned)
    return games


def is_known(head: Head) -> bool:
    return head.kind in kinds.IMPOSSIBLE + kinds.LIARS


def summary_of(saved: SavedGame) -> Summary:
    return saved.head.summary or _replayed(saved)


def unfinished(store: Store, kind: str) -> Iterator[SavedGame]:
    """Newest first."""
    for head in store.newest_first(kind):
        if head.summary and head.summary.over:
            continue
        if not summary_of(saved := store.game(head.id)).over:
            yield saved


def _replayed(saved: SavedGame) -> Summary:
    # Each game is imported only if it is needed, since one of them waits for NumPy.
    if saved.head.kind in kinds.LIARS:
        from rulelang.liars.engine import resume

        return resume(saved).summary()
    from rulelang.impossible.engine import ENGINE, Table

    return Table.resume(ENGINE, saved).summary()
