"""The coach: hints and verdicts, the course, drills and their schedule. All of it is pure."""
