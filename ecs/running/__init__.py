"""How a session runs its games: schedules, nodes and the journal."""
