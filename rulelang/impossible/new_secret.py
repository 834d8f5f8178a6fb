"""A new game's secret."""

from dataclasses import dataclass

from rulelang.games import kinds
from rulelang.games.store import Store
from rulelang.generator.generate import draw
from rulelang.language.ruleset import RuleSet


@dataclass(frozen=True)
class Wish:
    """The style of secret that a table wants, and the topics that it must and must not have."""

    style: str = "classic"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    def secret(
        self, difficulty: int, players: int, seed: int | None = None, store: Store | None = None
    ) -> RuleSet:
        """Without a seed, it is unlike those of the store's games, and most unlike the last few."""
        avoid = saved_secrets(store) if store and seed is None else ()
        return draw(difficulty, seed, players, self.style, self.include, self.exclude, avoid)


def saved_secrets(store: Store) -> list[str]:
    """The canonical text of each saved game's secret, oldest first. Nothing is replayed."""
    texts = (start.get("rules") for start in store.first_events(kinds.IMPOSSIBLE))
    return [text for text in texts if isinstance(text, str)]
