"""The window for any product: input, drawing, widgets and sound. It knows no game."""
