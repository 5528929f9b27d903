"""How a cube is drawn and animated, for the stage."""
