"""The secrets that fit some stacks, and how hard a secret is to find."""
