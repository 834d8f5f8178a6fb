"""The kinds of saved game: which game it is, and what plays it. They are part of the format."""

REFEREE, PLAY, PROGRAM = "referee", "play", "program"
LIARS_REFEREE, LIARS_PLAY, LIARS_PROGRAM = "liars-referee", "liars-play", "liars-program"

IMPOSSIBLE = (REFEREE, PLAY, PROGRAM)
LIARS = (LIARS_REFEREE, LIARS_PLAY, LIARS_PROGRAM)
