from dataclasses import fields

from rulelang import Comparison


def test_the_same(rules):
    result = rules("compare", "add 13 to hearts", "hearts are trump")
    assert result.status == 0
    assert "every possible round" in result.out


def test_a_difference_is_stacked_both_ways(rules):
    texts = "closest to 2 wins", "lowest wins"
    result, data = rules("compare", *texts), rules("compare", *texts, "--json")
    assert (result.status, data.status) == (1, 1)
    assert set(data.json) == {field.name for field in fields(Comparison)}
    stacks = {rules("rank", text, *data.json["witness"]).out for text in texts}
    assert len(stacks) == 2
    assert all(stack in result.out for stack in stacks)


def test_a_sample_is_not_called_a_proof(rules):
    texts = "the majority colour always wins", "the minority colour ranks last"
    result = rules("compare", *texts, "--players", 10)
    assert result.status == 0
    assert "not a proof" in result.out


def test_only_one_rule_can_be_piped(rules):
    assert rules("compare", "-", "lowest wins", input="low wins").status == 0
    assert rules("compare", "-", "-", input="low wins").status == 2
