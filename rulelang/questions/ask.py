"""Answers to players' questions, as an honest RuleMaster would give them."""

from dataclasses import dataclass, field

from rulelang.arguments import require_between
from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.errors import RuleLangError
from rulelang.escaping import printable
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.questions.probe import Probe
from rulelang.questions.reading import read_question, suggestions
from rulelang.ranking.compiler import as_rule_set
from rulelang.wording import quoted


@dataclass(frozen=True)
class Answer:
    """`answer` is None if it needs a person. `reading` is then the question as it was asked.

    Only then are there `suggestions`: up to three questions like it that can be answered.
    """

    answer: bool | None
    reading: str
    suggestions: tuple[str, ...] = field(default=(), compare=False)


def ask(rules: RuleSet | str, question: str, *, players: int = 4) -> Answer:
    players = require_between("number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    if not isinstance(question, str):
        raise RuleLangError(f"Expected a question, not {quoted(question)}.")
    probe = Probe(rules_of(as_rule_set(rules)), players)
    if understood := read_question(question).question:
        return Answer(bool(understood.test(probe)), understood.reading)
    return Answer(None, printable(" ".join(question.split())), suggestions(question))
