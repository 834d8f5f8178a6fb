"""Puzzles: a few stacks from which a secret can be worked out."""
