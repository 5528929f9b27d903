"""Progress: how the times change, and where they go."""
