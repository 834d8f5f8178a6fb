"""Yes/no questions about a secret."""
