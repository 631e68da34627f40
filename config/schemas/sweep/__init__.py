"""The tables of Sweep."""
