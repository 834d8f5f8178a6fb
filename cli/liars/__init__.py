"""The `rules liars` commands."""
