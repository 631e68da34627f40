"""What a copy of a run under way costs, against a snapshot and its restore."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from statistics import median
from typing import Any

from ecs.product import Product
from ecs.runs import new_run
from ecs.session import Session
from headless.engine.bench.benchmark import SPEED_UP, Benchmark, Result, Round, Work, side_by_side
from headless.engine.bench.play import USUAL_TICKS, Move, moves_of
from headless.engine.bench.scenes import NEW_RUN, USUAL_SEED, bot_for, census_of
from headless.engine.bench.timing import ROUNDS, compared, us_a_call

_CLONE, _CLONE_AND_TICK, _RESTORE = "clone", "clone and tick", "snapshot and restore"
_CALLS_A_ROUND = 20


def measure_clone(product: Product, case: str) -> Result:
    rounds = list(islice(clone_rounds(product, case, {}), ROUNDS))
    clones, with_tick, restores = zip(*(each.us.values() for each in rounds), strict=True)
    ticked = {"with_tick_us": median(with_tick), "with_tick_samples_us": with_tick}
    return rounds[0].work | compared(clones, restores) | ticked


def clone_rounds(product: Product, case: str, earlier: Work) -> Iterator[Round]:
    session, next_move = _busiest_moment(product)
    world, spare = session.world, session.clone()
    work = {"game": world.game, "tick": world.tick, "crowd": census_of(product).crowd(world)}
    calls: dict[str, Callable[[], object]] = {
        _CLONE: session.clone,
        _CLONE_AND_TICK: lambda: next_move.make(session.clone()),
        _RESTORE: lambda: spare.restore(session.snapshot()),
    }
    while True:
        yield Round({part: us_a_call(calls[part], _CALLS_A_ROUND) for part in calls}, work)


_ROWS = {
    "game": "{game}",
    "at tick": "{tick:,}",
    "crowd": "{crowd:,}",
    "a clone us": "{us:time}",
    "  with its first tick us": "{with_tick_us:time}",
    "a snapshot and its restore us": "{baseline_us:time}",
} | SPEED_UP
_show = partial(side_by_side, "Copying a run", _ROWS)
CLONE = Benchmark(measure_clone, _show, lambda _: [NEW_RUN], rounds=clone_rounds)


def _busiest_moment(product: Product) -> tuple[Session[Any], Move]:
    """The most crowded moment early in the first bot's run, and the move that follows it."""
    session = new_run(product.rules, product.tables.load(), USUAL_SEED)
    twin, census = session.clone(), census_of(product)
    moves: list[Move] = []
    crowds: dict[int, int] = {}
    for move in moves_of(twin, bot_for(product, twin)):
        if move.is_measured:
            crowds[len(moves)] = census.crowd(twin.world)
        moves.append(move)
        if len(crowds) == USUAL_TICKS:
            break
    most = max(crowds.values())
    busiest = [number for number, crowd in crowds.items() if crowd == most]
    chosen = busiest[len(busiest) // 2]
    for move in moves[:chosen]:
        move.make(session)
    return session, moves[chosen]
