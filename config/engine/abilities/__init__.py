"""Behaviour as table rows: one grammar, in which each game has words of its own."""
