"""The HTML report: one file, which needs no other and no network."""
