"""Train: every case, its algorithm, its times and its drill."""
