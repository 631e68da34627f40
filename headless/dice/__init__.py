"""Lucky Dice without a window."""
