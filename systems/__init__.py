"""The rules: systems, which run each tick, and the handlers of commands."""
