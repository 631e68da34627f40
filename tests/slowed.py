"""Our product with extra work inside Defense's tick, for tests/gate.py: --game tests.slowed:PRODUCT

EXTRA_STEPS says how much. Run as a program, it prints how many times as long the small scene's
tick then takes, from rounds in which the two ticks take turns.
"""

import os
from statistics import median

from components.defense.enemies import Enemy
from ecs.api import Records, system
from headless.defense.bench.scenes import SCENES
from headless.engine.bench.timing import us_each
from systems.product import PRODUCT

STEPS = int(os.environ.get("EXTRA_STEPS", 0))
[DEFENSE] = [game for game in PRODUCT.rules.games if game.name == "defense"]


@system
def dawdle(enemies: Records[Enemy]) -> None:
    """It changes nothing, but the compiler cannot know that."""
    row = 0
    for step in range(STEPS if len(enemies) else 0):
        enemy = enemies[row]
        if enemy.x * enemy.x + enemy.y * enemy.y + step < 0:
            enemy.hp = 0.0
        row = row + 1 if row + 1 < len(enemies) else 0


USUAL, SLOWED = DEFENSE.systems, (*DEFENSE.systems, dawdle)


def use(systems):
    object.__setattr__(DEFENSE, "systems", systems)


def started(systems):
    use(systems)
    return SCENES["small"].start(2 * SCENES["small"].ticks_per_round)


def us_a_tick(session, systems):
    use(systems)
    return us_each(session.clone().advance, SCENES["small"].ticks_per_round)


if __name__ == "__main__":
    slowed, usual = started(SLOWED), started(USUAL)
    print(median(us_a_tick(slowed, SLOWED) / us_a_tick(usual, USUAL) for _ in range(200)))
elif STEPS:
    use(SLOWED)
