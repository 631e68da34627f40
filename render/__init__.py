"""The window: input, views and effects. It reads game state, and changes it only by commands."""
