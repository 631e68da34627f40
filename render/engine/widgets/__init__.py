"""Buttons and all else that responds to the player."""
