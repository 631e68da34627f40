"""The state of a game of Dice."""
