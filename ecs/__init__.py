"""The runtime: world, pools, schedule, commands, events, chance and files. It knows no game."""
