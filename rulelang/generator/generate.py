"""Secrets worth playing, drawn at random."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from rulelang.arguments import require_between, seed_of
from rulelang.catalogue.choices import STYLES as STYLES
from rulelang.catalogue.choices import TOPICS as TOPICS
from rulelang.errors import RuleLangError
from rulelang.generator.proposals import Request, every_single, proposals
from rulelang.generator.repeats import Given, Lately, Likeness, Played
from rulelang.generator.worth_playing import is_promising, is_worth_playing
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compiler import Rules
from rulelang.search.pool import HARDEST

_SEEDS = 1_000_000_000
# After so many seeds in a row that give nothing new, a batch lets its secrets be more alike.
_MOST_MISSES = {Likeness.SHAPE: 20, Likeness.NEAR: 1_000, Likeness.SAME: 1_000}
# So many different rule sets are checked before a request is given up.
_MOST_CHECKED = 1_000
_MOST_SECRETS = 1_000_000
# A game goes through the proposals so many times, and a batch through so many seeds, for a secret
# that echoes nothing. Then the least echo will do. For kids, or with topics, an echo may be sure.
_MOST_PASSES = {"kids": 3, "classic": 30, "expert": 30}
_MOST_SEEDS = {"kids": 500, "classic": 5_000, "expert": 5_000}
_MOST_SEEDS_WITH_TOPICS = 60
# Only the start of a batch is chosen in that way, since it is several times slower.
_MOST_SPACED = 8


def generate(
    *,
    difficulty: int = 2,
    seed: int | None = None,
    players: int = 4,
    style: str = "classic",
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
) -> RuleSet:
    """A guessable secret of exactly `difficulty` rules. The same seed gives the same secret.

    `style` is kids, classic or expert. The secret is about every topic in `include`, such as
    "suits", and none in `exclude`. Raises RuleLangError if there is no such secret.
    """
    return draw(difficulty, seed, players, style, include, exclude)


def generate_many(
    count: int,
    *,
    difficulty: int = 2,
    seed: int | None = None,
    players: int = 4,
    style: str = "classic",
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
) -> list[RuleSet]:
    """`count` secrets, no two of which rank alike at a table of `players`.

    The options are those of `generate`. Raises RuleLangError if there are not that many.
    """
    count = require_between("number of secrets", count, 0, _MOST_SECRETS)
    request = Request.of(difficulty, players, style, include, exclude)
    if (seed := seed_of(seed)) is None:
        seed = random.SystemRandom().getrandbits(64)
    drawn = unlike_secrets(difficulty, seed, players, style, request.wanted, request.banned)
    secrets = [secret for _, secret in itertools.islice(drawn, count)]
    if len(secrets) < count:
        # Only single rules are all tried.
        how = "exist" if request.difficulty == 1 else "turned up"
        topics = " with those topics" if request.has_topics else ""
        raise RuleLangError(
            f"Of {request.style} secrets of difficulty {request.difficulty}{topics}, no more than "
            f"{len(secrets):,} {how} that rank differently, and you asked for {count:,}. "
            "Ask for fewer, or change the options."
        )
    return secrets


def draw(
    difficulty: int,
    seed: int | None,
    players: int,
    style: str = "classic",
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    avoid: Sequence[RuleSet | str] = (),
) -> RuleSet:
    """As `generate`, but unlike every secret in `avoid` for as long as another can be found.

    As far as it can, it also has no rule of the last four of those, and no idea of the very last.
    """
    request, seed = Request.of(difficulty, players, style, include, exclude), seed_of(seed)
    fresh = _fresh(request, seed, Played(avoid, request.players)) if avoid else ()
    for rules in itertools.chain(_within_reason(request, fresh), _tried(request, seed)):
        if is_worth_playing(rules, request.players):
            return RuleSet(rules)
    raise request.refusal()


def _dice(seed: int | None) -> random.Random:
    return random.Random(None if seed is None else f"secret {seed}")


def _tried(request: Request, seed: int | None) -> Iterator[Rules]:
    """The seed's proposals, each once."""
    dice = _dice(seed)
    # Every style has secrets for every table, so bad luck alone must never be a refusal.
    if not request.has_topics:
        return _once_each(rules for _ in itertools.count() for rules in proposals(request, dice))
    return _within_reason(request, _once_each(proposals(request, dice)))


def _within_reason(request: Request, stream: Iterable[Rules]) -> Iterator[Rules]:
    may_be_hopeless = request.has_topics and request.difficulty > 1
    return itertools.islice(stream, _MOST_CHECKED if may_be_hopeless else None)


def _fresh(request: Request, seed: int | None, played: Played) -> Iterator[Rules]:
    """The proposals that were never played and then the rest, each with the least echo first."""
    dice, echoing, old = _dice(seed), [], []
    is_narrow = request.has_topics or request.difficulty == 1
    passes = range(1 if is_narrow else _MOST_PASSES[request.style])
    for rules in _once_each(rules for _ in passes for rules in proposals(request, dice)):
        if any(played.lately.echoes(rules)):
            echoing.append(rules)
        elif played.has(rules):
            old.append(rules)
        else:
            yield rules
    for rules in sorted(echoing, key=played.lately.echoes):
        if played.has(rules):
            old.append(rules)
        else:
            yield rules
    yield from old


def _once_each(stream: Iterable[Rules]) -> Iterator[Rules]:
    met: set[Rules] = set()
    for rules in stream:
        if rules not in met:
            met.add(rules)
            yield rules


def unlike_secrets(
    difficulty: int,
    seed: int,
    players: int,
    style: str = "classic",
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    avoid: Sequence[RuleSet | str] = (),
) -> Iterator[tuple[int, RuleSet]]:
    """Secrets that all rank differently, each with the seed that gives it, until none is found.

    Near twins come only when nothing else does. Of single rules, every one is found.
    """
    request = Request.of(difficulty, players, style, include, exclude)
    # This raises the refusal, if there is no such secret at all.
    draw(difficulty, seed, players, style, request.wanted, request.banned)
    given, played = Given(request.players), Played(avoid, request.players)

    def is_old(rules: Rules, likeness: Likeness) -> bool:
        return given.has(rules, likeness) or played.has(rules)

    def is_one_left(likeness: Likeness) -> bool:
        if request.difficulty > 1 or likeness == Likeness.SHAPE:
            return False
        new = (rules for rules in every_single(request) if not is_old(rules, likeness))
        return any(is_worth_playing(rules, request.players) for rules in new)

    seeds = _seeds(seed)
    choice = _Choice(request, seeds, is_old)
    lately = played.lately
    for _ in range(_MOST_SPACED):
        if not (best := choice.take(lately)):
            break
        own_seed, rules = best
        given.add(rules)
        lately = lately.after(rules)
        yield own_seed, RuleSet(rules)

    seeds = itertools.chain(choice.waiting, seeds)
    for likeness in Likeness:
        misses, most_misses = 0, _MOST_MISSES[likeness]
        if likeness == Likeness.SHAPE and request.difficulty == HARDEST:
            # A miss takes longest here.
            most_misses //= 2
        while not misses or misses % most_misses or is_one_left(likeness):
            misses += 1
            for rules in _promising(request, seed := next(seeds)):
                # The seed is dropped at the first old proposal, which saves checking it in full.
                if is_old(rules, likeness):
                    break
                if is_worth_playing(rules, request.players):
                    given.add(rules)
                    misses = 0
                    yield seed, RuleSet(rules)
                    break


def _seeds(first: int) -> Iterator[int]:
    yield first
    dice = random.Random(f"seeds {seed_of(first)}")
    while True:
        yield int(dice.random() * _SEEDS)


def _promising(request: Request, seed: int) -> Iterator[Rules]:
    return (rules for rules in _tried(request, seed) if is_promising(rules, request.players))


class _Choice:
    """Seeds that wait for a turn in a batch. Each must give its own secret, so none is steered."""

    def __init__(
        self, request: Request, seeds: Iterator[int], is_old: Callable[[Rules, Likeness], bool]
    ) -> None:
        self._request, self._is_old = request, is_old
        most = _MOST_SEEDS_WITH_TOPICS if request.has_topics else _MOST_SEEDS[request.style]
        self._seeds = itertools.islice(seeds, most)
        # Each seed's likely secret, which is checked in full only when it is chosen, and its next.
        self.waiting: dict[int, tuple[Rules, Iterator[Rules]]] = {}

    def take(self, lately: Lately) -> tuple[int, Rules] | None:
        """The seed whose secret echoes least, with that secret, unless only old ones are left."""
        while (seed := self._best(lately)) is not None:
            rules, later = self.waiting[seed]
            if is_worth_playing(rules, self._request.players):
                del self.waiting[seed]
                return seed, rules
            if following := next(later, None):
                self.waiting[seed] = following, later
            else:
                del self.waiting[seed]
        return None

    def _best(self, lately: Lately) -> int | None:
        for seed in itertools.chain(list(self.waiting), self._more()):
            rules = self.waiting[seed][0]
            if not (any(lately.echoes(rules)) or self._is_old(rules, Likeness.SHAPE)):
                return seed
        echoes = {seed: lately.echoes(rules) for seed, (rules, _) in self.waiting.items()}
        for _, group in itertools.groupby(sorted(echoes, key=echoes.__getitem__), echoes.get):
            for likeness, seed in itertools.product(Likeness, group):
                if not self._is_old(self.waiting[seed][0], likeness):
                    return seed
        return None

    def _more(self) -> Iterator[int]:
        for seed in self._seeds:
            later = _promising(self._request, seed)
            if rules := next(later, None):
                self.waiting[seed] = rules, later
                yield seed
