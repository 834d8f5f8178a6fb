"""Secrets worth playing, drawn at random."""

import itertools
import random
from collections.abc import Collection, Iterable, Iterator

from rulelang.arguments import require_between, seed_of
from rulelang.catalogue.choices import STYLES as STYLES
from rulelang.catalogue.choices import TOPICS as TOPICS
from rulelang.errors import RuleLangError
from rulelang.generator.proposals import Request, every_single, proposals
from rulelang.generator.repeats import Given, Likeness, Played
from rulelang.generator.worth_playing import is_promising, is_worth_playing
from rulelang.language.ruleset import RuleSet
from rulelang.ranking.compiler import Rules

_SEEDS = 1_000_000_000
# After so many seeds in a row that give nothing new, a batch lets its secrets be more alike.
_MOST_MISSES = {Likeness.SHAPE: 20, Likeness.NEAR: 1_000, Likeness.SAME: 1_000}
# So many different rule sets are checked before a request is given up.
_MOST_CHECKED = 1_000
_MOST_SECRETS = 1_000_000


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
        topics = " with those topics" if request.wanted or request.banned else ""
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
    avoid: Collection[RuleSet | str] = (),
) -> RuleSet:
    """As `generate`, but unlike every secret in `avoid` for as long as another can be found."""
    request, seed = Request.of(difficulty, players, style, include, exclude), seed_of(seed)
    fresh = _tried(request, seed, Played(avoid, request.players)) if avoid else ()
    for rules in itertools.chain(fresh, _tried(request, seed)):
        if is_worth_playing(rules, request.players):
            return RuleSet(rules)
    raise request.refusal()


def _tried(request: Request, seed: int | None, played: Played | None = None) -> Iterator[Rules]:
    """The seed's proposals, each once."""
    dice = random.Random(None if seed is None else f"secret {seed}")
    stream = proposals(request, dice)
    # Every style has secrets for every table, so bad luck alone must never be a refusal.
    if is_sure := not (request.wanted or request.banned or played):
        stream = itertools.chain.from_iterable(proposals(request, dice) for _ in itertools.count())
    new = (rules for rules in _once_each(stream) if not (played and played.has(rules)))
    return new if is_sure or request.difficulty == 1 else itertools.islice(new, _MOST_CHECKED)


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
    avoid: Collection[RuleSet | str] = (),
) -> Iterator[tuple[int, RuleSet]]:
    """Secrets that all rank differently, each with the seed that gives it, until none is found.

    Near twins come only when nothing else does. Of single rules, every one is found.
    """
    request = Request.of(difficulty, players, style, include, exclude)
    # This raises the refusal, if there is no such secret at all.
    draw(difficulty, seed, players, style, request.wanted, request.banned)
    dice = random.Random(f"seeds {seed_of(seed)}")
    given, played = Given(request.players), Played(avoid, request.players)

    def is_old(rules: Rules, likeness: Likeness) -> bool:
        return given.has(rules, likeness) or played.has(rules)

    def is_one_left(likeness: Likeness) -> bool:
        if request.difficulty > 1 or likeness == Likeness.SHAPE:
            return False
        new = (rules for rules in every_single(request) if not is_old(rules, likeness))
        return any(is_worth_playing(rules, request.players) for rules in new)

    for likeness, most_misses in _MOST_MISSES.items():
        misses = 0
        while not misses or misses % most_misses or is_one_left(likeness):
            misses += 1
            for rules in (
                own for own in _tried(request, seed) if is_promising(own, request.players)
            ):
                # The seed is dropped at the first old proposal, which saves checking it in full.
                if is_old(rules, likeness):
                    break
                if is_worth_playing(rules, request.players):
                    given.add(rules)
                    misses = 0
                    yield seed, RuleSet(rules)
                    break
            seed = int(dice.random() * _SEEDS)
