"""The designer's commands, and the flags and outputs that all commands share."""
