"""From what a person said to what it means: one parser, and the reading of rules."""
