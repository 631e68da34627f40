"""A Sweep fight on screen."""
