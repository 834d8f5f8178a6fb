"""The solver, and what is built on it."""
