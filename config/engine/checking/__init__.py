"""Turns parsed data into checked tables, or into a list of everything that is wrong with it."""
