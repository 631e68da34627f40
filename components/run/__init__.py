"""What lasts for a whole run, and is shared by all games."""
