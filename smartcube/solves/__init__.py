"""What a solve is, its statistics, and how a time is written."""
