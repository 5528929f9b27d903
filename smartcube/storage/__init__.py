"""What is kept on disk: recordings, known cubes and the library of solves."""
