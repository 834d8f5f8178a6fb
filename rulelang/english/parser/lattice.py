"""A text as a lattice: every way to take its words, respell them or pass over them, at a cost.

Which words are chatter, and which stand for others, is in `grammar/chatter.words`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rulelang.english.parser.spelling import speller
from rulelang.english.parser.vocabulary import Vocabulary, Word, grammar_text

NEVER = 10_000
# A run of skipped words costs this, and then so much for each word.
_GAP = 8
_CHATTER, _SMALL, _UNKNOWN, _IN_A_PHRASE, _MEANINGFUL = 1, 3, 4, 9, 30
_ASIDE, _FOLLOWS, _BRACKETS, _TAKEN_BACK = 4, 14, 12, 6
_MOST_TAKEN_BACK, _LONG_CLAUSE = 10, 5
# Reading a word as another. A slip costs less than a gap of its own, and more than widening one.
_STANDS_FOR, _SOUNDS_LIKE, _A_SLIP, _TWO_WORDS = 4, 9, 8, 9

# So many words have been passed. The other two numbers tell apart the places inside a respelling.
Place = tuple[int, int, int]


class Change(NamedTuple):
    """A span of the text, and what it was read as, or "" if it was skipped."""

    start: int
    end: int
    read_as: str


class Arc(NamedTuple):
    """A word or phrase that leads from one place to a later one."""

    start: Place
    end: Place
    text: str
    senses: Mapping[str, object]
    cost: int = 0
    changes: tuple[Change, ...] = ()


@cache
def chatter() -> Vocabulary:
    return Vocabulary(grammar_text(["chatter"], ".words"), ("STANDS_FOR", "SOUNDS_LIKE"))


@cache
def _prefixes(vocabulary: Vocabulary) -> frozenset[tuple[str, ...]]:
    return frozenset(p[:size] for p in vocabulary.phrases for size in range(1, len(p)))


class Lattice:
    """`arcs` are the words, and `gaps[i][j]` is the cost of skipping from word i up to word j."""

    def __init__(self, words: Sequence[Word], vocabulary: Vocabulary) -> None:
        self.words, self._vocabulary = words, vocabulary
        self._lowered = [word.text.lower() for word in words]
        self._talk = [list(self._talk_at(at)) for at in range(len(words))]
        self._weights = [self._weight(at) for at in range(len(words))]
        self.is_denied = self._is_denied()
        self._from: dict[Place, list[Arc]] = {}
        for at in range(len(words)):
            for arc in self._single_words(at):
                self._from.setdefault(arc.start, []).append(arc)
        firsts = [arc for arcs in self._from.values() for arc in arcs]
        phrases = [phrase for arc in firsts for phrase in self._phrases((arc.text,), arc)]
        # Of two readings that change nothing, the one that keeps a set phrase whole comes first.
        whole = [arc for arc in phrases if arc.senses and not arc.changes]
        inside = {at for arc in whole for at in range(arc.start[0], arc.end[0])}
        firsts = [arc._replace(cost=arc.cost + (arc.start[0] in inside)) for arc in firsts]
        self.arcs = [arc for arc in firsts + phrases if arc.senses]
        self._hops = [list(self._skips(at)) for at in range(len(words))]
        self.gaps = [self._gaps_from(at) for at in range(len(words) + 1)]

    def skipped(self, start: int, end: int) -> tuple[Change, ...]:
        if start == end:
            return ()
        return (Change(self.words[start].start, self.words[end - 1].end, ""),)

    def _talk_at(self, at: int) -> Iterator[tuple[int, Mapping[str, object]]]:
        """Where each phrase of chatter.words that starts here ends, and what it is."""
        for end in range(at + 1, len(self.words) + 1):
            phrase = tuple(self._lowered[at:end])
            if senses := chatter().phrases.get(phrase):
                yield end, senses
            if phrase not in _prefixes(chatter()):
                return

    def _is(self, at: int, kind: str) -> bool:
        return any(end == at + 1 and kind in senses for end, senses in self._talk[at])

    def _is_denied(self) -> bool:
        """Whether the speaker disowns the guess, or takes it back and offers nothing instead."""
        meant = [at for at in range(len(self.words)) if self._weights[at] >= _MEANINGFUL]
        meant = [at for at in meant if not any(self._talk[at])]
        covered = 0
        for phrases in self._talk:
            end, senses = phrases[-1] if phrases else (0, {})
            if end <= covered:
                continue
            covered = end
            follows = bool(meant) and meant[-1] >= end
            if "_DISOWNS" in senses and follows and not self._instead(end):
                return True
            if "_WITHDRAWS" in senses and not follows:
                return True
        return False

    # ---- Words, as typed and respelt.

    def _single_words(self, at: int) -> Iterator[Arc]:
        word, typed = self.words[at], self._lowered[at]
        is_pronoun = at and self._says_which(at - 1)
        own = {k: v for k, v in word.senses.items() if not (is_pronoun and k == "RANKS")}
        yield Arc((at, 0, 0), (at + 1, 0, 0), typed, own)
        for number, (end, cost, text) in enumerate(self._respellings(at), 1):
            parts = text.split()
            inside = [(at, number, step) for step in range(1, len(parts))]
            places = [(at, 0, 0), *inside, (end, 0, 0)]
            changes: tuple[Change, ...] = (Change(word.start, self.words[end - 1].end, text),)
            for part, start, stop in zip(parts, places, places[1:], strict=False):
                senses = dict(self._vocabulary.phrases.get((part,), {}))
                senses |= {"NUMBER": int(part)} if part.isdecimal() and len(part) < 4 else {}
                yield Arc(start, stop, part, senses, cost, changes)
                cost, changes = 0, ()

    def _respellings(self, at: int) -> Iterator[tuple[int, int, str]]:
        for end, senses in self._talk[at]:
            for kind, cost in (("STANDS_FOR", _STANDS_FOR), ("SOUNDS_LIKE", _SOUNDS_LIKE)):
                if kind in senses:
                    yield from ((end, cost, text) for text in str(senses[kind]).split("/"))
        typed, known = self._lowered[at], self._vocabulary.parts
        if at + 1 < len(self.words) and len(whole := typed + self._lowered[at + 1]) > 4:
            yield from [(at + 2, _TWO_WORDS, whole)] if whole in known else []
        if self.words[at].senses or any(end == at + 1 for end, _ in self._talk[at]):
            return
        # A word that some phrase uses is likelier to be meant as it stands.
        doubt = _A_SLIP if typed in known or typed in chatter().parts else 0
        for slips, text in speller(self._vocabulary).near(typed):
            yield at + 1, doubt + round(_A_SLIP * slips), text
        for halves in speller(self._vocabulary).halves(typed):
            yield at + 1, doubt + _TWO_WORDS, " ".join(halves)

    def _phrases(self, parts: tuple[str, ...], so_far: Arc) -> Iterator[Arc]:
        if parts not in _prefixes(self._vocabulary):
            return
        for arc in self._from.get(so_far.end, ()):
            longer = parts if is_filler(arc) else (*parts, arc.text)
            senses = self._vocabulary.phrases.get(longer, {}) if longer != parts else {}
            cost, changes = so_far.cost + arc.cost, so_far.changes + arc.changes
            phrase = Arc(so_far.start, arc.end, " ".join(longer), senses, cost, changes)
            yield phrase
            yield from self._phrases(longer, phrase)

    # ---- Skipping.

    def _weight(self, at: int) -> int:
        typed = self._lowered[at]
        # The lexer keeps an "always" only after a negation, where it changes the sense.
        if self._is(at, "_NEGATION") or "_ALWAYS" in self.words[at].senses:
            return NEVER
        if any("_DECISIVE" in senses for _, senses in self._talk[at]):
            return NEVER
        if self._is(at, "_SMALL"):
            return _SMALL if typed.isalpha() else _CHATTER
        if senses := self.words[at].senses:
            return _SMALL if senses.keys() <= _NO_MEANING else _MEANINGFUL
        if typed in self._vocabulary.parts and typed not in chatter().parts:
            return _IN_A_PHRASE
        return _UNKNOWN if typed[0].isalnum() else _CHATTER

    def _skips(self, at: int) -> Iterator[tuple[int, int]]:
        """Each stretch from this word that can be skipped as one, with its end and its cost."""
        size = len(self.words)
        if self._says_which(at):
            yield at + 2, self._weights[at] + self._weights[at + 1]
        else:
            yield at + 1, self._weights[at]
        if at == 0 or self._is(at - 1, "_PAUSE"):
            end = next((later for later in range(at, size) if self._is(later, "_PAUSE")), size)
            # In a long clause that names nothing, a negation is not about the rule.
            if end - at >= _LONG_CLAUSE and _MEANINGFUL not in self._weights[at:end]:
                yield end, _UNKNOWN * (end - at)
        for arc in self.arcs:
            is_idle = is_filler(arc) or arc.senses.keys() & _NO_MEANING
            if arc.start == (at, 0, 0) and not arc.end[1] and is_idle:
                yield arc.end[0], arc.cost + _CHATTER
        for end, senses in self._talk[at]:
            if "_CHATTER" in senses:
                yield end, _CHATTER
            if "_ASIDE" in senses and end < size and not self._is(end, "_PAUSE"):
                yield from self._aside(end, _ASIDE)
            if "_FOLLOWS" in senses and not self._starts_afresh(at):
                yield from self._aside(end, _FOLLOWS)
            if "_OPENS" in senses:
                closes = (later + 1 for later in range(end, size) if self._is(later, "_CLOSES"))
                yield next(closes, size), _BRACKETS
            if "_SETS_ASIDE" in senses and (instead := self._instead(end)):
                yield instead, _FOLLOWS
            if "_CORRECTS" in senses:
                yield end, _CHATTER if self._starts_afresh(at) else _MEANINGFUL * 2 // 3
        for marker in range(at + 1, min(size, at + _MOST_TAKEN_BACK + 1)):
            for end, senses in self._talk[marker]:
                if "_CORRECTS" in senses and end < size:
                    end = self._past_corrections(end)
                    yield end, _TAKEN_BACK + (marker - at) + self._unlikeness(at, end)

    def _says_which(self, at: int) -> bool:
        """Without its unknown word, "the warm ones" would be every card, or the aces."""
        is_unknown = self._weights[at] == _UNKNOWN and not self._talk[at]
        return is_unknown and at + 1 < len(self.words) and self._is(at + 1, "_NEEDS_WHICH")

    def _aside(self, start: int, cost: int) -> Iterator[tuple[int, int]]:
        """An aside runs to the next pause. With none typed, it may stop at any joining word."""
        for end in range(start, len(self.words)):
            if self._is(end, "_PAUSE"):
                yield end, cost
                return
            if self._is(end, "_JOINS") and end > start:
                yield end, cost
                cost += _GAP
            cost += _UNKNOWN if self._weights[end] >= _MEANINGFUL else 0
        yield len(self.words), cost

    def _instead(self, start: int) -> int | None:
        """Where "it's not this, it's that" goes on to what it is."""
        later = range(start + 1, len(self.words))
        return next((at for at in later for _, s in self._talk[at] if "_INSTEAD" in s), None)

    def _past_corrections(self, at: int) -> int:
        """Past a second marker, as in "sorry, I mean"."""
        for start in range(at, min(at + 2, len(self.words))):
            for end, senses in reversed(self._talk[start]):
                if "_CORRECTS" in senses and end < len(self.words):
                    return end
            if not self._is(start, "_PAUSE"):
                break
        return at

    def _starts_afresh(self, at: int) -> bool:
        return all(self._weights[before] != _MEANINGFUL for before in range(at))

    def _unlikeness(self, wrong: int, right: int) -> int:
        """A correction starts with a word of the same sort as the first that it replaces."""
        while right + 1 < len(self.words) and self._weights[right] <= _SMALL:
            right += 1
        alike = self.words[wrong].senses.keys() & self.words[right].senses.keys()
        return 0 if alike and self._weights[wrong] >= _MEANINGFUL else _MEANINGFUL // 2

    def _gaps_from(self, start: int) -> dict[int, int]:
        costs = {start: _GAP}
        for at in range(start, len(self.words)):
            for end, cost in self._hops[at] if at in costs else ():
                if costs[at] + cost < costs.get(end, NEVER):
                    costs[end] = costs[at] + cost
        return costs | {start: 0}


_NO_MEANING = {"_FILLER", "_LEAD", "_TAIL", "_TALK"}


def is_filler(arc: Arc) -> bool:
    return "_FILLER" in arc.senses or ("_ALWAYS" in arc.senses and bool(arc.changes))
