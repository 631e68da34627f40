"""Changes the values in a TOML text, and leaves every other character as it is."""
