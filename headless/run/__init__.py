"""The run without a window: its bots, figures and commands."""
