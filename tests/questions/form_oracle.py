"""The oracle for what a rule says. A yes must have words or stacks behind it, and a no neither."""

import itertools
import re

from rulelang.cards import SUITS
from tests.questions.oracle import (
    COLOURS,
    EACH_SUIT,
    NAMES,
    VALUED,
    bounded,
    colour,
    nearer,
    no,
    says,
)
from tests.questions.table import all_of, any_of

SUIT = "heart|spade|diamond|club"
SUITED = rf"{SUIT}|red\b|black|\b(10|[2-9ajqk])[cdhs]\b"
BANS, BANDS = r"can win|cannot win", r"always wins?|ranks? last|suits rank| beat "
TURNS = r"lowest wins|reversed|upside down|multiply .* by -"
TOTALS = r"total|add up|sum of"
# The words that surely use an idea, and those that may.
IDEAS = {
    "maths": (
        r"add |subtract|multiply|squared|halved|remainder|total|digit",
        r"est (to|from)|prime|square|multiples|factors",
    ),
    "adding": (rf"\badd \d|{TOTALS}", None),
    "subtracting": (r"subtract", None),
    "multiplying": (r"multiply|squared", None),
    "dividing": (r"divided|halved|last digit", None),
    "a remainder": (r"remainder|last digit", None),
    "squaring": (r"square", None),
    "a fixed value": (r"(is|are) worth -?\d", None),
    "a reversed order": (TURNS, r"second|lower card|est (to|from)| go(es)? |wrap|worth"),
    "the digits of a number": (r"digit|divided by 10\b", None),
    "the spelling of a card's name": (r"letters|alphabetical", None),
    "ranks that wrap around": (r"wrap|remainder|last digit", None),
    "a new order of the ranks": (r"best to worst|alphabetical|wrap", None),
    "odd and even": (r"\b(odd|even)\b|(multiples of|divided by) 2\b", None),
    "multiples of a number": (r"multiples|factors|remainder|last digit", r"even|odd"),
    "a cutoff": (r"above|below|between|(more|less) than -?\d", r"exactly"),
    "one particular card": (r"the \w+ of (hearts|spades|diamonds|clubs)", None),
    "distance": (r"closest|farthest|next to", None),
    "a target number": (r"est (to|from) -?\d", None),
    "the average or the median": (r"average|median", None),
    "second or third place": (r"second|third", None),
    'an "if"': (r"^(if|unless) ", None),
    "a tiebreaker": (r"ties go", None),
    "the total of some cards": (r"total|add up", None),
    "a majority or a minority": (r"majority|minority|most cards|more .* than .* played", None),
    "a count of some cards": (
        r"for each|at least|number of .* played|majority|minority|most cards",
        r"played|paired|sharing|alone",
    ),
    "pairs": (
        r"paired|(same|majority|minority|(sharing|alone in|total of) \w+) rank|rank (of|with) the",
        None,
    ),
    "cards of the same suit": (
        r"\b(same|their|its|majority|minority) suit|suit (of|with) the",
        None,
    ),
    "numbers in a row": (r"next to|longest run", None),
    "a circle of suits": (r" beat ", None),
}


def uses(surely, perhaps):
    return lambda t: bounded(says(t, surely), perhaps and says(t, perhaps))


def states(t, words):
    """Whether one rule, or one branch of an "if", is just these words."""
    return says(t, rf"(?:^|^(?:if|unless) [^,]*, |, otherwise ){words}(?:$|, otherwise)")


def made(words, way, perhaps):
    """By its words, or by what it does to every round."""

    def meaning(t, cards):
        is_shown = t.against(cards) == {way}
        return bounded(
            is_shown or states(t, f"{NAMES[cards]} {words}"),
            says(t, perhaps)
            or ((len(t.lines) > 1 or says(t, "^(if|unless) ")) and says(t, VALUED)),
        )

    return meaning


def numbers(t, words):
    return [int(number) for number in re.findall(words, t.text)]


def names_suit(t, suit):
    others = [other for other in SUITS if other != NAMES[suit]]
    stands_out = not any(t.is_same_if_swapped((NAMES[suit], other)) for other in others)
    return bounded(says(t, NAMES[suit][:-1]), stands_out or says(t, SUITED))


def names_another(t, suit):
    return any_of(names_suit(t, other) for other in EACH_SUIT if other != suit)


def has_trump_suit(t):
    is_shown = any(t.against(suit) == {1} for suit in EACH_SUIT) and not says(t, BANS)
    is_said = states(t, rf"({'|'.join(SUITS)}) always win") or says(t, "suits rank")
    return bounded(is_shown or is_said, says(t, rf"{BANDS}|{VALUED}") and says(t, f"{SUITED}|suit"))


def in_order(t, alike):
    ways = (t.ways(*two, alike) for two in itertools.combinations(EACH_SUIT, 2))
    return [each in ({1}, {-1}) for each in ways]


def role(words, any_words):
    def meaning(t, cards):
        return bounded(states(t, words.format(NAMES[cards])), says(t, any_words))

    return meaning


MEANINGS = {f"Does any rule use {idea}?": uses(*words) for idea, words in IDEAS.items()}
MEANINGS |= {
    "Does any rule make the lowest card win?": lambda t: bounded(
        states(t, "lowest wins") or (t.ways(alike=nearer("lower")) == {1} and t.size > 2),
        says(t, rf"{TURNS}|est (to|from)| go(es)? |lower card|second|third|worth"),
    ),
    "Is a higher value normally better?": lambda t: (
        True
        if not says(t, rf"wins$|wins,|matter|{TURNS}| go(es)? ")
        else False
        if "lowest wins" in t.lines and not says(t, "highest wins")
        else None
    ),
    "Does any rule make the second {end} card win?": lambda t, end: says(t, f"second {end} wins"),
    "Does any rule make the card closest to some number win?": uses(
        r"closest to -?\d", r"farthest|lowest wins|multiply| go(es)? "
    ),
    "Does any rule make the card closest to {number} win?": lambda t, n: bounded(
        says(t, f"closest to {n} wins"), n > 12 or says(t, "est (to|from)")
    ),
    "Does any rule make the card farthest from the average win?": uses("from the average", None),
    "Does any rule make {suit} trump?": made("always win", 1, f"{BANS}|{BANDS}"),
    "Does any rule make {suit} lose?": made("(rank last|cannot win)", -1, f"{BANS}|{BANDS}"),
    "Does any rule make some suit trump?": has_trump_suit,
    "Does any rule make some cards trump?": uses(r"always win|suits rank", f"last|{VALUED}"),
    "Does any rule make some cards lose?": uses(rf"{BANS}|ranks? last|suits rank", None),
    "Does any rule make red cards beat black cards?": lambda t: bounded(
        t.against(*COLOURS) == {1} or states(t, "(red cards always win|black cards rank last)"),
        says(t, SUITED),
    ),
    "Does any rule stop some cards from winning?": uses(BANS, "ranks? last|suits rank"),
    "Does any rule stop {cards} from winning?": role("{} cannot win", f"{BANS}|last|suits rank"),
    "Does any rule give ties to {cards}?": role("ties go to {}", "ties go"),
    "Does any rule give ties to the {way} card?": lambda t, way: says(t, f"to the {way} card"),
    "Does any rule break ties by suit?": uses(
        r"ties go to (hearts|spades|diamonds|clubs)(,|$)", "ties go"
    ),
    "Does any rule add points to {cards}?": role(r"add \d+ to {}", r"\badd \d"),
    "Does any rule multiply {cards} by 2?": role("multiply {} by 2", r"multiply .* by 2\b"),
    "Does any rule give {cards} a fixed value?": role(r"{} are worth -?\d+", r"worth -?\d"),
    "Are there trumps, and are they {cards}?": role("{} always win", "always win|suits rank"),
    "Are there bonus cards, and are they {cards}?": role(r"add \d+ to {}", r"\badd \d"),
    "Are there banned cards, and are they {cards}?": role("{} cannot win", BANS),
    "Are there bonus cards, and are they one colour?": lambda t: bounded(
        states(t, r"add \d+ to (red|black) cards"), says(t, rf"add \d.*({SUITED}|colour)")
    ),
    "Are there trigger cards, and are they kings?": uses("(a|no) king is played", "played|most"),
    'Does any rule have an "if" about queens?': uses("(a|no) queen is played", "played|most"),
    "Does any rule single out {suit}?": names_suit,
    "Does any rule single out a suit besides {suit}?": lambda t, a: (
        False if t.lines == [f"{NAMES[a]} always win"] else names_another(t, a)
    ),
    "Do the rules single out {suit} and no other suit?": lambda t, a: (
        t.lines == [f"{NAMES[a]} always win"] or all_of([names_suit(t, a), no(names_another(t, a))])
    ),
    "Does any rule single out {rank}?": lambda t, a: bounded(
        says(t, rf"\b{NAMES[a][:-1]}s?\b(?<!from the {NAMES[a][:-1]})"),
        says(t, r"\d|face|number| of |except|non-|other than|only"),
    ),
    "Does any rule single out just one suit?": lambda t: bounded(
        len(set(re.findall(SUIT, t.text))) == 1
        and says(
            t,
            rf"(^|to |multiply |only |a )({SUIT})s?( always| rank| can| by| is|$)",
        ),
        says(t, SUITED),
    ),
    "Does any rule go by whether a card is red or black?": lambda t: bounded(
        says(t, r"\b(red|black) card|colour")
        or (
            t.is_decided_by(lambda c: (c.rank, colour(c))) and not t.is_decided_by(lambda c: c.rank)
        ),
        says(t, SUITED),
    ),
    "Does any rule use whether every suit is played?": uses("every suit", None),
    "Does any rule use how many red cards are played?": uses(
        r"(for each red card|red cards (than .* )?are played|(majority|minority|same) colour)",
        "played|most|colour",
    ),
    "Does any rule have a particular number in it?": uses(
        r"(?<!, )(?<!go )(?<!\d)\d",
        r"\d|ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king",
    ),
    "Does any rule have a number that is {number}?": lambda t, n: bounded(
        says(t, rf"(?<![-\d]){n}\b") and not says(t, "best to worst"),
        says(t, rf"{n}\b|seven|two|king|five|ten"),
    ),
    "Does any rule have a bonus that is more than {number}?": lambda t, n: any(
        bonus > n for bonus in numbers(t, r"\badd (\d+)")
    ),
    "Does any rule have a penalty that is {number}?": lambda t, n: (
        n in numbers(t, r"subtract (\d+)")
    ),
    "Does any rule have a target number that is less than {number}?": lambda t, n: any(
        target < n for target in numbers(t, r"est (?:to|from) (-?\d+)")
    ),
    "Does any rule use adding or subtracting?": uses(rf"\badd \d|subtract|{TOTALS}", None),
    "Does any rule use whether a card is odd or even?": uses(
        r"(odd|even) cards|total is (odd|even)", r"odd|even|(of|by) 2\b"
    ),
    "Does any rule use whether the number of red cards is odd or even?": uses(
        "number of red cards are", "(odd|even) number of"
    ),
    "Does any rule use how many suits are played?": uses("every suit", None),
    "Does any rule use whether {suit} are played?": lambda t, a: (
        says(t, "every suit") or names_suit(t, a)
    ),
    "Do the rules leave out all mention of {suit}?": lambda t, a: no(names_suit(t, a)),
    "Do the rules single out more than 1 suit?": lambda t: bounded(
        says(t, r"suits rank| beat |^(add \d+ to )?(red|black) cards( always win)?$"),
        says(t, SUITED),
    ),
    "Does any rule let only one suit win?": uses(
        rf"only ({SUIT})s can win|only the m\w+ suit can win", BANS
    ),
    "Does any rule apply to only some cards?": uses(
        rf"^(add \d+ to )?({SUIT}|red|face)(?!s beat)", "."
    ),
    "Does any rule make {suit} always win?": lambda t, a: bounded(
        f"{NAMES[a]} always win" in t.lines or t.against(a) == {1}, says(t, SUITED)
    ),
    "Does any rule make {suit} always lose?": lambda t, a: bounded(
        f"{NAMES[a]} rank last" in t.lines or t.against(a) == {-1}, says(t, SUITED)
    ),
    "Does any rule make some colour trump?": lambda t: bounded(
        states(t, "(red|black) cards always win"), says(t, f"{SUITED}|colour")
    ),
    "Does any rule make the card closest to the middle win?": uses(
        r"closest to ([5-9] |the average|the median)", None
    ),
    "Does any rule subtract points from {cards}?": role(r"subtract \d+ from {}", "subtract"),
    "Does any rule reverse {kind}?": role("{} are (reversed|upside down)", TURNS),
    "Are there special cards, and are they {cards}?": role(r"(add \d+ to )?{}( always win)?", "."),
    "Does the secret have exactly 2 rules?": lambda t: len(t.lines) == 2,
    "Does the secret have more than 1 rule?": lambda t: len(t.lines) > 1,
    "Does any rule apply to every card?": uses(
        r"^(lowest|closest|farthest|second|suits rank)", "."
    ),
    'Is one of the rules "add 2 to hearts"?': lambda t: bounded(
        states(t, "add 2 to hearts"), says(t, VALUED) and says(t, SUITED)
    ),
    "Do the rules put all four suits in an order?": lambda t: bounded(
        all(in_order(t, lambda a, b: a.rank == b.rank))
        or says(t, r"suits rank|ties go to \w+s, \w+s, \w+s, "),
        says(t, " beat "),
    ),
    "Does any rule put the suits in an order that comes before numbers?": lambda t: (
        all(in_order(t, lambda a, b: True)) or says(t, "suits rank")
    ),
    "Does any rule put one suit above another, whatever their numbers?": lambda t: bounded(
        any(in_order(t, lambda a, b: True)) or says(t, "suits rank"), says(t, SUITED)
    ),
}
