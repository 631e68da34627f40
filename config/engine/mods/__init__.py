"""Mods: folders or zips that hold only what they change in the tables and the text."""
