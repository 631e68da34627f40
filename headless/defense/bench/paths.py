"""Rerouting an open map, against the same search in plain Python."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from components.defense.terrain import NO_WAY, STEP_X, STEP_Y, Ground
from config.schemas.defense.map import Tile
from ecs.errors import SessionError
from ecs.product import Product
from ecs.rng import Draws
from headless.engine.bench.benchmark import SPEED_UP, Benchmark, Result, Round, Work, side_by_side
from headless.engine.bench.timing import ROUNDS, compared, us_a_call
from systems.defense.map.ground import ground_of
from systems.defense.map.paths import flow_over

_REPEATS, _ROCKS_PERCENT, _TOWERS = 20, 15, 200


def measure_paths(product: Product, size: str) -> Result:
    side, ground, blocked = _open_map(size)
    plain = partial(_plain_search, side, ground.walkable.tolist(), ground.starts.tolist(), blocked)
    field = flow_over(ground, blocked)
    if plain() != (field.distances.tolist(), field.exits.tolist()):
        raise SessionError("the baseline and the game disagree on the ways")
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(us_a_call(partial(flow_over, ground, blocked), _REPEATS))
        theirs.append(us_a_call(plain, 1, lead_in=0))
    return compared(ours, theirs)


def path_rounds(product: Product, size: str, earlier: Work) -> Iterator[Round]:
    _, ground, blocked = _open_map(size)
    while True:
        yield Round({"search": us_a_call(partial(flow_over, ground, blocked), _REPEATS)}, {})


_ROWS = {"Tessera us": "{us:,.0f}", "plain Python us": "{baseline_us:,.0f}", **SPEED_UP}
PATHS = Benchmark(
    measure_paths,
    partial(side_by_side, "Rerouting", _ROWS),
    lambda _: ["256x256"],
    rounds=path_rounds,
)


def _open_map(size: str) -> tuple[int, Ground, list[int]]:
    """An open map with scattered rocks: its side, its ground, and its towers' cells."""
    side, draws = int(size.partition("x")[0]), Draws(1)
    rolls = (draws.integer(1, 100) for _ in range(side * side))
    tiles = [Tile.BLOCKED if roll <= _ROCKS_PERCENT else Tile.GROUND for roll in rolls]
    tiles[0], tiles[side * side // 2 + side // 2] = Tile.SPAWN, Tile.BASE
    ground = ground_of(tuple("".join(tiles[at : at + side]) for at in range(0, len(tiles), side)))
    blocked = [draws.integer(1, len(tiles) // 2) for _ in range(_TOWERS)]
    return side, ground, blocked


def _plain_search(
    side: int, walkable: list[int], starts: list[int], blocked: list[int]
) -> tuple[list[int], list[int]]:
    walkable, distances, exits = walkable.copy(), starts.copy(), [0] * len(starts)
    for cell in blocked:
        walkable[cell] = 0
    ways = [(dx, dy, 1 << way) for way, (dx, dy) in enumerate(zip(STEP_X, STEP_Y, strict=True))]
    queue = deque(cell for cell, distance in enumerate(distances) if not distance)
    while queue:
        line, column = divmod(cell := queue.popleft(), side)
        farther = distances[cell] + 1
        for dx, dy, bit in ways:
            x, y = column - dx, line - dy
            if 0 <= x < side and 0 <= y < side and walkable[before := y * side + x]:
                if distances[before] == NO_WAY:
                    distances[before] = farther
                    queue.append(before)
                if distances[before] == farther:
                    exits[before] |= bit
    return distances, exits
