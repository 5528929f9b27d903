"""Timer: timed solves, two-handed, one-handed and blindfold."""
