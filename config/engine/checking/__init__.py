"""From data to checked tables, or to all that is wrong with it."""
