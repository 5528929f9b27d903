"""The Algorithms page, and the blindfold settings."""
