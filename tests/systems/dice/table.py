"""A game of Dice on tables that a test has changed, with dice that show what it says."""

from copy import deepcopy
from dataclasses import replace
from functools import cache, partial

from hypothesis import strategies as st

from components.dice.mini_games import Hidden
from components.dice.roll import Request
from components.dice.table import Harbour, Meter, Wallet
from components.dice.trace import RollSource, Trace
from config.engine.schema.table import Table as Rows
from config.schemas import Config
from systems.dice.harbour import Build
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.dice.mini_games.visits import Collect
from systems.dice.offers import DeclineCharms, TakeCharm
from systems.dice.rival import HireGuards
from systems.dice.roll.throwing import Roll
from systems.dice.standing import level_of
from systems.games import new_run
from systems.run.nodes import EnterNode

SHIPPED = Config.load()
FIVE = {
    "market": {"prices": [700, 1400, 2500], "reward_percent": 50},
    "tavern": {"prices": [900, 1700, 2900], "rolls": 25},
    "warehouse": {"prices": [1000, 1900, 3100], "discount_percent": 20},
    "shipyard": {"prices": [2000, 3800, 7000], "rolls": 10, "slaps": 1},
    "lighthouse": {"prices": [1400, 2600, 4600], "lucky_percent": 50},
}
PLAIN = {"buildings": list(FIVE), "dealt": 0, "rivals": [], "activities": [], "charm_slots": 0}
"""A harbour that is always the same, and has no rival and no charms."""
CLOVERS = ("clover", "clover")
RAID = {
    "buildings": [{"worth": 100, "needle_ticks": 10}] * 5,
    "shields": 2,
    "slaps": 3,
    "centre_percent": 20,
    "shielded_percent": 20,
}
"""The rules of a Slap Down, in round numbers."""

DICE_COMMANDS = st.one_of(
    st.builds(Roll, st.sampled_from([0, 1, 1, 1, 2, 4, 5]), st.booleans()),
    st.builds(Build, st.sampled_from(["market", "tavern", "palace"])),
    st.builds(TakeCharm, st.sampled_from(["sprig", "anchor"]), st.sampled_from([None, "sprig"])),
    st.sampled_from([DeclineCharms(), HireGuards()]),
    st.builds(Aim, st.integers(-1, 5)),
    st.builds(OpenDoor, st.integers(-1, 12)),
    st.sampled_from([Roll(1), StopNeedle(), LeaveHeist(), Collect(), EnterNode()]),
)


_data_of = cache(Config.to_data)


def changed(config, **changes):
    """A copy of the tables with changes, such as `dice_game={"duo": {"rolls": 5}}`.

    An unknown id adds a row, None in place of the fields drops one, and "*" means every row.
    """
    data = {name: deepcopy(_data_of(config)[name]) for name in changes}
    for name, edits in changes.items():
        key = Config.schemas()[name].key_fields[0]
        rows = {row[key]: row | edits.get("*", {}) for row in data[name]["rows"]}
        for address, fields in edits.items():
            if fields is None:
                del rows[address]
            elif address != "*":
                rows[address] = rows.get(address, {key: address}) | fields
        data[name] = {"rows": list(rows.values())}
    return config.replacing(data)


CONFIG = changed(
    SHIPPED,
    dice_game={"duo": PLAIN | {"price_percent": 100}, "trio": PLAIN | {"price_percent": 172}},
    dice_building=FIVE,
    dice_charm=dict.fromkeys(SHIPPED.dice_charm),
    dice_ability=dict.fromkeys(
        name for row in SHIPPED.dice_charm.values() for name in row.abilities
    ),
)
tables = partial(changed, CONFIG)


def only(result, **fields):
    """A change to `lucky_result` after which only this result can be drawn."""
    return {"*": {"weight": 0}, result: {"weight": 1} | fields}


def unchecked(config, table, key, **fields):
    """Change a row without checking it, to make tables that the check would refuse."""
    rows = getattr(config, table).values()
    changed = (row.model_copy(update=fields) if row.key == key else row for row in rows)
    return replace(config, **{table: Rows(changed)})


def rule(match, *actions, priority=500):
    actions = list(actions) or [{"type": "grant_reward", "coins": 7}]
    return {"display_name": "Mine", "priority": priority, "match": [match], "actions": actions}


class Table:
    def __init__(self, config=None, mode="dice", seed=1, **changes):
        self.config = config or (tables(**changes) if changes else CONFIG)
        self.session = new_run(self.config, mode, seed)
        self.world, self.send = self.session.world, self.session.send
        self.send(EnterNode())

    trace = property(lambda self: self.world.single(Trace))
    wallet = property(lambda self: self.world.single(Wallet))
    meter = property(lambda self: self.world.single(Meter))
    levels = property(lambda self: self.world.single(Harbour).levels)
    hidden = property(lambda self: self.world.single(Hidden).contents)

    def roll(self, *faces, bet=1):
        """Roll as the command does, but have the dice show these faces. Return the trace."""
        self.wallet.rolls -= bet
        level, shown = level_of(self.world, self.config), tuple(map(str, faces))
        self.world.spawn(Request(bet, level, RollSource.PLAYER, shown))
        self.session.step()
        return self.trace

    def play(self, *commands):
        for command in commands:
            assert self.send(command) is None, command
        return self

    def finish(self, *buildings):
        """Give these buildings all their levels, at no cost."""
        for name in buildings:
            self.levels[name] = len(self.config.dice_building[name].prices)
        return self

    def reason(self, command):
        return self.send(command).reason.removeprefix("dice.")


def slap(table, building, ticks):
    """In a Slap Down, aim at a building and stop its needle after so many ticks."""
    table.play(Aim(building))  # its own tick is the needle's first
    for _ in range(ticks - 1):
        table.session.step()
    return table.play(StopNeedle())
