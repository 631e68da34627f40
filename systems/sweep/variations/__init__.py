"""What can make a board differ from plain minesweeper."""
