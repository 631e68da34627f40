"""Arenas in a land of the test's own, such as a volcano or a mountain."""

from components.defense.abilities import GroundOrder
from tests.systems.defense.arena import Arena, ability, wave

LAND = {"theme_id": "land", "display_name": "Land", "description": "Land.", "hue": 0}
ERUPTION = ability(
    "eruption",
    {"event": "timer", "seconds": 2, "warning_seconds": 1},
    {"action": "change_ground", "ground": "lava", "pools": 1, "radius_cells": 1},
)
SLOPES = {"range_percent": 25, "speed_percent": 20, "most_steps": 2}


def land(theme, **changes):
    """An arena whose one land has these fields."""
    mode = {"themes": ["land"]} | changes.pop("mode", {})
    return Arena(mode=mode, others={"theme": {"rows": [LAND | theme]}}, **changes)


def volcano(**changes):
    return land(
        {"heat": {"fire_resist": 0.5}, "abilities": [ERUPTION]}, waves=[wave(2, 600)], **changes
    )


def mountain(heights, **changes):
    return land({"slopes": SLOPES}, map={"heights": heights}, **changes)


def pour(arena, x, y, radius=0):
    """Put a pool of lava on the map, which takes a tick."""
    pool = {"x": x, "y": y, "radius": radius, "pools": 0, "ticks": 0}
    arena.world.append(GroundOrder(is_lava=True, is_warning=False, **pool))
    arena.run(1)
