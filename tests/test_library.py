"""What holds for the public names as a whole, and what a program gets for misusing one."""

import copy
import inspect
import itertools
import pickle
import re
from importlib.metadata import version

import pytest

import rulelang
from rulelang import CardError, RuleError, RuleLangError, RuleSet, liars
from tests import typed_program

RULES = rulelang.parse("hearts are trump, aces high")
CARDS = rulelang.parse_cards("2H AD 7S 7C")
RANK = rulelang.compile(RULES)
COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def test_there_is_one_version(rules):
    assert rules("--version").out == f"rules, version {rulelang.__version__}\n"
    assert version("rulelang") == rulelang.__version__


def test_a_star_import_keeps_a_programs_own_version():
    program = {"__version__": "mine"}
    exec("from rulelang import *", program)
    assert program["__version__"] == "mine"


def test_places():
    places = rulelang.compile("only red cards can win; face cards are worth 10").places
    assert list(places) == list(rulelang.DECK)
    some = rulelang.parse_cards("KH 10D 9H AD KS")
    assert [places[card] for card in some] == [1, 1, 2, 10, None]
    assert rulelang.compile("if a king is played, lowest wins").places is None


def test_places_agree_with_the_ranker():
    rankers = [rulelang.compile(s) for s in rulelang.generate_many(30, seed=0)]
    tabled = [rank for rank in rankers if rank.places]
    assert len(tabled) > 10
    for rank in tabled:
        for place, tier in enumerate(rank(rulelang.DECK).tiers, 1):
            assert {rank.places[card] for card in tier} in ({place}, {None})


def test_changing_the_places_does_not_change_the_ranker():
    RANK.places.clear()
    assert len(RANK.places) == 52


def test_rankings_ignore_the_order_of_tied_cards_and_nothing_else():
    one, other = RANK("7S 7C 2D"), RANK("2D 7C 7S")
    assert (str(one), str(other)) == ("7S = 7C > 2D", "7C = 7S > 2D")
    assert one == other and hash(one) == hash(other)
    assert one != rulelang.compile("lowest wins")("7S 7C 2D")
    assert one != rulelang.compile("spades always win")("7S 7C 2D")
    assert RANK("7S 7C") != rulelang.compile("black cards cannot win")("7S 7C")
    assert one != str(one)


def test_many_secrets_all_rank_differently():
    secrets = rulelang.generate_many(25, difficulty=1, seed=1, players=3, style="kids")
    assert isinstance(secrets, list) and list(map(len, secrets)) == [1] * 25
    pairs = itertools.combinations(secrets, 2)
    assert not any(rulelang.compare(*pair, players=3).same for pair in pairs)


def test_many_secrets_follow_their_seed_and_topics():
    three = rulelang.generate_many(3, seed=1, include=iter(["suits"]), exclude=iter(["faces"]))
    assert three == rulelang.generate_many(5, seed=1, include=["suits"], exclude=["faces"])[:3]
    assert three[0] == rulelang.generate(seed=1, include=["suits"], exclude=["faces"])
    assert rulelang.generate_many(5) != rulelang.generate_many(5)
    assert rulelang.generate_many(0) == []


def test_too_many_secrets_are_refused_with_how_many_there_are():
    options = {"difficulty": 1, "style": "kids", "include": ["colours"]}
    with pytest.raises(RuleLangError, match=r"no more than \d+ exist .* asked for 500") as raised:
        rulelang.generate_many(500, **options)
    most = int(str(raised.value).split("than ")[1].split()[0])
    assert len(rulelang.generate_many(most, **options)) == most


def test_rule_sets_are_joined():
    for secret in [RULES, *rulelang.generate_many(20, difficulty=3, seed=0)]:
        assert RuleSet(tuple(secret)) == RuleSet(secret) == RuleSet([secret]) == secret
    joined = RuleSet((RULES, rulelang.parse("lowest wins")))
    assert joined == rulelang.parse("hearts are trump, aces high, lowest wins")
    assert RuleSet(()) == RuleSet([]) == rulelang.parse("highest wins")


def test_a_ranker_can_be_made_from_text():
    assert rulelang.Ranker(str(RULES))(CARDS) == RANK(CARDS)


MISUSES = [
    (lambda: sorted(CARDS, key=RANK), CardError, "cannot be a sort key"),
    (lambda: sorted(["2H", "AD"], key=RANK), TypeError, "cannot be a sort key"),
    (lambda: max(["2H", "AD"], key=RANK), TypeError, "cannot be a sort key"),
    (lambda: RuleSet("lowest wins"), TypeError, '"lowest wins" is not one'),
    (lambda: RuleSet((RULES, "lowest wins")), TypeError, '"lowest wins" is not one'),
    (lambda: RuleSet(None), TypeError, '"None" is not one'),
    (lambda: RuleSet([RULES] * 5), RuleError, "limit is 8 rules"),
    (
        lambda: RuleSet(map(rulelang.parse, ["lowest wins", "closest to 7 wins"])),
        RuleError,
        "cannot both decide",
    ),
    (lambda: delattr(copy.copy(RULES), "_rules"), AttributeError, "cannot be changed"),
    (lambda: rulelang.Ranker(None), RuleError, "Expected a rule set"),
    (lambda: rulelang.parse(RULES), RuleError, "a RuleSet already"),
    (lambda: rulelang.ask("is it odd?", RULES), RuleLangError, "Expected a question"),
    (lambda: rulelang.solve([CARDS]), CardError, "Expected a Ranking or its text"),
    (lambda: rulelang.solve(b"2H > 3H"), RuleLangError, "Expected a list of stacks"),
    (lambda: rulelang.Card("K", "H"), CardError, r'parse_cards\("KH"\)'),
    (lambda: liars.odds("two 9s", hand=CARDS[0], total=5), CardError, "Put it in a list"),
    (lambda: pickle.dumps(rulelang.Game(["A", "B"], secret=RULES)), TypeError, "save=True"),
    (lambda: copy.deepcopy(liars.Game(["A", "B"])), TypeError, "save=True"),
    (lambda: rulelang.generate_many(-1), RuleLangError, "number of secrets must be from 0"),
    (lambda: rulelang.generate_many("3"), RuleLangError, "must be a whole number"),
    (lambda: rulelang.generate_many(0, style="odd"), RuleLangError, "A style is"),
    (lambda: rulelang.generate_many(3, 2), TypeError, "positional"),
]


@pytest.mark.parametrize(("misuse", "error", "words"), MISUSES)
def test_a_misuse_is_named(misuse, error, words):
    with pytest.raises(error, match=words):
        misuse()


@pytest.fixture(scope="module")
def results():
    report = rulelang.check("add 1 to the 7 of clubs")
    table = liars.Game(["Ann", "Bob"], seed=1)
    table.act(table.turn, liars.BIDS[20])
    game = rulelang.Game(["Ann", "Bob"], secret=RULES, seed=1)
    move = rulelang.bot("easy").move(game.view("Ann"))
    for name in game.view().waiting_for:
        game.play(name, game.view(name).hand[0])
    return [
        *(RULES, CARDS[0], RANK(CARDS), RANK.places, report, report.findings[0], report.table),
        rulelang.compare(RULES, "lowest wins"),
        rulelang.solve(["2H > KS > 9C > 4D"], difficulty=2),
        rulelang.ask(RULES, "does the suit matter?"),
        rulelang.suggest("hearts always win")[0],
        *(liars.BIDS[20], liars.CALL, table.view("Ann"), table.act(table.turn, liars.CALL)),
        *(move, game.guess("Ann", "lowest wins"), game.view("Ann"), game.view()),
    ]


@pytest.mark.parametrize("copier", COPIERS)
def test_results_are_copied_and_pickled(results, copier):
    assert list(map(copier, results)) == results
    assert copier(RANK)(CARDS) == RANK(CARDS)


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "call",
    [
        lambda: rulelang.parse("lowest wins\nadd 2 to"),
        lambda: rulelang.solve(["2H", "nothing"]),
        lambda: RuleSet([RULES] * 5),
        lambda: rulelang.Game(["Ann", "Ann"]),
    ],
)
def test_errors_are_copied_and_pickled(call, copier):
    with pytest.raises(RuleLangError) as raised:
        call()
    error, again = raised.value, copier(raised.value)
    assert (type(again), str(again), vars(again)) == (type(error), str(error), vars(error))


def test_results_have_short_reprs(results):
    (solution,) = (result for result in results if isinstance(result, rulelang.Solution))
    assert len(solution.candidates) > 1_000
    assert f"best={solution.best!r}, candidates=<{len(solution.candidates):,} " in repr(solution)
    assert max(len(repr(result)) for result in results) < 2_000


def test_the_typed_program_runs_and_has_every_public_name():
    source = inspect.getsource(typed_program)
    assert set(rulelang.__all__) <= set(re.findall(r"\brulelang\.(\w+)", source))
    assert set(liars.__all__) <= set(re.findall(r"\bliars\.(\w+)", source))
    for name, part in inspect.getmembers(typed_program, inspect.isfunction):
        if part.__module__ == typed_program.__name__ and name != "mistakes":
            part()
