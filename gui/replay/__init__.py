"""Playing a recording again."""
