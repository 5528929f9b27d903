"""Reported turns into moves as they were made, a solve into named steps, and its first mistake."""
