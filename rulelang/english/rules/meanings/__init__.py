"""One file of meanings for each construct of the grammar."""
