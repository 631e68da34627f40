"""Sweep: minesweeper as combat."""
