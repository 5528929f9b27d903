"""A simulated cube, its unreliable radio, and a simulated person to turn it."""
