"""The screens of the games that Lucky Dice leads to."""
