"""A game of Dice on tables that a test has changed, with dice that show what it says."""

from copy import deepcopy
from dataclasses import replace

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
from systems.dice.roll.throwing import Roll
from systems.dice.standing import level_of
from systems.games import new_run
from systems.run.nodes import EnterNode

CONFIG = Config.load()
SHIPPED = CONFIG.to_data()
CLOVERS = ("clover", "clover")

DICE_COMMANDS = st.one_of(
    st.builds(Roll, st.sampled_from([0, 1, 1, 1, 2, 4, 5]), st.booleans()),
    st.builds(Build, st.sampled_from(["market", "tavern", "palace"])),
    st.builds(Aim, st.integers(-1, 5)),
    st.builds(OpenDoor, st.integers(-1, 12)),
    st.sampled_from([Roll(1), StopNeedle(), LeaveHeist(), Collect(), EnterNode()]),
)


def tables(**changes):
    """By table, then by row: fields to change, a new row, or None to drop it. "*" is every row."""
    data = {name: deepcopy(SHIPPED[name]) for name in changes}
    for name, edits in changes.items():
        key = Config.schemas()[name].key_fields[0]
        rows = {row[key]: row | edits.get("*", {}) for row in data[name]["rows"]}
        for address, fields in edits.items():
            if fields is None:
                del rows[address]
            elif address != "*":
                rows[address] = rows.get(address, {key: address}) | fields
        data[name] = {"rows": list(rows.values())}
    return Config.load().replacing(data)


def only(result, **fields):
    """A change to lucky_result that leaves one to be drawn."""
    return {"*": {"weight": 0}, result: {"weight": 1} | fields}


def unchecked(config, table, key, **fields):
    """Tables that the check would have refused."""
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
        """As the command does, but with these faces."""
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
        for name in buildings:
            self.levels[name] = len(self.config.dice_building[name].prices)
        return self

    def reason(self, command):
        return self.send(command).reason.removeprefix("dice.")
