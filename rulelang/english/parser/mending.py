"""The lattice of a text that may need mending: each word as typed, respelt or skipped."""

from collections.abc import Iterator, Sequence, Set

from rulelang.english.parser.chatter import Chatter, chatter_words, is_filler
from rulelang.english.parser.lattice import NEVER, Arc, Change, Lattice, Place, skipped
from rulelang.english.parser.spelling import speller
from rulelang.english.parser.vocabulary import Vocabulary, Word

# Reading a word as another. A slip costs less than a gap of its own, and more than widening one.
_STANDS_FOR, _SOUNDS_LIKE, _A_SLIP, _TWO_WORDS = 4, 9, 8, 9
_BESIDE_AN_AMOUNT = {
    "LINK",
    "SIGN",
    "SHIFT",
    "MORE",
    "BOUND",
    "NEAR",
    "_TO",
    "_BY",
    "_TIMES",
    "_LOSE",
}


def mendable(words: Sequence[Word], vocabulary: Vocabulary, content: Set[str]) -> Lattice | None:
    """None if the speaker disowns what they say, or takes it back."""
    chatter = Chatter(words, vocabulary, content)
    if chatter.is_denied():
        return None
    arcs, size = _Spellings(chatter, vocabulary).arcs(), len(words)
    gaps, lost = zip(*chatter.gaps(arcs), strict=True)
    fillers = list(filter(is_filler, arcs))
    endings = {at: (gap.get(size, NEVER), skipped(words, at, size)) for at, gap in enumerate(gaps)}
    for filler in fillers:
        if filler.end[0] == size and not filler.start[1]:
            endings[filler.start[0]] = filler.cost, filler.changes
    return Lattice(words, list(_past_fillers(arcs, fillers)), gaps, endings, lost)


def _past_fillers(arcs: Sequence[Arc], fillers: Sequence[Arc]) -> Iterator[Arc]:
    """The arcs, and each again with a filler before it, since no production takes one."""
    for arc in arcs:
        yield arc
        for filler in fillers:
            if filler.end == arc.start:
                cost, changes = filler.cost + arc.cost, filler.changes + arc.changes
                yield arc._replace(start=filler.start, cost=cost, changes=changes)


class _Spellings:
    def __init__(self, chatter: Chatter, vocabulary: Vocabulary) -> None:
        self._words, self._chatter, self._vocabulary = chatter.words, chatter, vocabulary
        self._lowered = [word.text.lower() for word in self._words]
        self._from: dict[Place, list[Arc]] = {}
        for at in range(len(self._words)):
            for arc in self._single_words(at):
                self._from.setdefault(arc.start, []).append(arc)

    def arcs(self) -> list[Arc]:
        """Every known word and phrase that the text may hold."""
        firsts = [arc for arcs in self._from.values() for arc in arcs]
        phrases = [phrase for arc in firsts for phrase in self._phrases((arc.text,), arc)]
        # Of two readings that change nothing, the one that keeps a set phrase whole comes first.
        whole = [arc for arc in phrases if arc.senses and not arc.changes]
        inside = {at for arc in whole for at in range(arc.start[0], arc.end[0])}
        firsts = [arc._replace(cost=arc.cost + (arc.start[0] in inside)) for arc in firsts]
        return [arc for arc in firsts + phrases if arc.senses]

    def _single_words(self, at: int) -> Iterator[Arc]:
        word, typed = self._words[at], self._lowered[at]
        is_a_word = word.senses or any("_TELLS" in s for _, s in self._chatter.talk[at])
        is_pronoun = at and self._chatter.says_which(at - 1)
        own = {k: v for k, v in word.senses.items() if not (is_pronoun and k == "RANKS")}
        yield Arc((at, 0, 0), (at + 1, 0, 0), typed, own)
        for number, (end, cost, text) in enumerate(self._respellings(at), 1):
            parts = text.split()
            inside = [(at, number, step) for step in range(1, len(parts))]
            places = [(at, 0, 0), *inside, (end, 0, 0)]
            changes: tuple[Change, ...] = (Change(word.start, self._words[end - 1].end, text),)
            for part, start, stop in zip(parts, places, places[1:], strict=False):
                senses = dict(self._vocabulary.phrases.get((part,), {}))
                senses |= {"NUMBER": int(part)} if part.isdecimal() and len(part) < 4 else {}
                if is_a_word and "NUMBER" in senses.keys() - word.senses.keys():
                    senses = self._as_a_number(at, end, senses)
                yield Arc(start, stop, part, senses, cost, changes)
                cost, changes = 0, ()

    def _as_a_number(self, start: int, end: int, senses: dict[str, object]) -> dict[str, object]:
        """A "to" or a "for" is a number only where one is missing, and a rank only as one card."""
        beside = (*self._words[max(0, start - 1) : start], *self._words[end : end + 1])
        if any("NUMBER" in word.senses for word in beside):
            return {}
        is_a_card = (
            self._lowered[start - 1 : start] == ["a"] or "of" in self._lowered[end : end + 1]
        )
        is_wanted = any(word.senses.keys() & _BESIDE_AN_AMOUNT for word in beside)
        return senses if is_a_card else {"NUMBER": senses["NUMBER"]} if is_wanted else {}

    def _respellings(self, at: int) -> Iterator[tuple[int, int, str]]:
        for end, senses in self._chatter.talk[at]:
            for kind, cost in (("STANDS_FOR", _STANDS_FOR), ("SOUNDS_LIKE", _SOUNDS_LIKE)):
                if kind in senses:
                    yield from ((end, cost, text) for text in str(senses[kind]).split("/"))
        typed, known = self._lowered[at], self._vocabulary.parts
        if at + 1 < len(self._words) and len(whole := typed + self._lowered[at + 1]) > 4:
            yield from [(at + 2, _TWO_WORDS, whole)] if whole in known else []
        if self._words[at].senses or any(end == at + 1 for end, _ in self._chatter.talk[at]):
            return
        # A word that some phrase uses is likelier to be meant as it stands.
        doubt = _A_SLIP if typed in known or typed in chatter_words().parts else 0
        for slips, text in speller(self._vocabulary).near(typed):
            yield at + 1, doubt + round(_A_SLIP * slips), text
        for halves in speller(self._vocabulary).halves(typed):
            yield at + 1, doubt + _TWO_WORDS, " ".join(halves)

    def _phrases(self, parts: tuple[str, ...], so_far: Arc) -> Iterator[Arc]:
        if parts not in self._vocabulary.prefixes:
            return
        for arc in self._from.get(so_far.end, ()):
            longer = parts if is_filler(arc) else (*parts, arc.text)
            senses = self._vocabulary.phrases.get(longer, {}) if longer != parts else {}
            cost, changes = so_far.cost + arc.cost, so_far.changes + arc.changes
            phrase = Arc(so_far.start, arc.end, " ".join(longer), senses, cost, changes)
            yield phrase
            yield from self._phrases(longer, phrase)
