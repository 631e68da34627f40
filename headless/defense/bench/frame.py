"""The cost of a whole frame at the busiest moment of a real run, against an empty frame."""

from functools import cache, partial
from statistics import mean, median

from components.defense.enemies import Enemy
from components.defense.towers import Shot, Tower
from components.run.progress import Run
from config.schemas import Config
from ecs.errors import SessionError
from ecs.game import TICKS_PER_SECOND
from ecs.product import Product
from ecs.session import Session
from ecs.world import World
from headless.engine.bench.benchmark import Benchmark, Result, side_by_side
from headless.engine.bench.scenes import USUAL_SEED
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from render.engine.launch import open_window
from systems.games import new_run
from systems.run.starting import ChooseTheme

_LOOK_TICKS = TICKS_PER_SECOND // 2
_ROUNDS, _MOST_RUNS = 5, 30
_CASES = {"defense": "defense", **dict.fromkeys(("plains", "volcano", "mountain"), "expedition")}
"""The mode that each case plays. Every case but the first is named for its land."""


def measure_frame(product: Product, case: str) -> Result:
    window = open_window(product, on_screen=False)
    from render.defense.bench import time_play  # arcade comes after the window

    session = busiest_moment(case)
    rounds = [time_play(window, Driver(session.clone(), None)) for _ in range(_ROUNDS)]
    ratios = [median(frames) / median(empty) for frames, empty in rounds]
    frames, empty = ([us for each in rounds for us in each[part]] for part in (0, 1))
    session.advance(_LOOK_TICKS)
    return {
        "total_us": median(frames),
        "mean_us": mean(frames),
        "slowest_us": median(max(frames) for frames, _ in rounds),
        "empty_us": median(empty),
        "times_empty": median(ratios),
        "times_empty_range": [min(ratios), max(ratios)],
        "enemies": len(session.world.pool(Enemy)),
        "towers": len(session.world.pool(Tower)),
        "gl_renderer": window.ctx.info.RENDERER,
    }


def busiest_moment(case: str) -> Session[Config]:
    """A session at the busiest moment of the first run that fights in the case's land.

    It stands half a second before the number of enemies, towers and shots is highest.
    """
    land = None if case == _CASES[case] else case
    runs = (
        _busiest_moments(_CASES[case], seed) for seed in range(USUAL_SEED, USUAL_SEED + _MOST_RUNS)
    )
    for moments in runs:
        if land in moments:
            return moments[land].clone()
    raise SessionError(f"the expert came to {case} in none of {_MOST_RUNS} runs")


@cache
def _busiest_moments(mode: str, seed: int) -> dict[str | None, Session[Config]]:
    """The busiest moment in each land of one run.

    The expert plays, but takes the lands in order.
    """
    expert, session = bot_named("expert"), new_run(Config.load(), mode, seed)

    def tourist(world: World, config: Config) -> object:
        command, lands = expert(world, config), config.modes[mode].themes
        act = world.single(Run).level_index
        return ChooseTheme(lands[act - 1]) if isinstance(command, ChooseTheme) else command

    driver, world = Driver(session, tourist), session.world
    moments: dict[str | None, Session[Config]] = {}
    most: dict[str | None, int] = {}
    while not driver.finished:
        before = session.clone() if world.game == "defense" and len(world.pool(Enemy)) else None
        driver.advance(_LOOK_TICKS)
        if before and world.game == "defense":
            land = world.single(Run).theme
            crowd = len(world.pool(Enemy)) + len(world.pool(Tower)) + len(world.pool(Shot))
            if crowd > most.get(land, 0):
                moments[land], most[land] = before, crowd
    return moments


_ROWS = {
    "enemies": "{enemies:,}",
    "towers": "{towers:,}",
    "an empty frame us": "{empty_us:,.0f}",
    "the median frame us": "{total_us:,.0f}",
    "the mean frame us": "{mean_us:,.0f}",
    "the slowest frame us": "{slowest_us:,.0f}",
    "the median, in empty frames": "{times_empty:.1f}x",
    "  in single rounds": "{times_empty_range[0]:.1f}-{times_empty_range[1]:.1f}",
}
_show = partial(side_by_side, "The busiest second of a run", _ROWS)
FRAME = Benchmark(measure_frame, _show, cases=lambda product: _CASES, is_apart=False)
