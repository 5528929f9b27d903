"""The mathematics of the cube, to run."""
