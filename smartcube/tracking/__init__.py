"""What state the cube is in, how sure that is, and how to get it right again."""
