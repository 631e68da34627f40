"""From a folder of TOML files to data."""
