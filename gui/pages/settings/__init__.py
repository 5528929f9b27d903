"""Settings: every lasting choice, once."""
