"""A harbour whose rival has round numbers."""

from functools import cache

from components.dice.table import Rival
from tests.systems.dice.table import Table, only, tables

RIVAL = {
    "display_name": "Mine",
    "levels": 3,
    "build_rolls": 4,
    "raid_percent": 0,
    "warning_rolls": 2,
    "steals_percent": 50,
    "steals_rolls": 7,
    "wrecks": 1,
    "guard_coins": 100,
    "guard_coins_per_level": 10,
}


@cache
def against(**fields):
    """Tables whose only rival has these fields. A finished tavern gives free guards."""
    return tables(
        dice_rival={"mine": RIVAL | fields},
        dice_game={"duo": {"rivals": ["mine"], "meter_throws": 0}},
        dice_building={"tavern": {"guard_percent": 100}},
        dice_ability={
            "bounty": {"when": {"event": "raid_repelled"}, "do": [{"action": "pay", "coins": 9}]}
        },
        dice_charm={"bounty": {"display_name": "Bounty", "abilities": ["bounty"]}},
        lucky_result=only("rocket"),
    )


def threatened():
    """A table, and its rival, who has announced a raid with two rolls of warning.

    The player has 1,000 coins, 100 rolls, two levels of the market, one of the warehouse, and a
    finished shipyard.
    """
    table = Table(against(raid_percent=100))
    for _ in range(2):
        table.roll(2, 3, bet=2)
    table.wallet.coins, table.wallet.rolls = 1000, 100
    table.levels.update(market=2, warehouse=1)
    return table.finish("shipyard"), table.world.single(Rival)
