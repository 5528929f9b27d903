"""Solve: getting this cube solved, with the guide."""
