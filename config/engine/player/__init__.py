"""The player's settings, and text in their language."""
