"""What a suggestion may skip in a text, and at what cost. chatter.words has the words for it."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache

from rulelang.english.parser.lattice import NEVER, Arc
from rulelang.english.parser.lead_ins import LeadIns
from rulelang.english.parser.vocabulary import Vocabulary, Word, grammar_text

# A run of skipped words costs this, and then so much for each word.
_GAP = 8
_CHATTER, _SMALL, _UNKNOWN, _IN_A_PHRASE, _MEANINGFUL = 1, 3, 4, 9, 30
_ASIDE, _FOLLOWS, _BRACKETS, _TAKEN_BACK = 4, 14, 12, 6
_IN_A_REMARK, _STORY, _PLAYFUL, _IN_PLAY = 16, 14, 12, 8
_MOST_TAKEN_BACK, _LONG_CLAUSE, _LEAD_IN = 10, 5, 4
_NO_MEANING = {"_FILLER", "_LEAD", "_TAIL", "_TALK"}
Gaps = tuple[dict[int, int], dict[int, tuple[int, ...]]]


@cache
def chatter_words() -> Vocabulary:
    return Vocabulary(grammar_text(["chatter"], ".words"), ("STANDS_FOR", "SOUNDS_LIKE"))


def is_filler(arc: Arc) -> bool:
    return "_FILLER" in arc.senses or ("_ALWAYS" in arc.senses and bool(arc.changes))


class Chatter:
    """`talk[i]` has the phrases of chatter.words that start at word i, each with its end."""

    def __init__(self, words: Sequence[Word], vocabulary: Vocabulary, content: Set[str]) -> None:
        self.words, self._vocabulary, self._content = words, vocabulary, content
        self._lowered = [word.text.lower() for word in words]
        self.talk = [list(self._talk_at(at)) for at in range(len(words))]
        self._weights = [self._weight(at) for at in range(len(words))]
        kinds = [{kind for _, senses in phrases for kind in senses} for phrases in self.talk]
        self.lead_ins = LeadIns(words, kinds, content)

    def gaps(self, arcs: Sequence[Arc]) -> list[Gaps]:
        """The least cost of skipping from each word up to each later one, and the words lost."""
        skips = [
            [*((*s, False) for s in self._remarks(at, arcs)), *((*s, True) for s in self._bare(at))]
            for at in range(len(self.words))
        ]
        for span in self.lead_ins.spans() if self._content else ():
            cost = _PLAYFUL + _IN_PLAY * len(self.lead_ins.terms(span))
            skips[span.start].append((span.stop, cost, True))
        return [_gaps_from(at, skips) for at in range(len(self.words) + 1)]

    def _talk_at(self, at: int) -> Iterator[tuple[int, Mapping[str, object]]]:
        for end in range(at + 1, len(self.words) + 1):
            phrase = tuple(self._lowered[at:end])
            if senses := chatter_words().phrases.get(phrase):
                yield end, senses
            if phrase not in chatter_words().prefixes:
                return

    def _is(self, at: int, kind: str) -> bool:
        return any(end == at + 1 and kind in senses for end, senses in self.talk[at])

    def is_denied(self) -> bool:
        """Whether the speaker disowns the guess, or takes it back and offers nothing instead."""
        meant = [at for at in range(len(self.words)) if self._weights[at] >= _MEANINGFUL]
        meant = [at for at in meant if not any(self.talk[at])]
        covered = 0
        for at, phrases in enumerate(self.talk):
            end, senses = phrases[-1] if phrases else (0, {})
            if end <= covered:
                continue
            covered = end
            follows = bool(meant) and meant[-1] >= end
            if "_DISOWNS" in senses and follows and not self._instead(end):
                return True
            is_cleft = "_DENIES" in senses and at == 0 and meant[:1] == [end]
            if is_cleft and self._content and not self._instead(end):
                return True
            if "_WITHDRAWS" in senses and not follows:
                return True
        return False

    def _weight(self, at: int) -> int:
        typed = self._lowered[at]
        # The lexer keeps an "always" only after a negation, where it changes the sense.
        if self._is(at, "_NEGATION") or "_ALWAYS" in self.words[at].senses:
            return NEVER
        if any("_DECISIVE" in senses for _, senses in self.talk[at]):
            return NEVER
        if self._is(at, "_SMALL"):
            return _SMALL if typed.isalpha() else _CHATTER
        if senses := self.words[at].senses:
            return _SMALL if senses.keys() <= _NO_MEANING else _MEANINGFUL
        if typed in self._vocabulary.parts and typed not in chatter_words().parts:
            return _IN_A_PHRASE
        return _UNKNOWN if typed[0].isalnum() else _CHATTER

    def _bare(self, at: int) -> Iterator[tuple[int, int]]:
        """Each stretch from this word that can be skipped for no reason, with its end and cost."""
        size = len(self.words)
        if self.says_which(at):
            yield at + 2, self._weights[at] + self._weights[at + 1]
        else:
            yield at + 1, self._weights[at]
        if at == 0 or self._is(at - 1, "_PAUSE"):
            end = next((later for later in range(at, size) if self._is(later, "_PAUSE")), size)
            # In a long clause that names nothing, a negation is not about the rule.
            if end - at >= _LONG_CLAUSE and _MEANINGFUL not in self._weights[at:end]:
                yield end, _UNKNOWN * (end - at)
        if self._content and (at == 0 or self._breaks(at - 1)) and not self._breaks(at):
            end = next((later for later in range(at, size) if self._breaks(later)), size)
            weights = list(map(self._weight_in_a_clause, range(at, end)))
            leads_in = end - at >= _LEAD_IN and end < size and _IN_A_REMARK not in weights
            yield end, _UNKNOWN * len(weights) if leads_in and NEVER in weights else sum(weights)

    def _breaks(self, at: int) -> bool:
        return self._is(at, "_PAUSE") or self._is(at, "_BREAKS")

    def _weight_in_a_clause(self, at: int) -> int:
        weight = self._weights[at]
        if weight == _MEANINGFUL and self.words[at].senses.keys() & self._content:
            return _IN_A_REMARK
        return weight if weight == NEVER else min(weight, _SMALL)

    def _remarks(self, at: int, arcs: Sequence[Arc]) -> Iterator[tuple[int, int]]:
        """Likewise each stretch whose words show that it is no part of the guess."""
        size = len(self.words)
        yield from self._story(at)
        for arc in arcs:
            is_idle = is_filler(arc) or arc.senses.keys() & _NO_MEANING
            if arc.start == (at, 0, 0) and not arc.end[1] and is_idle:
                yield arc.end[0], arc.cost + _CHATTER
        for end, senses in self.talk[at]:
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
            for end, senses in self.talk[marker]:
                if "_CORRECTS" in senses and end < size:
                    end = self._past_corrections(end)
                    yield end, _TAKEN_BACK + (marker - at) + self._unlikeness(at, end)

    def _story(self, at: int) -> Iterator[tuple[int, int]]:
        """What happened in some round, as in "my four beat a five", up to a pause or a "so"."""
        starts = at == 0 or self._is(at - 1, "_PAUSE") or self._is(at - 1, "_BREAKS")
        if not self._content or not starts or self._is(max(0, at - 1), "_LIMITS"):
            return
        is_story = False
        for end in range(at, len(self.words)):
            if self._is(end, "_LIMITS") and not is_story:
                return
            if self._is(end, "_PAUSE") or any("_CONCLUDES" in s for _, s in self.talk[end]):
                yield from [(end, _STORY)] if is_story else []
                return
            named = self.words[end + 1].senses.keys() if end + 1 < len(self.words) else set()
            is_story |= self._is(end, "_OWNS") and bool(named & {"RANK", "RANKS", "SUIT", "COLOUR"})
            is_story |= any("_RECALLS" in senses for _, senses in self.talk[end])

    def says_which(self, at: int) -> bool:
        """Without its unknown word, "the warm ones" would be every card, or the aces."""
        is_unknown = self._weights[at] == _UNKNOWN and not self.talk[at]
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
        return next((at for at in later for _, s in self.talk[at] if "_INSTEAD" in s), None)

    def _past_corrections(self, at: int) -> int:
        """Past a second marker, as in "sorry, I mean"."""
        for start in range(at, min(at + 2, len(self.words))):
            for end, senses in reversed(self.talk[start]):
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


def _gaps_from(start: int, skips: Sequence[Sequence[tuple[int, int, bool]]]) -> Gaps:
    costs = {start: _GAP}
    lost: dict[int, tuple[int, ...]] = {start: ()}
    for at in range(start, len(skips)):
        for end, cost, is_bare in skips[at] if at in costs else ():
            if costs[at] + cost < costs.get(end, NEVER):
                costs[end] = costs[at] + cost
                lost[end] = (*lost[at], *range(at, end)) if is_bare else lost[at]
    return costs | {start: 0}, lost
