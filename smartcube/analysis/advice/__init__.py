"""What to work on, ranked by the time that a mean solve would gain.

Each gain is against what the person already does: their best solves, their other steps, or their
other cases of the same kind. Gains can overlap, as when a case is slow because it takes two looks.
"""
