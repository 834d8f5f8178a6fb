import pytest

import rulelang
from rulelang.questions.menu import MENU


@pytest.mark.parametrize("form", MENU, ids=lambda form: form.template)
def test_each_example_is_answered(form):
    assert rulelang.ask("add 2 to hearts", form.example).answer is not None
