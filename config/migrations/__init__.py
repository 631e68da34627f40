"""The one chain by which older tables, saves, replays and profiles reach today's formats.

A release has one step. Until it is released, each change of a format adds an edit to that step.
"""

from config.migrations.from_0_1 import FROM_0_1

MIGRATIONS = (FROM_0_1,)
