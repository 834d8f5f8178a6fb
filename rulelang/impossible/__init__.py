"""A game of Impossible Poker: its state and its computer players."""
