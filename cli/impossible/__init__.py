"""`rules referee` and `rules play`."""
