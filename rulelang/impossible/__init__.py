"""Impossible Poker: the engine, its bots, hints, the review and the night's score."""
