"""A game in plain sentences, for any front end. `show` writes a stack in the front end's way."""

from collections.abc import Callable, Iterator
from typing import assert_never

from rulelang.games.names import does, whose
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
    "The highest card wins, unless the secret changes that. "
    "A is 1, J is 11, Q is 12 and K is 13. There are no jokers."
)
NEAR_MISSES: dict[NearMiss, str] = {
    "ties": "It is only wrong about which cards tie.",
    "order": "It has the right rules, but the wrong one goes first.",
}


def announcement(settings: Settings) -> Iterator[str]:
    yield f"The secret has {counted(settings.difficulty, 'rule')}."
    yield _USUAL
    yield (
        "Everyone hears each answer, and you win together."
        if settings.cooperative
        else "The first correct guess wins. Only you see your answers, until the game ends."
    )
    if settings.last_call:
        yield "When someone gets it, everyone else has one last guess."
    if settings.helpful and not settings.by_hand:
        yield (
            "If you guess wrong, you are told how many rules you got right."
            if settings.difficulty > 1
            else "You are warned if your guess does not fit the stacks."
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
        case Hint(kind="given"):
            return f"A hint from the RuleMaster: {hint(item, show)}"
        case Hint():
            return f"Hint: {hint(item, show)}"
        case Fix(number, before, after):
            return f"Round {number} was fixed, from {show(before)} to {show(after)}."
        case TakenBack(what, stack):
            return f"Took back {what}{f': {show(stack)}' if stack else '.'}"
        case Amended(_, player, wording):
            return f"The RuleMaster changed the answer to {whose(player)} question: {wording}"
        case Seating(player, "sits in"):
            return f"{does(player, 'plays')} this round after all."
        case Seating(player, "hands the secret over"):
            return f"{does(player, 'leaves')}, and the computer takes over as RuleMaster."
        case Seating(player, change):
            return f"{does(player, change)}{' the next round' * (change == 'sits out')}."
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
            f"That is the same as {whose(earlier.player)} guess after round {earlier.after}, "
            f'"{earlier.wording}", which was incorrect.'
        )
    return (
        f"Round {doubt.round.number} rules that out. It was stacked {show(doubt.round.stack)}, "
        f"and that guess would give {show(doubt.as_guessed)}."
    )


def how_close(turn: Turn, near: Closeness) -> str:
    """For the RuleMaster's eyes."""
    guess = f'{whose(turn.player, starts=True)} guess, "{turn.wording}",'
    if near.difference is None:
        return f"{guess} stacks every round as the secret does."
    how = "is wrong, but it" if near.is_near else "is wrong. It"
    share = percent(near.same_winner)
    return f"{guess} {how} picks the same winner in {share} of rounds. It gets this one wrong:"


def ending(view: View) -> tuple[str, str]:
    """A headline, and what there is to add to it."""
    if not view.winner:
        return f"Nobody{' in your group' * view.settings.held_back} guessed it.", ""
    if view.settings.cooperative:
        return "Everyone wins!", f"{view.winner} made the guess."
    return f"{view.winner} won!", f"{listed(view.also_right)} had it too." * bool(view.also_right)


def outcome(view: View) -> str:
    return " ".join(filter(None, ending(view)))


def looking_back(view: View, found: Review) -> Iterator[tuple[str, Difference | None]]:
    """The review's sentences, each with the round that it points to, if any."""
    if any(turn.sampled for turn in view.turns):
        yield (
            "With this many players there are too many rounds to try, so the guess was tried on a "
            "sample of them. It got every one right, but that is not a proof.",
            None,
        )
    elif found.in_other_words:
        words = one_line(found.in_other_words)
        yield f'"{words}" is the secret in other words: they stack every round alike.', None
    if found.known_after:
        yield (
            f"It could have been known after round {found.known_after}: "
            "by then, no other ordinary secret fitted the stacks.",
            None,
        )
    elif found.stood_out_after:
        such_as = f', such as "{one_line(found.rival)}"' if found.rival else ""
        yield (
            f"From round {found.stood_out_after} it was clearly the simplest secret that fitted "
            f"the stacks. Some harder ones fitted too{such_as}.",
            None,
        )
    elif found.rival:
        rival = one_line(found.rival)
        yield f'The stacks were not enough to be sure: "{rival}" fitted them too.', None
    elif view.secret and view.rounds:
        yield "This secret is so unusual that the computer cannot tell when it showed.", None
    for miss in found.misses:
        guess = f'{miss.turn.player} guessed "{miss.turn.wording}"'
        if miss.round is None:
            more = (
                " A round like this would have shown that it was wrong:" if miss.difference else ""
            )
            yield f"{guess}, which fitted every round that was played.{more}", miss.difference
        else:
            when = "had already" if miss.round <= miss.turn.after else "later"
            yield f"{guess}, which round {miss.round} {when} ruled out.", None
