"""The keys that Dice adds to a scenario: its rolls, its charms and a partly built harbour."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import counted, shown, way_out
from config.engine.schema.fields import Name, RefersTo, Whole
from config.engine.schema.table import about, listed, ranged, rule
from config.schemas.dice.charms import MOST_CHARMS
from config.schemas.run.scenario import MOST_AMOUNT, RunScenario

if TYPE_CHECKING:
    from config.schemas import Config

_Levels = Mapping[Name, Annotated[Whole, ranged("Built so far.", 0, 5, "levels")]]
_AT_THE_TABLE = ("rolls_left", "coins", "buildings")


class DiceScenario(RunScenario):
    rolls: Whole = ranged("Extra rolls for the next harbour or den.", 0, MOST_AMOUNT, "rolls", 0)
    rolls_left: Whole | None = ranged(
        "The rolls left at the first node, in place of the usual number.",
        1,
        MOST_AMOUNT,
        "rolls",
        None,
    )
    coins: Whole = ranged(
        "The coins that the player has at the first node.", 0, MOST_AMOUNT, "coins", 0
    )
    buildings: _Levels = about(
        "The levels already built at the first node. These buildings are sure to be dealt.", {}
    )
    charms: Annotated[tuple[Name, ...], RefersTo("dice_charm")] = listed(
        "The charms that are brought to the next harbour or den.", 0, MOST_CHARMS
    )

    @property
    def table_keys(self) -> list[str]:
        """Which of the keys that describe a game already under way have been given."""
        return [key for key in _AT_THE_TABLE if getattr(self, key)]

    @rule
    def _starts_at_the_table(self, config: "Config") -> Iterator[Problem]:
        """`rolls_left`, `coins` and `buildings` need a harbour or a den as the first node."""
        yield from self.needs("dice" in self.mode_row(config).games, "dice", "rolls", "charms")
        if (kind := self.first_kind(config)).game != "dice":
            for key in self.table_keys:
                message = f"the first node is no harbour or den, but {shown(kind)}; remove {key}"
                yield Problem(Category.CROSS_FIELD, (key,), message)
        elif self.rolls and self.rolls_left:
            message = "rolls_left counts all the rolls; remove one of the two"
            yield Problem(Category.CROSS_FIELD, ("rolls",), message)

    @rule
    def _game_can_go_on(self, config: "Config") -> Iterator[Problem]:
        """The rolls cover a bet, and the buildings are the game's, with something left to build."""
        if self.first_kind(config).game != "dice":
            return
        game = config.dice_game[self.mode_row(config).dice_game]
        if self.rolls_left and self.rolls_left < min(game.bets):
            message = f"the lowest bet takes {min(game.bets)} rolls; raise rolls_left"
            yield Problem(Category.CROSS_FIELD, ("rolls_left",), message)
        full = {name: len(config.dice_building[name].prices) for name in game.buildings}
        for name, built in self.buildings.items():
            if name not in full:
                advice = way_out(name, full) if full else "remove buildings"
                message = f"the game {game.game_id} has no building {shown(name)}; {advice}"
                yield Problem(Category.DANGLING_REFERENCE, ("buildings", name), message)
            elif built > full[name]:
                message = f"{name} has {counted(full[name], 'level')}; lower it"
                yield Problem(Category.OUT_OF_RANGE, ("buildings", name), message)
        known = {name: built for name, built in self.buildings.items() if name in full}
        if len(known) > game.plots:
            message = f"a harbour is dealt {counted(game.plots, 'building')}; name no more"
            yield Problem(Category.CROSS_FIELD, ("buildings",), message)
        elif full and len(known.items() & full.items()) == game.plots:
            message = "this harbour is finished already; leave a level to build"
            yield Problem(Category.CROSS_FIELD, ("buildings",), message)
