"""Review: one solve, progress, and recordings."""
