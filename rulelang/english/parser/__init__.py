"""The one parser of English, for rules, questions and bids. `grammar.Grammar` is the way in."""
