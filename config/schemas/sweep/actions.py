"""What a round of Sweep lets the hero do."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Whole, frozen, ranged
from config.engine.schema.table import Section, rule

_COSTS = ("dig_ap_cost", "flag_place_ap_cost", "flag_pull_ap_cost", "hint_ap_cost")


class ActionEconomy(Section):
    """The action points of a Sweep round, and what they buy."""

    ap_per_round: Whole = ranged("Given at the start of each round.", 1, 32, "points")
    dig_ap_cost: Whole = ranged("To dig one cell.", 1, 32, "points")
    flag_place_ap_cost: Whole = ranged("To place a flag.", 0, 32, "points")
    flag_pull_ap_cost: Whole = ranged("To pull a flag up.", 0, 32, "points")
    hint_ap_cost: Whole = ranged("To be shown a forced move.", 0, 32, "points", default=1)
    rap_refresh_cost: Whole = ranged("Banked points that buy a new board.", 1, 999, "points")
    move_ap_cost: Whole = frozen("Moving is free.", 0)
    chain_ap_cost: Whole = frozen("The cascade from a dig is free.", 0)

    @rule
    def _actions_are_affordable(self, config: object) -> Iterator[Problem]:
        """No action costs more than `ap_per_round`."""
        if dear := [name for name in _COSTS if getattr(self, name, 0) > self.ap_per_round]:
            costs = " and ".join(f"{name} = {getattr(self, name)}" for name in dear)
            message = (
                f"{costs} is more than a round's {self.ap_per_round} points; "
                "lower the cost, or raise ap_per_round"
            )
            yield Problem(Category.CROSS_FIELD, (dear[0],), message)
