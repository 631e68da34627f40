"""State, as data only."""
