"""The files that make up the grammar of rules, named here so that its words can load alone."""

# Each has a .lark and a .words file in grammar/english/, and a module in meanings/.
# A rule is defined before it is extended.
TOPICS = (
    "sentences",
    "statements",
    "values",
    "filters",
    "trumps",
    "aims",
    "suits",
    "measures",
    "ranks",
    "rivals",
    "ties",
    "pronouns",
    "remarks",
    "conditions",
    "counting",
    "sets",
    "round_sets",
    "nicknames",
    "positions",
    "defaults",
)
FILES = ("cards", *TOPICS, "common")
