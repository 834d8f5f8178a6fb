"""The reading of rules. `parse` and `suggest` are the ways in."""
