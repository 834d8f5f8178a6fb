"""Changing a rule part by part, for a front end where the parts of a sentence are tapped."""
