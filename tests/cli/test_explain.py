from tests.terminal import Terminal


def test_the_grid_gives_each_cards_place(rules):
    rows = [line.split() for line in rules("explain", "low wins. clubs are out").out.splitlines()]
    assert ["C", *"-" * 13] in rows
    assert ["H", *map(str, range(1, 14))] in rows


def test_a_rule_that_reads_the_round_gets_sample_rounds_instead(rules):
    assert "no grid" in rules("explain", "only paired cards can win").out
    crib = rules("explain", "only paired cards can win", "--players", 6, "--json").json
    assert crib["places"] is None
    assert {sum(map(len, ranking["tiers"])) for ranking in crib["rounds"]} == {6}


def test_json(rules):
    crib = rules("explain", "hearts are trump", "--json").json
    assert crib["rules"] == ["hearts always win"]
    assert [crib["places"][card] for card in ("KH", "AH", "KS", "KC")] == [1, 13, 14, 14]


def test_a_40_column_terminal():
    terminal = Terminal("explain", "add 2 to diamonds", columns=40)
    assert terminal.finish() == 0
    assert max(map(len, terminal.main_screen.splitlines())) <= 40
    assert ["K", "3", "1", "3", "3"] in map(str.split, terminal.main_screen.splitlines())


def test_the_sample_rounds_show_each_part_of_the_secret(rules):
    rounds = rules("explain", "only paired cards can win", "--json").json["rounds"]
    assert [bool(stack["winners"]) for stack in rounds].count(True) > len(rounds) / 2
    rounds = rules("explain", "if the queen of spades is played, lowest wins", "--json").json[
        "rounds"
    ]
    has_queen = [any("QS" in tier for tier in stack["tiers"]) for stack in rounds]
    assert any(has_queen[:2]) and not all(has_queen)


def test_each_sample_round_says_why(rules):
    out = rules("explain", "paired cards always win").out
    assert "Paired cards: " in out and "  paired cards always win\n" in out
    for stack in rules("explain", "add 2 to diamonds", "--json").json["rounds"]:
        ranked = rules(
            "rank", "add 2 to diamonds", *map(" ".join, stack["tiers"]), "--why", "--json"
        )
        assert stack == ranked.json and stack["why"][0]["against_next"]


def test_a_condition_gets_a_grid_for_each_branch(rules):
    text = "if a face card is played, lowest wins, otherwise second highest wins"
    _, low, high = rules("explain", text).out.partition("Sample")[0].split("\nIf ")
    assert low.startswith("a face card is played:") and " H  1  2  3" in low and "Then" not in low
    assert high.startswith("no face card is played:") and " H 13 12 11" in high
    assert "Then move the second best to the top." in high
    crib = rules("explain", text, "--json").json
    assert crib["places"] is None and [grid["places"]["AH"] for grid in crib["grids"]] == [1, 13]
