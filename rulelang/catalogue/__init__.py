"""The rules that people think of, and their effort."""
