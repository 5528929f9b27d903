"""Learn: the course, and the coach on your own cube."""
