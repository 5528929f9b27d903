"""The user's own sheet: what its cells say, what they really do, and a grid to write it in."""
