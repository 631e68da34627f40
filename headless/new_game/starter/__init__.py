"""Starter: steer a ship that fires by itself, and outlast the swarm."""

from ecs.api import Product

from .bots import dodger, horde
from .config import Config
from .rules import RULES

PRODUCT = Product(
    name="starter",
    rules=RULES,
    tables=Config,
    bots={"dodger": dodger},
    scenes={"horde": horde},
    screen="starter.view:ArenaScreen",  # by name, so that --headless never imports it
)
