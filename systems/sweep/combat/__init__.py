"""The fight that is played through the board."""
