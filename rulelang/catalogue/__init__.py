"""The rules that people think of, and the search over them."""
