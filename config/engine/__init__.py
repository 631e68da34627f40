"""Tables for any product: reading, checking and changing them. It knows no game."""
