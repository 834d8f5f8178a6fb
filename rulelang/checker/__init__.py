"""Verdicts, look-alikes and repairs."""
