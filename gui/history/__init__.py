"""The History page: past solves, their statistics, and each one in detail."""
