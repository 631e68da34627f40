"""The benchmark of a frame. The frames themselves are timed in render/defense/bench.py."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from components.defense.enemies import Enemy
from ecs.product import Product
from headless.defense.bench.scenes import SCENES
from headless.engine.bench.benchmark import SPEED_UP, Benchmark, Result, Round, Work, side_by_side
from headless.engine.bench.timing import compared
from render.engine.launch import open_window


def measure_draw(product: Product, scene: str) -> Result:
    window = open_window(product, on_screen=False)
    from render.defense.bench import TICKS_NEEDED, time_frames  # arcade comes after the window

    session = SCENES[scene].start(TICKS_NEEDED)
    ours, totals, theirs, their_totals, empty = zip(*time_frames(window, session), strict=True)
    return compared(ours, theirs) | {
        "total_us": median(totals),
        "baseline_total_us": median(their_totals),
        "empty_us": median(empty),
        "times_empty": median(totals) / median(empty),
        "enemies": len(session.world.pool(Enemy)),
        "gl_renderer": window.ctx.info.RENDERER,
    }


def draw_rounds(product: Product, scene: str, earlier: Work) -> Iterator[Round]:
    window = open_window(product, on_screen=False)
    from render.defense.bench import TICKS_NEEDED, time_frames

    session = SCENES[scene].start(TICKS_NEEDED)
    work = {"enemies": float(len(session.world.pool(Enemy))), "gl": window.ctx.info.RENDERER}
    while True:
        ours, totals, *_ = zip(*time_frames(window, session.clone()), strict=True)
        yield Round({"Python's share": median(ours), "frame": median(totals)}, work)


_ROWS = {
    "enemies": "{enemies:,.0f}",
    "Tessera, with the GL driver us": "{total_us:,.0f}",
    "SpriteList, with the GL driver us": "{baseline_total_us:,.0f}",
    "an empty frame us": "{empty_us:,.0f}",
    "Tessera, in empty frames": "{times_empty:.1f}x",
    "Tessera, Python's share us": "{us:,.0f}",
    "SpriteList, Python's share us": "{baseline_us:,.0f}",
} | SPEED_UP
_show = partial(side_by_side, "One frame", _ROWS)
DRAW = Benchmark(measure_draw, _show, is_apart=False, needs_kernels=False, rounds=draw_rounds)
