"""Lab: the mathematics, and free play."""
