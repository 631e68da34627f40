"""The tables of Defense."""
