from dataclasses import fields

from rulelang import Finding, Report


def test_a_guessable_secret_is_read_back(rules):
    result = rules("check", "diamonds get +2")
    assert result.status == 0
    for part in (
        "add 2 to diamonds",
        "Guessable.",
        '"add 1 to diamonds"',
        "about 4 rounds a game",
        "Effort 2.5",
    ):
        assert part in result.out


def test_an_unguessable_one_gets_a_reason_a_round_and_a_repair(rules):
    result = rules("check", "closest to 2")
    assert result.status == 1
    for part in (
        "Not guessable.",
        '"lowest wins"',
        "fewer than 2 rounds",
        "shows the difference",
        "Try this",
    ):
        assert part in result.out


def test_one_headline_gives_the_verdict_and_the_effort(rules):
    secret = "subtract 1 from red cards; multiples of 5 always win; farthest from 10 wins"
    assert "\nGuessable, but very hard.\n" in rules("check", secret).out
    (report,) = rules("check", secret, "--json").json
    assert (report["headline"], report["guessable"]) == ("Guessable, but very hard", True)


def test_json_has_the_librarys_names(rules):
    (report,) = rules("check", "add 100 to hearts", "--json").json
    assert set(report) >= {field.name for field in fields(Report)}
    assert set(report["findings"][0]) == {field.name for field in fields(Finding)}
    assert report["findings"][0]["repair"] == "hearts always win"
    assert report["effort"] == 1.4
    assert report["effort_in_words"].endswith("it is one familiar idea.")


def test_a_file_of_many_sets_shows_progress(rules, tmp_path):
    (tmp_path / "many.txt").write_text("---\n".join(["lowest wins\n"] * 12))
    result = rules("check", tmp_path / "many.txt", "--json")
    assert len(result.json) == 12
    assert result.err == "Checking set 1 of 12\nChecking set 11 of 12\n"


def test_several_files_and_sets_are_each_judged(rules, tmp_path):
    (tmp_path / "a.txt").write_text("lowest wins\n---\nkings always win\n")
    (tmp_path / "b.txt").write_text("hearts always win\n")
    result = rules("check", tmp_path / "*.txt")
    assert result.status == 1
    assert [line.rsplit("txt")[-1] for line in result.out.splitlines() if "==" in line] == [
        ", set 1",
        ", set 2",
        "",
    ]


def test_a_bad_file_does_not_hide_the_verdict_on_a_good_rule(rules):
    result = rules("check", "lowest wins", "gone.txt")
    assert result.status == 2
    assert "Guessable." in result.out
    assert result.err == "gone.txt: no such file.\n"


def test_a_rule_without_quotes(rules):
    result = rules("check", "add", "2", "to", "hearts")
    assert result.status == 2
    assert 'rules check "add 2 to hearts"' in result.err


def test_another_table_gets_its_own_figures(rules):
    assert "With 3 players" in rules("check", "lowest wins", "--players", 3).out
