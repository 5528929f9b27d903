"""Runs sessions: their drivers, the process that plans, and the library's service."""
