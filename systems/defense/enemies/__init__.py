"""How enemies move, heal, suffer and die."""
