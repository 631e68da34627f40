"""Defense without a window."""
