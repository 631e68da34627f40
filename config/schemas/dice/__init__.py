"""The tables of Lucky Dice."""
