"""Example rule files; the first comment of each gives its verdict."""
