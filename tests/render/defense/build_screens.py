"""Runs for the gallery's screens of builds: relics and a mastery, and towers in every form."""

from components.defense.battle import Energy
from components.defense.towers import Tower
from components.run.inventory import Fitted, Part
from config.schemas.run.parts import Slot
from systems.defense.towers.building import PlaceTower, UpgradeTower, free_spots
from systems.games import new_run
from systems.run.nodes import EnterNode
from systems.run.relics import gain_relic

TAGS = {Slot.MUZZLE: ("execution",), Slot.BEARING: ("crit", "shatter"), Slot.BASE: ("inferno",)}


def with_a_build(config, first=0):
    """Its benches have four kinds of each part, counted from `first`, and it holds some relics."""
    session = new_run(config, "defense", 1)
    world = session.world
    for entity, *_ in world.query(Part, Fitted):
        world.remove(entity, Fitted)
    for slot in Slot:
        kinds = list(getattr(config, f"defense_{slot}"))[first:][:4]
        for bench, kind in enumerate(kinds):
            world.spawn(Part(slot, kind, 2 + bench, TAGS[slot], 100), Fitted(bench))
    for relic in [row for row in config.relic.values() if row.tower_abilities][:12:2]:
        gain_relic(world, config, relic.key)
    return session


def with_every_form(session):
    """Enter the first battle, and build each carried tower at each level and with each fork.

    Returns the cell of one that is about to fork.
    """
    session.send(EnterNode())
    world, spots = session.world, free_spots(session.world, session.config)
    world.put(Energy(amount=10**5))
    forms = [(slot, forks) for slot in range(4) for forks in ((0,), (), (0, 0), (0, 1))]
    for cell, (slot, forks) in zip(spots, forms, strict=False):
        session.send(PlaceTower(slot, cell))
        for fork in forks:
            session.send(UpgradeTower(int(world.pool(Tower)["id"][-1]), fork))
    return spots[0]
