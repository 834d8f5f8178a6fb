"""`python -m rulelang` is the `rules` command."""

from importlib import import_module

if __name__ == "__main__":
    # By name, because type checkers know that package by its folder, `cli`.
    import_module("rulelang.cli.main").main()
