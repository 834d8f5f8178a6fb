"""Verdicts, look-alikes, repairs and the generator."""
