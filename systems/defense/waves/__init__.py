"""When enemies come, and where they enter."""
