import re

import rulelang
from rulelang.ranking.why import why
from tests.terminal import Terminal, run

KIDS = "generate", "--difficulty", 1, "--style", "kids"


def test_it_prints_a_rule_file_that_check_and_rank_accept(rules):
    secret = rules("generate", "--difficulty", 2, "--seed", 3).out
    assert len(secret.splitlines()) == 2
    assert rules("check", "-", input=secret).status == 0
    assert rules("rank", "-", "KH QD 7S 7C", input=secret).status == 0


def test_the_seed_that_it_chose_gives_the_same_secret_again(rules):
    seed, secret = re.fullmatch(r"(?s)# seed (\d+)\n(.*)", rules("generate").out).groups()
    assert rules("generate", "--seed", seed).out == secret


def test_several_secrets_are_a_file_for_check(rules):
    secrets = rules("generate", "--count", 3, "--seed", 1).out
    assert secrets.count("---\n") == 2
    assert [r["guessable"] for r in rules("check", "-", "--json", input=secrets).json] == [True] * 3


def test_each_secret_in_json_has_its_own_seed(rules):
    for drawn in rules("generate", "--count", 3, "--seed", 1, "--json").json:
        assert set(drawn) == {"rules", "seed"}
        assert rules("generate", "--seed", drawn["seed"]).out.splitlines() == drawn["rules"]


def test_it_says_when_no_more_exist(rules):
    result = rules(*KIDS, "--count", 5000, "--seed", 0, "--json")
    assert result.status == 0
    assert f"all {len(result.json)} " in result.err
    assert "no more exist" in result.err


def test_fresh_skips_what_ranks_like_a_saved_secret(rules):
    colours = *KIDS, "--with", "colors", "--without", "suits,faces", "--count", 9, "--json"
    every = {drawn["rules"][0] for drawn in rules(*colours).json}
    rulelang.Game(["Ann", "Bob"], secret="add 13 to red cards", save=True)
    fresh = {drawn["rules"][0] for drawn in rules(*colours, "--fresh").json}
    assert (len(fresh), "red cards always win" in every - fresh) == (len(every) - 1, True)
    for text in fresh:
        rulelang.Game(["Ann", "Bob"], secret=text, save=True)
    result = rules(*colours, "--fresh")
    assert "played every such secret" in result.err
    assert len(result.json) == len(every)


def test_an_impossible_request_prints_no_seed(rules):
    result = rules(*KIDS, "--with", "arithmetic")
    assert (result.status, result.out) == (2, "")
    assert "arithmetic" in result.err


def test_the_hash_seed_changes_nothing():
    arguments = "generate", "--difficulty", 3, "--count", 4, "--seed", 5
    first, second = (run(*arguments, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert first == second != b""


def test_a_bad_difficulty(rules):
    result = rules("generate", "--difficulty", 4)
    assert (result.status, result.out) == (2, "")
    assert "--difficulty" in result.err


def test_a_terminal_gets_the_effort_and_a_round_in_what_is_still_a_rule_file():
    terminal = Terminal("generate", "--seed", 3, columns=40)
    assert terminal.finish() == 0
    secret = rulelang.generate(difficulty=2, seed=3)
    assert str(rulelang.parse(terminal.main_screen)) == str(secret)
    said = " ".join(terminal.main_screen.replace("#", "").split())
    assert f"Effort {rulelang.check(secret).effort} of 5." in said
    shown = re.search(r"best first: (\S+(?: [>=] \S+){3})", said)[1]
    stack = shown.translate(str.maketrans("♣♦♥♠", "CDHS"))
    cards = rulelang.parse_cards(re.sub("[>=]", "", stack))
    assert stack == str(rulelang.Ranker(secret)(cards))
    assert why(secret, cards).cards[0].against_next in said
    assert stack != str(rulelang.Ranker(rulelang.parse("highest wins"))(cards))
