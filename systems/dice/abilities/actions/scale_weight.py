"""The action `scale_weight`."""

from typing import Annotated

from config.engine.schema.fields import Name, RefersTo, Whole
from config.engine.schema.table import listed, ranged
from systems.dice.abilities.actions import Lasting
from systems.dice.outfit import Bend, Outfit, Power


class ScaleWeight(Lasting):
    """Scales the weights of some lucky results, after the rows of lucky_weight.toml."""

    word = "scale_weight"

    results: Annotated[tuple[Name, ...], RefersTo("lucky_result")] = listed(
        "The results whose weights it scales.", 1, 100
    )
    percent: Whole = ranged(
        "Scales their weights: 100 changes nothing, and 0 rules them out.", 0, 10_000, "%"
    )

    @property
    def times(self) -> float:
        return self.percent / 100

    def change(self, outfit: Outfit, by: Power) -> None:
        outfit.bends += (Bend(self.results, self.percent, by),)
