"""A game in plain sentences, for any front end. `show` writes a stack in the front end's way."""

from collections.abc import Callable, Iterator
from typing import assert_never

from rulelang.impossible.guesses import Closeness, Difference, Refuted, Repeats
from rulelang.impossible.review import Review
from rulelang.impossible.state import Settings
from rulelang.impossible.story import (
    Amended,
    Fix,
    Happening,
    Hint,
    NearMiss,
    Round,
    Seating,
    TakenBack,
    Turn,
)
from rulelang.impossible.theories import Trial
from rulelang.impossible.view import View
from rulelang.language.ruleset import one_line
from rulelang.ranking.stacks import Stack
from rulelang.wording import counted, listed, percent

Show = Callable[[Stack], str]
_USUAL = (
    "Where it says nothing, the high card wins. A, J, Q, K are 1, 11, 12, 13, and jokers are out."
)
NEAR_MISSES: dict[NearMiss, str] = {
    "ties": "It differs from the secret only in its ties.",
    "order": "It has the right rules, but the wrong one goes first.",
}


def announcement(settings: Settings) -> Iterator[str]:
    yield f"The secret has {counted(settings.difficulty, 'rule')}."
    yield _USUAL
    yield (
        "Everyone hears each answer, and you win together."
        if settings.cooperative
        else "Each answer is for the asker alone, and the first correct guess wins."
    )
    if settings.helpful and not settings.by_hand:
        yield (
            "A wrong guess is told how many rules it has right."
            if settings.difficulty > 1
            else "A guess that a stack rules out is pointed out first."
        )


def puzzle(difficulty: int) -> str:
    return (
        f"A secret of {counted(difficulty, 'rule')} has stacked these rounds, best first. {_USUAL}"
    )


def sentence(item: Happening, settings: Settings, show: Show) -> str:
    match item:
        case Round(number, _, stack):
            return f"Round {number}: {show(stack)}"
        case Turn("guess", player, is_hidden=True):
            return f"{player} {hidden_guess(item)}."
        case Turn("guess", player):
            return f"{player} guessed: {item.wording}. {verdict(item, settings)}"
        case Turn(_, player):
            return f"{player} asked: {item.wording} {answer(item)}"
        case Hint():
            return f"Hint: {hint(item, show)}"
        case Fix(number, before, after):
            return f"Round {number} was fixed, from {show(before)} to {show(after)}."
        case TakenBack(what, stack):
            return f"Took back {what}{f': {show(stack)}' if stack else '.'}"
        case Amended(_, player, wording):
            return f"The RuleMaster changed the answer to {player}'s question: {wording}"
        case Seating(player, "sits in"):
            return f"{player} plays this round after all."
        case Seating(player, "hands the secret over"):
            return f"{player} leaves, and the computer takes over as RuleMaster."
        case Seating(player, change):
            return f"{player} {change}{' the next round' * (change == 'sits out')}."
    assert_never(item)


def hidden_guess(turn: Turn) -> str:
    return "guessed the secret" if turn.answer else "made a private guess"


def answer(turn: Turn) -> str:
    return "(answered privately)" if turn.answer is None else "Yes." if turn.answer else "No."


def verdict(turn: Turn, settings: Settings) -> str:
    return "Correct." if turn.answer else " ".join(["Incorrect.", *help_with(turn, settings)])


def help_with(turn: Turn, settings: Settings) -> Iterator[str]:
    """What the helpful house rule adds to "incorrect"."""
    right, rules = turn.rules_right, settings.difficulty
    if turn.near_miss:
        yield NEAR_MISSES[turn.near_miss]
    elif right == rules == 1:
        yield "It has the rule right, but says too much."
    elif right == rules:
        yield "It has every rule right, but says too much or has them in the wrong order."
    if right is not None and right < rules and rules > 1 and turn.near_miss != "order":
        yield f"It has {right} of the {rules} rules right."
    if turn.fits:
        yield "It does fit every stack so far."


def how_it_fits(tried: Trial) -> str:
    stacks = len(tried.instead)
    if not stacks:
        return "There is no stack to try it on yet."
    if not tried.misses:
        return "It fits every stack so far."
    if tried.misses == stacks:
        return "It fits no stack so far."
    return f"It fits {stacks - tried.misses} of the {stacks} stacks."


def hint(item: Hint, show: Show) -> str:
    return f"{item.text}: {show(((item.card,),))}." if item.card else f"{item.text}."


def warning(doubt: Repeats | Refuted, show: Show) -> str:
    if isinstance(doubt, Repeats):
        earlier = doubt.turn
        return (
            f'That ranks just like "{earlier.wording}", which {earlier.player} guessed after '
            f"round {earlier.after}, and which was incorrect."
        )
    return (
        f"Round {doubt.round.number} rules that out. It was stacked {show(doubt.round.stack)}, "
        f"and that guess would give {show(doubt.as_guessed)}."
    )


def how_close(turn: Turn, near: Closeness) -> str:
    """For the RuleMaster's eyes."""
    guess = f'{turn.player}\'s guess, "{turn.wording}",'
    if near.difference is None:
        return f"{guess} stacks every round as the secret does."
    how = "is wrong, but it" if near.is_near else "is wrong. It"
    share = percent(near.same_winner)
    return f"{guess} {how} picks the same winner in {share} of rounds. One that differs:"


def outcome(view: View) -> str:
    if view.winner and view.settings.cooperative:
        return f"Everyone wins! {view.winner} made the guess."
    return f"{view.winner} won!" if view.winner else "Nobody guessed it."


def also_right(view: View) -> str:
    return f"{listed(view.also_right)} had it too." if view.also_right else ""


def looking_back(view: View, found: Review) -> Iterator[tuple[str, Difference | None]]:
    """The review's sentences, each with the round that it points to, if any."""
    if any(turn.sampled for turn in view.turns):
        yield (
            "At a table this large the guess was tried on a sample of the rounds. It stacked them "
            "all as the secret does, but that is not a proof.",
            None,
        )
    elif found.in_other_words:
        words = one_line(found.in_other_words)
        yield f'"{words}" is the secret in other words: they stack every round alike.', None
    if found.known_after:
        yield (
            f"It could have been known after round {found.known_after}: "
            "every rule had shown, and no other everyday secret fitted the stacks.",
            None,
        )
    elif found.stood_out_after:
        such_as = f', such as "{one_line(found.rival)}"' if found.rival else ""
        yield (
            f"From round {found.stood_out_after} it was clearly the simplest secret that fitted "
            f"the stacks, but they never ruled out some harder ones{such_as}.",
            None,
        )
    elif found.rival:
        rival = one_line(found.rival)
        yield f'The stacks alone had not singled it out: "{rival}" fitted them too.', None
    elif view.secret and view.rounds:
        yield (
            "It is outside the solver's catalogue, so when it could be known is not measured.",
            None,
        )
    for miss in found.misses:
        guess = f'{miss.turn.player} guessed "{miss.turn.wording}"'
        if miss.round is None:
            more = " This round would have told it from the secret:" if miss.difference else ""
            yield f"{guess}, which fitted every round that was played.{more}", miss.difference
        else:
            when = "had already" if miss.round <= miss.turn.after else "later"
            yield f"{guess}, which round {miss.round} {when} ruled out.", None
