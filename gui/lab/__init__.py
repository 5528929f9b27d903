"""The Lab page: the mathematics of the cube, to run and to see."""
