"""Finds the small rule sets that fit some stacks."""
