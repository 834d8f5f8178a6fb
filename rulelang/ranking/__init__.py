"""The compiler from rule sets to ranking functions."""
