"""Where Lucky Dice leads."""
