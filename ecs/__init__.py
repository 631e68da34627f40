"""The runtime: the world, pools, schedule, commands, events, randomness and files, for any game."""
