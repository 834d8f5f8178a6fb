"""Any number given to a public function either works or raises a RuleLangError."""

import numpy as np
import pytest

from rulelang.errors import RuleLangError, seed_of

HUGE = 10**5000


@pytest.mark.parametrize("seed", [None, 0, -7, 2**256, np.int8(5)])
def test_an_ordinary_seed_is_unchanged(seed):
    assert seed_of(seed) == seed


def test_huge_seeds_are_folded_and_still_differ():
    folded = {seed_of(seed) for seed in (HUGE, HUGE + 1, -HUGE)}
    assert len(folded) == 3
    assert all(0 <= seed < 2**63 for seed in folded)


@pytest.mark.parametrize("seed", [1.5, "7", np.arange(3), [HUGE]], ids=lambda s: type(s).__name__)
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(RuleLangError, match="whole number"):
        seed_of(seed)
