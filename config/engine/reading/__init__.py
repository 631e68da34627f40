"""Reads a folder of TOML files into data."""
