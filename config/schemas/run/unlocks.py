"""What a player must have done before a row comes up in their runs."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import Label, Name, Whole
from config.engine.schema.table import Row, Section, about, ranged, rule
from config.schemas.run.pictures import Picture, pictured

MOST_STEPS = 20
"""The most steps that a ladder can have."""


class Unlock(Section):
    """What a player must have done, in every field. For bots and the lab, nothing is locked."""

    game: Name | None = about("Only runs of the modes that have this game count.", None)
    runs: Whole = ranged("How many runs must have ended, won or lost.", 0, 1000, "runs", 0)
    wins: Whole = ranged("How many runs must have been won.", 0, 1000, "runs", 0)
    nodes: Whole = ranged(
        "How many nodes must have been cleared in one run.", 0, 100_000, "nodes", 0
    )
    ladder: Whole = ranged(
        "A run must have been won at this ladder step or above.", 0, MOST_STEPS, default=0
    )

    @rule
    def _can_be_earned(self, config: object) -> Iterator[Problem]:
        """An `unlock` asks for at least one thing, and any `game` that it names is installed."""
        from config.schemas import GAMES  # which imports this module

        if self.game and self.game not in GAMES:
            message = f"there is no game {shown(self.game)}; {way_out(self.game, GAMES)}"
            yield Problem(Category.DANGLING_REFERENCE, ("game",), message)
        if not (self.runs or self.wins or self.nodes or self.ladder):
            message = "this asks for nothing; give it runs, wins, nodes or ladder, or remove it"
            yield Problem(Category.CROSS_FIELD, (), message)


class Pictured(Row):
    display_name: Label = about("The name that players see.")
    picture: Picture = pictured()


class Unlockable(Pictured):
    """A row that can be locked. The profile, the menu and the summary find all such tables."""

    unlock: Unlock | None = about("What a player must do to unlock it.", None)
