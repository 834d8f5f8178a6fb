"""Secrets worth playing."""
