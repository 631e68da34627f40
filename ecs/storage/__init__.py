"""Files on disk: safe writing, the player's folder and the autosave."""
