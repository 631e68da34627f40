"""Makes the README's animation from the real window, with the expert bot at the controls.

python -m tests.render.animation docs/tessera.gif
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image

from components.defense.enemies import Enemy
from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer, Harbour
from components.run.progress import Run
from config.schemas.run.modes import NodeKind
from ecs.game import Outcome
from ecs.session import UNLIMITED
from ecs.storage.home import Home
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.stages import node_kind
from tests.render.gallery import SHIPPED, window
from tests.render.harness.lobby import seat

SIZE = 800, 450
FRAME_SECONDS = 0.1
MOST_BYTES = 2_000_000


def first_run_where(mode, has_come, most_ticks=1):
    """The tables may be retuned, so it takes the first seed on which the moment comes."""
    for seed in range(1, 100):
        driver = Driver(new_run(SHIPPED, mode, seed), bot_named("expert"))
        while not has_come(driver.session.world) and driver.advance(most_ticks):
            pass
        if has_come(driver.session.world):
            return driver
    sys.exit(f"no run of {mode} came to the moment that the animation shows")


def is_crowded_battle(world):
    is_late = world.game == "defense" and world.single(Run).level_index > 1
    return is_late and len(world.pool(Enemy)) >= 30


def is_last_boss_fight(world):
    is_last = world.in_node and world.single(Run).level_index == SHIPPED.modes["sweep"].levels
    return is_last and node_kind(world, SHIPPED) is NodeKind.DELVE_BOSS


def is_half_built(world):
    is_at_table = world.in_node and not any(map(world.has, (Heist, SlapDown, CharmOffer)))
    return is_at_table and sum(world.single(Harbour).levels.values()) >= 10


def film(driver, seconds, **options):
    """The frames of one scene. They share a palette, so that only what moves is stored."""
    seat(window, driver, **options)
    frames = []
    for _ in range(round(seconds / FRAME_SECONDS)):
        window.on_update(FRAME_SECONDS)
        window.on_draw()
        pixels = window.ctx.screen.read(components=3)
        image = Image.frombytes("RGB", window.get_framebuffer_size(), pixels, "raw", "RGB", 0, -1)
        frames.append(image.resize(SIZE, Image.Resampling.BOX))
    samples = Image.new("RGB", (SIZE[0], 3 * SIZE[1]))
    for number, frame in enumerate((frames[0], frames[len(frames) // 2], frames[-1])):
        samples.paste(frame, (0, number * SIZE[1]))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def scenes():
    with tempfile.TemporaryDirectory() as folder:
        unplayed = Driver(new_run(SHIPPED, "defense", 1), None)
        yield film(unplayed, 2.4, in_menu=True, home=Home(PRODUCT, Path(folder)))
    yield film(first_run_where("expedition", is_crowded_battle, 30), 3.2)
    fight = first_run_where("sweep", is_last_boss_fight)
    yield film(Driver(fight.session, None), 1.2)
    yield film(fight, 2.4, speed=2)
    yield film(first_run_where("dice", is_half_built), 2.2)
    won = first_run_where("defense", lambda w: w.single(Run).outcome is Outcome.WON, UNLIMITED)
    yield film(won, 2.2)


def main(path):
    first, *rest = (frame for scene in scenes() for frame in scene)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)
    size = Path(path).stat().st_size
    print(f"{path}: {1 + len(rest)} frames, {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit(f"that is over {MOST_BYTES:,} bytes; shorten a scene")


if __name__ == "__main__":
    main(*sys.argv[1:])
