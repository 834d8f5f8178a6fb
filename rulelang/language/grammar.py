"""The text of `grammar/rules.lark`, and the form that each of its named lines stands for."""

from importlib import import_module
from pathlib import Path
from typing import Any, get_args

from rulelang.language.conditions import Condition
from rulelang.language.forms import Form
from rulelang.language.sets import CardSet
from rulelang.language.tree import Rule

GRAMMAR = Path(import_module("rulelang.grammar").__path__[0], "rules.lark").read_text("utf-8")
FORMS: dict[str, tuple[Any, Form]] = {
    form.name: (node, form) for node in get_args(Rule | Condition | CardSet) for form in node.forms
}
