"""Before and after a run: the main menu, and the profile's screens."""
