"""Sweep without a window."""
