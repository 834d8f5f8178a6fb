"""Words for the parser: the vocabulary's, plus the numbers, cards and dashes that need a look."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulelang.cards import SUITS, parse_cards
from rulelang.english.parser.vocabulary import Spans, Vocabulary, Word, pieces, vocabulary_of
from rulelang.language.ruleset import LARGEST_NUMBER

_CARD_CODE = re.compile(r"(10|[2-9atjqk])[cdhs]", re.IGNORECASE)
_INITIALS = {suit[0]: suit for suit in SUITS}
_SPELLS = re.compile(r"\b(start|begin|end)s? (with|in)( an?)?( letter)?$")
_LISTED = {"SUIT", "RANK", "RANKS"}
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_NEGATION = re.compile(r"not|never|cannot|no|.*n'?t")
# What may stand between a negation and the "always" that it denies.
_AUXILIARIES = {"be", "get", "gets", "to", "able", "allowed", "eligible", "going", "ever"}
_STARTS_A_TEST = {"_IF", "_UNLESS", "_IN_A_ROUND_WITH"}
# After one of these, the words no longer say which cards a "for each" counts.
_ENDS_A_COUNT = {"_COMMA", "_COLON", "_IF", "_UNLESS", "_WIN", "_IS_PLAYED", "_AROUND", "_IT"}
_ENDS_A_COUNT |= {"SHIFT", "SIGN", "RAISE", "FACTOR", "_YOU_GET", "_YOU_LOSE", "_POINT"}


class BadWord(Exception):
    def __init__(self, word: Word, message: str) -> None:
        super().__init__(message)
        self.word = word


def lex(
    text: str, vocabulary: Vocabulary, offset: int = 0, avoid: Spans = frozenset()
) -> list[Word]:
    """The words of one sentence, which starts at `offset` in its file."""
    found = [part for piece in pieces(text) for part in _split(piece)]
    found = _with_suit_names([_in_full(word, vocabulary) for word in found])
    found = [replace(word, start=word.start + offset, end=word.end + offset) for word in found]
    found = list(_without_fillers(list(_without_hyphens(found, vocabulary)), vocabulary))
    # In "their rank as well as kings", the "as" does not belong to "rank as".
    avoid |= {
        (first.start, second.end)
        for first, second, third in zip(found, found[1:], found[2:], strict=False)
        if (second.text.lower(), third.text.lower()) == ("as", "well")
    }
    words = _without_filler_phrases(vocabulary.look_up(found, avoid))
    words = [_with_of(words, at) for at in range(len(words))]
    words = _join_symbols(_join_numbers([_with_number(word) for word in words]))
    words = _beside_a_list(_join_percents(words, vocabulary))
    words = [_with_letter(words, at) for at in range(len(words))]
    words = [_with_sign(words, at) for at in range(len(words))]
    words = [
        _with_article(word, after) for word, after in zip(words, [*words[1:], None], strict=False)
    ]
    return [_with_card(words, at, text.isupper()) for at in range(len(words))]


def _split(piece: Word) -> Iterator[Word]:
    """Takes apart "x2", "3x", "5pts" and "2,3,5", and the suits of "SHDC"."""
    if sorted(piece.text.lower()) == sorted(_INITIALS):
        for at, letter in enumerate(piece.text, piece.start):
            yield Word(letter, at, at + 1, {})
        return
    glued = re.fullmatch(r"(?i)x\d+|\d+(x|pts?|points?)|\d+(,\d+)+", piece.text)
    if not glued or re.fullmatch(r"\d{1,3}(,\d{3})+", piece.text):
        yield piece
        return
    for part in re.finditer(r"\d+|\D+", piece.text):
        yield Word(part.group(), piece.start + part.start(), piece.start + part.end(), {})


def _in_full(word: Word, vocabulary: Vocabulary) -> Word:
    """Reads "any1" as "anyone" and "winsss" as "wins". No word has a letter three times running."""
    typed = word.text.lower()
    if senses := vocabulary_of("text_speak").phrases.get((typed,)):
        return replace(word, text=str(senses["SPELT"]))
    if _DRAWN_OUT.search(typed) and typed not in vocabulary.parts:
        meant = {_DRAWN_OUT.sub(r"\1" * size, typed) for size in (1, 2)} & vocabulary.parts
        # "KKK" and "AAAs" may be several cards.
        if len(meant) == 1 and len(text := meant.pop()) > 2:
            return replace(word, text=text)
    return word


def _with_suit_names(found: list[Word]) -> list[Word]:
    """A lone letter is a suit's initial only if each of the four stands once in the sentence."""
    letters = [word.text.lower() for word in found if word.text.lower() in _INITIALS]
    if sorted(letters) != sorted(_INITIALS):
        return found
    return [replace(word, text=_INITIALS.get(word.text.lower(), word.text)) for word in found]


def _without_hyphens(found: Sequence[Word], vocabulary: Vocabulary) -> Iterator[Word]:
    """Drops the hyphen of "non-face" and "3-point", and not that of "J-K"."""
    for at, word in enumerate(found):
        if word.text == "-" and 0 < at < len(found) - 1:
            left, right = found[at - 1], found[at + 1]
            ranks = all(_is_level(vocabulary.look_up([side])[0]) for side in (left, right))
            compound = left.text.lower().endswith("ty") or not ranks
            touching = left.end == word.start and word.end == right.start
            if touching and compound and left.text.isalnum() and right.text.isalpha():
                continue
        yield word


def _without_fillers(found: Sequence[Word], vocabulary: Vocabulary) -> Iterator[Word]:
    before = ["", ""]
    for at, word in enumerate(found):
        text = word.text.lower()
        senses = vocabulary.phrases.get((text,), {})
        # "Will win" is "win", but "will not" is a phrase of its own.
        after = "".join(later.text.lower() for later in found[at + 1 : at + 2])
        if text in ("will", "shall") and after == "not":
            senses = {}
        # "Always win" is "win", but "don't always win" is not "don't win".
        denied = _NEGATION.fullmatch(before[-1]) or before[-2] == "no"
        if not ("_FILLER" in senses or ("_ALWAYS" in senses and not denied)):
            before += [] if text in _AUXILIARIES else [text]
            yield word


def _without_filler_phrases(words: Sequence[Word]) -> list[Word]:
    """A phrase such as "in the round" says nothing, except in "for each heart in the round"."""
    kept: list[Word] = []
    is_counting = False
    for word in words:
        senses = word.senses.keys()
        if "_FILLER" not in senses or senses - {"_FILLER", "_IN_THE_ROUND"}:
            after_for = bool(kept) and "_FOR" in kept[-1].senses
            starts = "_PER" in senses or (after_for and "_EVERY_ONE" in senses)
            is_counting = starts or (is_counting and not senses & _ENDS_A_COUNT)
            kept.append(word)
        elif is_counting and "_IN_THE_ROUND" in senses:
            kept.append(replace(word, senses={"_IN_THE_ROUND": None, "_PLAYED": None}))
            is_counting = False
    return kept


def _with_of(words: Sequence[Word], at: int) -> Word:
    """In "if there's an odd number of reds, lowest wins" the "of" is not "among" or "in"."""
    word = words[at]
    if at < 2 or "_OF" not in word.senses or "_HOW_MANY" not in words[at - 1].senses:
        return word
    is_picked = at > 2 and "END" in words[at - 3].senses
    if is_picked or words[at - 2].senses.get("SORT") not in ("odd", "even"):
        return word
    if not any(earlier.senses.keys() & _STARTS_A_TEST for earlier in words[:at]):
        return word
    return replace(word, senses={"_OF": word.senses["_OF"]})


def _is_level(word: Word) -> bool:
    return word.text.isdigit() or bool({"RANK", "RANKS", "NUMBER"} & set(word.senses))


def _with_number(word: Word) -> Word:
    if not re.fullmatch(r"[0-9][0-9.,]*", word.text):
        return word
    if "." in word.text:
        raise BadWord(word, f"Values are whole numbers, so {word.text[:12]} cannot be used.")
    digits = word.text.replace(",", "").lstrip("0") or "0"
    return _numbered(word, int(digits[:9]))


def _numbered(word: Word, number: int) -> Word:
    if number > LARGEST_NUMBER:
        raise BadWord(word, f"This number is past the limit of ±{LARGEST_NUMBER:,}.")
    return replace(word, senses={**word.senses, "NUMBER": number})


def _join_numbers(words: Sequence[Word]) -> list[Word]:
    """Makes one number of "twenty five" and of "two hundred"."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1] if joined else word
        left, right = last.senses.get("NUMBER"), word.senses.get("NUMBER")
        spelled = joined and last.text[0].isalpha() and word.text.isalpha()
        if spelled and isinstance(left, int) and isinstance(right, int):
            adds = left >= 20 and left % 10 == 0 and 0 < right < (100 if left % 100 == 0 else 10)
            if adds or right >= 100:
                whole = Word(f"{last.text} {word.text}", last.start, word.end, {})
                joined[-1] = _numbered(whole, left + right if adds else left * right)
                continue
        joined.append(word)
    return joined


def _join_percents(words: Sequence[Word], vocabulary: Vocabulary) -> list[Word]:
    """Makes one word of "20%", which is not the number 20. "13 % 3" is a remainder."""
    joined: list[Word] = []
    for at, word in enumerate(words):
        is_sign = word.text.lower() in ("%", "percent")
        divides = any("NUMBER" in after.senses for after in words[at + 1 : at + 2])
        if is_sign and joined and "NUMBER" in joined[-1].senses and not divides:
            last = joined.pop()
            senses = vocabulary.phrases.get((last.text, word.text), {})
            word = Word(f"{last.text} {word.text}", last.start, word.end, senses)
            word = replace(word, senses={**senses, "PERCENT": last.senses["NUMBER"]})
        elif word.text == "100 %":
            word = replace(word, senses={**word.senses, "PERCENT": 100})
        joined.append(word)
    return joined


def _with_letter(words: Sequence[Word], at: int) -> Word:
    """After "that start with", a "T" is a letter as well as a ten."""
    word = words[at]
    if len(word.text) == 1 and word.text.isalpha():
        before = " ".join(earlier.text.lower() for earlier in words[max(0, at - 4) : at])
        if _SPELLS.search(before):
            return replace(word, senses={**word.senses, "LETTER": word.text.lower()})
    return word


def _beside_a_list(words: list[Word]) -> list[Word]:
    """Beside an order of suits or ranks, "low to high" and "last" say how it is listed."""
    has_suits = len({word.senses["SUIT"] for word in words if "SUIT" in word.senses}) == len(SUITS)
    ranks = [at for at, word in enumerate(words) if word.senses.keys() & {"RANK", "RANKS"}]
    has_ranks = any(later - at <= 2 for at, later in itertools.pairwise(ranks))
    kept = []
    for at, word in enumerate(words):
        before, after = words[max(0, at - 2) : at], words[at + 1 : at + 2]
        follows_suit = any("SUIT" in near.senses for near in before)
        since = itertools.takewhile(lambda near: not near.senses.keys() & _LISTED, words[at::-1])
        is_apart = any("_AND_THEN" in near.senses for near in since) or any(
            near.senses.keys() & {"_WITHIN", "_EACH_SUIT"} for near in after
        )
        dropped = {"SLOPE", "_FIRST_UP"} if (has_suits or has_ranks) and not is_apart else set()
        dropped |= {"AT_END"} if has_suits and follows_suit else set()
        if dropped & word.senses.keys():
            word = replace(word, senses={k: v for k, v in word.senses.items() if k not in dropped})
        kept.append(word)
    return kept


def _join_symbols(words: Sequence[Word]) -> list[Word]:
    """Makes one card of "K♥"."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1] if joined else word
        if "RANK" in last.senses and "SUIT" in word.senses and last.end == word.start:
            text = last.text + word.text
            joined[-1] = Word(text, last.start, word.end, {"CARD": parse_cards(text)[0]})
        else:
            joined.append(word)
    return joined


def _with_sign(words: Sequence[Word], at: int) -> Word:
    """What a dash or a plus is, from what it touches."""
    word = words[at]
    left = words[at - 1] if at else Word("", -1, -1, {})
    right = words[at + 1] if at + 1 < len(words) else Word("", -1, -1, {})
    after_level, before_level = _is_level(left), _is_level(right)
    touches_left, touches_right = left.end == word.start, word.end == right.start
    if word.text == "+" and after_level and touches_left and "NUMBER" not in right.senses:
        return replace(word, senses={"_OR_MORE": None})
    if word.text != "-":
        return word
    senses: dict[str, object] = {}
    if after_level and before_level and touches_left == touches_right:
        senses |= {"_THROUGH": None, "_DASH": None}
    if touches_right and "NUMBER" in right.senses:
        if not (senses and left.text.isdigit()):
            senses |= {"SIGN": "-", "_NEGATIVE": None}
    elif not (senses and touches_left):
        senses |= {"_COLON": None, "JOINT": "colon"}
        if "NUMBER" in right.senses and not senses.keys() & {"_THROUGH"}:
            senses["SIGN"] = "dash"
    return replace(word, senses=senses)


def _with_article(word: Word, after: Word | None) -> Word:
    """Before a noun, "a" is not an ace. Before a comparison, as in "A > K", it is nothing else."""
    nouns = {"SUIT", "COLOUR", "SORT", "SORTS", "GROUPS", "TRAIT", "CARD", "_CARDS"}
    nouns |= {"RANK", "NUMBER"} if word.text == "a" else set()
    if word.text.lower() == "a" and after and "BOUND" in after.senses:
        return replace(word, senses={"RANK": word.senses["RANK"]})
    if word.text.lower() == "a" and after and (nouns & after.senses.keys() or not after.senses):
        return replace(word, senses={k: v for k, v in word.senses.items() if k != "RANK"})
    return word


def _with_card(words: Sequence[Word], at: int, shouted: bool) -> Word:
    """Reads "KH" as a card, and decides whether "7s" is sevens or the 7 of spades."""
    word = words[at]
    if not _CARD_CODE.fullmatch(word.text):
        return word
    card: dict[str, object] = {"CARD": parse_cards(word.text)[0]}
    if not word.senses:
        return replace(word, senses=card)
    others = [w for w in words if w is not word and _CARD_CODE.fullmatch(w.text)]
    company = any(not w.senses and w.text[-1].isupper() == word.text[-1].isupper() for w in others)
    capital = word.text[-1] == "S" and not shouted
    if "RANKS" not in word.senses:
        aces = {"RANKS": 1} if word.text == "As" and not company else card
        return (
            replace(word, senses={**word.senses, **aces}) if company or word.text != "as" else word
        )
    if company or (capital and any(w.text[-1] == "S" for w in others)):
        return replace(word, senses=card)
    plural = at + 1 < len(words) and words[at + 1].text.lower().startswith("are")
    if word.text[-1] == "S" and not plural:
        return replace(word, senses={**word.senses, **card})
    return word
