"""The bots of Defense."""
