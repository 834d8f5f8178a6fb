"""The rules that people think of, their effort, and the simpler equals of a rule set."""
