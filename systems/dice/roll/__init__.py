"""The stages that a roll goes through, from the throw to its trace."""
