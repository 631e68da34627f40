"""What the benchmarks play: a product's scenes, and the count of what is in them.

A plain scene is a function of the world and the tables, which fills the world of a new run.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection
from typing import Any, ClassVar

from ecs.game import Pacing
from ecs.product import Bot, Product
from ecs.runs import kernels_needed, new_run
from ecs.session import Session
from ecs.world import World
from headless.engine.bench.benchmark import Result, Rows, row_for_each
from headless.engine.starting import bot_asked

USUAL_SEED = 1
NEW_RUN = "run"
"""The name of the one case of a product that has no scenes: a new run."""


class Census:
    """Counts what the average tick holds: the size of each pool, unless a subclass says
    otherwise."""

    CROWD = "entities"
    """What `crowd` counts, as a key of the results."""

    def __init__(self) -> None:
        self.ticks = self._crowds = 0
        self.totals = Counter[str]()

    @staticmethod
    def crowd(world: World) -> int:
        return sum(len(rows) for _, rows in world.pools())

    @staticmethod
    def counts(world: World) -> dict[str, int]:
        return {kind.__name__: len(pool) for kind, pool in world.stores.items()}

    @staticmethod
    def rows(results: list[Result]) -> Rows:
        return row_for_each(results, "pools", "rows of {}", ",.1f")

    def take(self, world: World) -> None:
        """Call it after each tick."""
        self.ticks += 1
        self._crowds += self.crowd(world)
        self.totals.update(self.counts(world))

    @property
    def mean_crowd(self) -> float:
        return self._crowds / self.ticks

    def means(self) -> dict[str, float]:
        return {name: total / self.ticks for name, total in self.totals.items()}

    def result(self) -> Result:
        return {"pools": self.means()}


class SteadyScene(ABC):
    """A scene with its own tables whose load stays constant, so that rounds can follow each
    other."""

    census: ClassVar[type[Census]] = Census
    ticks_per_round: int
    usual_in: Collection[str]
    """The benchmarks that measure it when no scene is named."""

    @abstractmethod
    def start(self, ticks: int) -> Session[Any]:
        """A session that will stay steady for so many ticks."""

    @abstractmethod
    def baseline(self, session: Session[Any]) -> Any:
        """A copy of the session in plain esper, or None.

        It has `run(ticks)`, and `differences(world)` to list the parts of its state that differ.
        """


def scenes_of(product: Product) -> dict[str, Any]:
    return dict(product.scenes or {NEW_RUN: None})


def usual_scenes(product: Product, kind: str) -> list[str]:
    scenes = scenes_of(product).items()
    return [name for name, each in scenes if kind in getattr(each, "usual_in", [kind])]


def census_of(product: Product) -> type[Census]:
    """The census class of a product's first scene, which is used for its saves too."""
    return getattr(next(iter(scenes_of(product).values())), "census", Census)


def bot_for(product: Product, session: Session[Any]) -> Bot | None:
    """The product's first bot. A real-time game that has no bots gets None, and runs by itself."""
    if not product.bots and session.game.pacing is Pacing.REAL_TIME:
        return None
    return bot_asked(product, None)[1]


def start_scene(product: Product, name: str, ticks: int) -> tuple[Session[Any], Bot | None]:
    """A scene's session and the bot that plays it, which is None if it runs by itself."""
    if isinstance(scene := scenes_of(product)[name], SteadyScene):
        return scene.start(ticks), None
    session = new_run(product.rules, product.tables.load(), USUAL_SEED)
    if scene:
        scene(session.world, session.config)
        session.restore(session.snapshot())  # to derive scratch for what the scene added
    for kernel in kernels_needed(session):  # or loading them would count as the scene's growth
        kernel.compile()
    runs_by_itself = scene and session.game.pacing is Pacing.REAL_TIME
    return session, None if runs_by_itself else bot_for(product, session)
