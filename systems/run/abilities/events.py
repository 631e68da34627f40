"""The events at which an ability of the run can act."""

from collections.abc import Iterator
from typing import Annotated

from config.engine.abilities.words import Event, Occasion
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import listed, rule
from config.schemas import Config
from config.schemas.run.modes import VISITS, NodeKind
from config.schemas.run.run_abilities import RUN

Now = Occasion[Config]


class RunStarts(Event):
    """The run begins."""

    word, holders = "run_starts", (RUN,)


class LevelStarts(Event):
    """A level begins, even the first."""

    word, holders = "level_starts", (RUN,)


class Gained(Event):
    """The relic that holds it is gained."""

    word, holders = "gained", (RUN,)


class _AtNode(Event):
    holders = (RUN,)

    kinds: tuple[Annotated[NodeKind, AnyCase], ...] = listed(
        "Only nodes of these kinds; any node if left out.", 0, len(NodeKind)
    )

    def suits(self, now: Now) -> bool:
        return not self.kinds or now.details["kind"] in self.kinds


class NodeEntered(_AtNode):
    """A node is entered, just before it opens."""

    word = "node_entered"


class NodeWon(_AtNode):
    """A node's game is won, and has paid. The run's last node pays nothing, and does not count."""

    word = "node_won"

    @rule
    def _can_be_won(self, config: object) -> Iterator[Problem]:
        """The `kinds` of `node_won` are kinds of node at which a game is played."""
        for place, kind in enumerate(self.kinds):
            if kind in VISITS:
                message = f'no {kind} is ever won; write event = "node_entered"'
                yield Problem(Category.CROSS_FIELD, ("kinds", place), message)
