"""Secrets worth playing, and puzzles."""
