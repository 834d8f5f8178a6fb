"""The `rules` command."""
