"""A game of Dice on screen."""
