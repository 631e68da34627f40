"""Shapes and text on a canvas."""
