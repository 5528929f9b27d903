"""The commutator table, the planner, and the guide that follows a person through a plan."""
