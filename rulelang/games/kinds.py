"""The kinds of saved game: which game it is, and what plays it. They are part of the format."""

REFEREE, PLAY, PROGRAM = "referee", "play", "program"
LIARS_REFEREE, LIARS_PLAY, LIARS_PROGRAM = "liars-referee", "liars-play", "liars-program"
PHONES, LIARS_PHONES = "serve", "liars-serve"
PAD = "pad"

IMPOSSIBLE = (REFEREE, PLAY, PROGRAM, PHONES, PAD)
LIARS = (LIARS_REFEREE, LIARS_PLAY, LIARS_PROGRAM, LIARS_PHONES)
