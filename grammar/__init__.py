"""The rule language, in rules.lark, and how people say things, in english/."""
