"""Ways to find and compare many rule sets at once, whichever rules they are made of."""
