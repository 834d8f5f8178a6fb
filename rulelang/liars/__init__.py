"""Liar's Poker."""
