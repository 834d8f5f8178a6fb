"""The playful words that lead up to a rule, as in "two's company, so pairs win".

They may hold a card word or a negation, and still be no part of the rule.
"""

from collections.abc import Iterator, Sequence, Set

from rulelang.english.parser.vocabulary import Word

_KINDS_OF_CARD = {"SUIT", "RANKS", "COLOUR", "COLOURS", "SORT", "SORTS"}
_NAMES = _KINDS_OF_CARD | {"RANK"}
_VERBS = {"_WIN", "_TRUMP", "_BEAT", "_LAST", "_LOSES", "_OUT", "FACTOR", "SIGN"}
_MOST_WORDS, _MOST_TERMS, _SHORTEST_DENIAL = 12, 3, 3


class LeadIns:
    """`kinds[i]` has the terminals of chatter.words for the phrases that start at word i."""

    def __init__(self, words: Sequence[Word], kinds: Sequence[Set[str]], content: Set[str]) -> None:
        self._words, self._kinds, self._content = words, kinds, content
        self._lowered = [word.text.lower() for word in words]

    def spans(self) -> Iterator[range]:
        """Each from the start, or from the cards that the rule then calls "they"."""
        for mark in range(1, min(len(self._words) - 2, _MOST_WORDS + 1)):
            typed, after = self._lowered[mark], self._kinds[mark + 1]
            if typed in ("so", "and", ",") and "_POINTS_BACK" in after:
                yield from self._about_the_cards(mark, mark + 2)
            elif typed == "and" and self._has(mark + 1, {"LINK", "_BE"}):
                yield from self._about_the_cards(mark, mark + 1)
            elif not after & {"_BREAKS", "_GOES_ON"} and self._leads_in(mark):
                yield range(mark if typed == "so" else mark + 1)

    def terms(self, span: range) -> list[int]:
        """The places of its words that speak of cards and ranking."""
        return [at for at in span if self._has(at, self._content) and not self._is_small(at)]

    def gives_an_example(self, at: int) -> bool:
        """As in "so a queen is a two", which only shows what came before it."""
        is_one = self._lowered[at : at + 2] in (["so", "a"], ["so", "an"], ["so", "my"])
        return is_one and at + 2 < len(self._words) and self._has(at + 2, {"RANK"})

    def _about_the_cards(self, mark: int, end: int) -> Iterator[range]:
        """As in "kings (have lost their crowns and) are worth one"."""
        name = next((at for at in range(mark) if self._has(at, _KINDS_OF_CARD)), mark)
        span = range(name + 1, mark)
        terms = self.terms(span)
        is_idle = len(terms) <= (self._lowered[mark] == "so")
        if is_idle and self._is_playful(span) and not any(self._has(at, _NAMES) for at in terms):
            yield range(span.start, end)

    def _leads_in(self, mark: int) -> bool:
        """The weaker the mark that ends it, the less it may sound like a rule of its own."""
        span, typed = range(mark), self._lowered[mark]
        if not self._is_playful(span) or self.gives_an_example(mark):
            return False
        terms = self.terms(span)
        name = next((at for at in terms if self._has(at, _KINDS_OF_CARD)), mark)
        if any(self._has(at, _VERBS) for at in terms if at > name or typed not in ("so", ":")):
            return False
        if typed == "so":
            return True
        if typed == ":":
            return not (terms and "_NARROWS" in self._kinds[0])
        starts_a_rule = {"END", "NEAR"} | (_NAMES if typed == "," else _KINDS_OF_CARD)
        is_bare = len(terms) <= 1 and not any(self._has(at, starts_a_rule) for at in terms)
        # Only a negation keeps a bare clause from being skipped like any other.
        denies = any("_NEGATION" in self._kinds[at] for at in span)
        return is_bare and (typed in ("!", ".") or (typed == "," and denies))

    def _is_playful(self, span: range) -> bool:
        """Whether it is mostly words that rules do not use, and sets no condition."""
        if any("_LIMITS" in self._kinds[at] or self._has(at, {"_TIES"}) for at in span):
            return False
        if len(span) < _SHORTEST_DENIAL and any("_NEGATION" in self._kinds[at] for at in span):
            return False
        own = sum(
            self._lowered[at].isalpha() and not (self._words[at].senses or self._kinds[at])
            for at in span
        )
        return max(1, (terms := len(self.terms(span))) - 1) <= own and terms <= _MOST_TERMS

    def _has(self, at: int, names: Set[str]) -> bool:
        return not self._words[at].senses.keys().isdisjoint(names)

    def _is_small(self, at: int) -> bool:
        return "_SMALL" in self._kinds[at]
