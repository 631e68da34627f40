"""The pictures of Dice, drawn from shapes."""
