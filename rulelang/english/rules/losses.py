"""Whether a near reading got there by dropping or twisting what the speaker meant.

Chatter may be skipped, but no offer is better than one that lacks a part of the guess.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from rulelang.english.lexer import lex
from rulelang.english.parser.chatter import chatter_words
from rulelang.english.parser.lead_ins import LeadIns
from rulelang.english.parser.near_readings import NearReading
from rulelang.english.parser.spelling import speller
from rulelang.english.parser.vocabulary import Vocabulary, Word

_NAMES = {"SUIT", "RANK", "RANKS", "COLOUR", "COLOURS", "SORT", "SORTS", "CARD", "NUMBERS"}
_KINDS = {"SUIT", "RANKS", "COLOUR", "COLOURS", "SORTS"}
_AIMS = {"END", "NEAR", "CENTRE", "CROWD", "_TIES", "_REVERSED"}
_DOES = {"NUMBER", "PLACE", "FACTOR", "SIGN", "MORE", "BOUND", "_BEAT", "_TRUMP", "_OUT", "_LOSES"}
# The terminals whose words make a clause a part of the guess.
CONTENT = frozenset(_NAMES | _AIMS | _DOES | {"_WIN", "_LAST"})
_TERMS = {"TRAIT", "_SUITS", "_TOTAL", "_ORDER"}
_IDLE = {"_SO", "_LEAD", "_TALK"}
_SIGNS = {"_TELLS", "_LIMITS"}
_FRAMING = {"_FRAMES", "_DATES", "_CLAIMS", "_CITES"}
_NEAR_SLIP = 1.3
_MOST_DROPPED, _LONGEST_SIGN, _SHORTEST_SLIP, _AFTER_A_CLAIM = 4, 4, 5, 2


class Losses:
    """Words go by their places. A lost one was skipped with no aside or set phrase to excuse it.

    `printed` is the text of the rules that the reading comes to.
    """

    def __init__(
        self,
        near: NearReading,
        printed: str,
        words: Sequence[Word],
        vocabulary: Vocabulary,
        lead_ins: LeadIns,
    ) -> None:
        self._words, self._vocabulary = words, vocabulary
        self._lowered = [word.text.lower() for word in words]
        self._kinds: list[set[str]] = [set() for _ in words]
        for at, size in itertools.product(range(len(words)), range(1, _LONGEST_SIGN + 1)):
            kinds = chatter_words().phrases.get(tuple(self._lowered[at : at + size]), {}).keys()
            self._kinds[at] |= kinds if size == 1 else kinds & (_SIGNS | _FRAMING)
            for inside in self._kinds[at : at + size]:
                inside |= kinds & {"_REPORTS"}
        read_as = {
            at: change.read_as
            for change in near.changes
            for at, word in enumerate(words)
            if change.start <= word.start and word.end <= change.end
        }
        self._respelt = {at: text for at, text in read_as.items() if text}
        # A word that is stretched into an idle one, as "lucky" into "like", is skipped in effect.
        idle = [
            at
            for at, text in self._respelt.items()
            if self._is_own_word(at) and vocabulary.phrases.get((text,), {}).keys() & _IDLE
        ]
        self._lost = {*near.lost, *idle}
        self._kept = [at for at in range(len(words)) if read_as.get(at) != ""]
        self._lead_ins = lead_ins
        excused = [span for span in lead_ins.spans() if self._is_excused(span)]
        self._lost -= {at for span in excused for at in span}
        self._meant = [at for at in self._kept if self._content(at)] or self._kept
        said = [self._content(at) for at in self._kept]
        said += [word.senses for word in lex(printed, vocabulary.apart)]
        self._said = {_sort(*sense) for senses in said for sense in senses.items()}

    def are_grave(self, is_odd: bool) -> bool:
        """An odd rule is believed only if it was said in so many words."""
        skipped = set(range(len(self._words))).difference(self._kept)
        if any("_REPORTS" in self._kinds[at] for at in skipped):
            return True
        if 0 in skipped and "_CITES" in self._kinds[0] and "_CLAIMS" not in self._kinds[0]:
            return True
        if self._is_an_example() or self._joins_alternatives():
            return True
        for clause in self._clauses():
            lost = [at for at in clause if at in self._lost]
            if not any(at in self._meant for at in clause):
                if lost and self._was_a_rule(lost):
                    return True
            elif (
                any(map(self._mattered, lost))
                or self._is_forced(clause, lost, is_odd)
                or self._is_only_mentioned(clause)
            ):
                return True
            if self._lost_its_verb(clause, lost):
                return True
        return False

    def doubtful_slips(self) -> int:
        """Among words that rules do not use, another such word is seldom a slip."""
        is_wordy = any(self._is_unknown(at) and not self._content(at) for at in self._lost)
        return is_wordy * sum(map(self._is_unknown, self._respelt))

    def scraps(self) -> int:
        """How many sentences of talk have one word picked out of them, to add to a rule."""
        stops = [at for at, word in enumerate(self._words) if word.start == word.end]
        sentences = itertools.starmap(range, itertools.pairwise([0, *stops, len(self._words)]))
        return sum(
            sum(at in self._meant for at in sentence) == 1 < len(self._meant)
            and any(at in self._lost and "_SMALL" not in self._kinds[at] for at in sentence)
            for sentence in sentences
        )

    def _is_excused(self, lead_in: range) -> bool:
        """A lead-in is no loss if it is skipped whole, and what is left reads by itself."""
        others = [at for at in self._lost if at not in lead_in and "_SMALL" not in self._kinds[at]]
        is_skipped = not any(at in self._kept for at in lead_in if "_SMALL" not in self._kinds[at])
        return is_skipped and len(others) <= 1

    def _is_only_mentioned(self, clause: range) -> bool:
        """Whether its skipped words make the rule another's, a fancy or a thing of the past."""
        meant = [at for at in clause if at in self._meant]
        claimed = max(
            (at for at in clause if at < meant[0] and "_CLAIMS" in self._kinds[at]),
            default=-_LONGEST_SIGN,
        )
        for at in clause:
            if at in self._kept or at <= claimed + _AFTER_A_CLAIM:
                continue
            is_theirs = (
                self._is_own_word(at)
                and self._lowered[at].endswith("'s")
                and "_A_GUESS" in self._kinds[min(at + 1, meant[0])]
            )
            if at < meant[0] and (is_theirs or "_FRAMES" in self._kinds[at]):
                return True
            # A condition may well be in the past: "if a king has been played".
            is_relative = self._lowered[at - 1] in ("that", "which", "who")
            is_a_condition = is_relative or "_LIMITS" in self._kinds[clause.start]
            if (
                "_DATES" in self._kinds[at]
                and not is_a_condition
                and (at in self._lost or at == meant[-1] + 1)
            ):
                return True
        return False

    def _is_an_example(self) -> bool:
        """Whether it kept "so a queen is a two", and lost the rule that this shows."""
        return any(
            self._lead_ins.gives_an_example(at)
            and any(
                self._content(before) or self._kinds[before] & _SIGNS
                for before in self._lost
                if before < at
            )
            for at in (clause.start for clause in self._clauses() if self._meant[0] in clause)
        )

    def _joins_alternatives(self) -> bool:
        """Whether "hearts win or spades win" became one rule, by losing what is said twice."""
        return any(
            self._lowered[second.start] == "or"
            and second.start in self._kept
            and self._kept[0] < second.start <= self._meant[-1]
            and any(at not in self._kept and self._content(at) for at in (*first, *second))
            for first, second in itertools.pairwise(self._clauses())
        )

    def _lost_its_verb(self, clause: range, lost: Sequence[int]) -> bool:
        """In "hearts float and spades sink", the hearts neither sink nor go unmentioned."""
        words = [at for at in clause if "_SMALL" not in self._kinds[at]]
        if (
            len(words) < 2
            or not self._content(words[0]).keys() & _KINDS
            or not set(words[1:]) <= set(lost)
        ):
            return False
        after = range(clause.stop, min(clause.stop + 3, len(self._words)))
        rival = next((at for at in after if "_SMALL" not in self._kinds[at]), None)
        if (
            rival is None
            or self._lowered[clause.stop] not in ("and", "but", ",")
            or self._content(rival).keys() != self._content(words[0]).keys()
        ):
            return False
        is_first = words[0] <= self._meant[0]
        return (
            is_first
            and self._content(rival) != self._content(words[0])
            and (words[0] in self._kept or bool(self._news(words[0])))
        )

    def _clauses(self) -> Iterator[range]:
        starts = [at for at, kinds in enumerate(self._kinds) if kinds & {"_PAUSE", "_BREAKS"}]
        return itertools.starmap(range, itertools.pairwise([0, *starts, len(self._words)]))

    def _content(self, at: int) -> Mapping[str, object]:
        """What a word says of cards and ranking, as it was read, or as it was likely meant."""
        typed, senses = self._lowered[at], self._words[at].senses
        if at in self._respelt:
            senses = self._vocabulary.phrases.get((self._respelt[at].split()[0],), {})
        elif "_SMALL" in self._kinds[at]:
            return {}
        elif not senses:
            meant = str(chatter_words().phrases.get((typed,), {}).get("STANDS_FOR", ""))
            if self._is_unknown(at) and len(typed) >= _SHORTEST_SLIP:
                near = speller(self._vocabulary).near(typed)
                meant = next((word for slips, word in near if slips <= 1), "")
            senses = self._vocabulary.phrases.get((meant,), {})
        # "Low" is a place in a list too, but "last" does not say the same.
        names = {"END"} if "END" in senses else CONTENT
        return {name: value for name, value in senses.items() if name in names}

    def _news(self, at: int) -> set[str]:
        """The sorts of thing that a word says, unless the reading says the same."""
        content = self._content(at)
        is_said = any(_sort(*sense) in self._said for sense in content.items())
        return set() if is_said else set(content)

    def _is_unknown(self, at: int) -> bool:
        typed = self._lowered[at]
        is_known = typed in self._vocabulary.parts or typed in chatter_words().parts
        return typed[0].isalpha() and not is_known

    def _is_own_word(self, at: int) -> bool:
        """Whether it means nothing to the grammar by itself, and is no common word of talk."""
        return not self._words[at].senses and self._lowered[at] not in chatter_words().parts

    def _was_a_rule(self, lost: Sequence[int]) -> bool:
        """Whether a clause that was skipped whole was more than a remark."""
        news = [sorts for at in lost if (sorts := self._news(at))]
        # People lead up to a guess with anything, but what follows one is mostly more of it.
        opener = next((at for at in lost if "_PAUSE" not in self._kinds[at]), lost[0])
        limits = "_LIMITS" in self._kinds[opener]
        if lost[0] > self._meant[0]:
            return bool(news) or limits
        terms = sum(
            bool(self._content(at) or self._words[at].senses.keys() & _TERMS) for at in lost
        )
        return terms > (0 if limits else 1) and (limits or bool(news))

    def _mattered(self, at: int) -> bool:
        """Whether a word that was skipped inside a rule's own clause was a part of it."""
        if self._news(at) or self._kinds[at] & _SIGNS:
            return True
        # Without its noun, the "two" of "two cards" would be a rank.
        if (
            self._lowered[at] == "cards"
            and at - 1 in self._kept
            and "NUMBER" in self._content(at - 1)
        ):
            return True
        if not (self._is_own_word(at) or "_OWNS" in self._kinds[at]) or at + 1 not in self._kept:
            return False
        # It says which cards, as in "lucky numbers" and "my king".
        is_next = self._words[at + 1].start - self._words[at].end <= 1
        # Before a suit, as in "wintry spades", it is only an ornament, unless it says whose.
        says_whose = "_OWNS" in self._kinds[at] or self._lowered[at].endswith("'s")
        named = _NAMES if says_whose else _NAMES - {"SUIT"}
        # So is a title, as in "Captain Jack".
        if not says_whose and all(word.text.istitle() for word in self._words[at : at + 2]):
            named = named - {"RANK", "RANKS"}
        return is_next and bool(self._content(at + 1).keys() & named)

    def _is_forced(self, clause: range, lost: Sequence[int], is_odd: bool) -> bool:
        """A word is taken for another only where that makes sense of the words round it."""
        first = next(at for at in clause if at in self._meant)
        inside = [at for at in lost if at > first and self._lowered[at].isalnum()]
        respelt = [at for at in clause if at in self._respelt and self._words[at].senses]
        misheard = any("SOUNDS_LIKE" in self._kinds[at] for at in respelt)
        misheard |= any(map(self._is_far_slip, clause))
        dropped = [at for at in inside if "_SMALL" not in self._kinds[at]]
        return len(dropped) > (0 if is_odd else _MOST_DROPPED) or (misheard and bool(inside))

    def _is_far_slip(self, at: int) -> bool:
        if at not in self._respelt or not self._is_unknown(at):
            return False
        near = speller(self._vocabulary).near(self._lowered[at])
        return any(word == self._respelt[at] and slips > _NEAR_SLIP for slips, word in near)


def _sort(name: str, value: object) -> tuple[str, object]:
    """Equal for "king" and "kings", and for "low" and "lowest"."""
    return name.removesuffix("S"), str(value).removesuffix("est")
