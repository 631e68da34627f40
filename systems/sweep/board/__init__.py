"""Making boards that need no guess, and playing on them."""
