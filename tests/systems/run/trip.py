"""A run on the arena's tables, with shortcuts through its battles."""

from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from components.defense.battle import Base, Overtime, Waves
from components.defense.enemies import Enemy
from components.run.inventory import Part, Purse
from components.run.progress import Run
from components.run.visits import Spoils
from config.schemas import Config
from config.schemas.run.parts import Slot
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.defense.items import UseBattleItem
from systems.defense.map.blocking import PlaceBarricade, SellBarricade
from systems.defense.waves.overtime import Bank
from systems.dice.harbour import LeaveDen
from systems.games import new_run
from systems.run.events import ChooseOption
from systems.run.forge import MergeParts, MoveTag, Repair, RepairAll
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.reworking import RaiseQuality, RerollTags
from systems.run.shop import Buy, BuyGood, Restock, Sell
from systems.run.spoils import TakePart
from systems.run.stages import node_kind, stage_of
from systems.run.starting import ChooseTheme
from systems.run.workshop import FitAccessory, FitPart, RemovePart, SetCarried, TakeApart
from tests.systems.defense.arena import tables, wave

_SHIPPED = Config.load().to_data()
RICH = {"gold": 500, "spares": ["plain"]}
"""Fields of a mode that starts with gold and a spare set of parts."""
TIERS = {"tiers": _SHIPPED["defense_rules"]["tiers"]}
"""The shipped grades of a win, as a change to the arena's rules."""
EVENTS = {row["event_id"]: row for row in _SHIPPED["event"]["rows"]}
"""The shipped events, by id."""

_ids, _places = st.integers(0, 12), st.integers(-1, 4)
RUN_COMMANDS = st.one_of(
    st.sampled_from([EnterNode(), LeaveNode()]),
    st.just(EnterNode()),
    st.builds(FitPart, _ids, _places),
    st.builds(RemovePart, _ids) | st.builds(TakeApart, _places),
    st.builds(SetCarried, _places, st.booleans()),
    st.builds(Buy, _places) | st.builds(TakePart, _places),
    st.builds(ChooseOption, _places, st.lists(_ids, max_size=2).map(tuple)),
)
_tags = st.sampled_from(["fire", "ice", "crit", "moon"])
_cells = st.tuples(st.integers(0, 8), st.integers(0, 9))
EXPEDITION_COMMANDS = st.one_of(
    st.builds(EnterNode, _places) | st.builds(ChooseTheme, st.sampled_from(["volcano", "moon"])),
    st.builds(Sell, st.tuples(_ids)) | st.builds(BuyGood, _places),
    st.builds(Repair, _ids) | st.builds(RaiseQuality, _ids) | st.builds(RerollTags, _ids),
    st.builds(MergeParts, _ids, _ids) | st.just(RepairAll()),
    st.builds(MoveTag, _ids, _ids, _tags, st.none() | _tags),
    st.builds(FitAccessory, st.integers(0, 60), st.none() | _places),
    st.builds(PlaceBarricade, _cells) | st.builds(SellBarricade, _cells),
    st.builds(UseBattleItem, _places) | st.sampled_from([Restock(), Bank(), LeaveDen()]),
)


def _brief_expedition():
    """The shipped tables, with battles of one small wave, and acts with every kind of node."""
    data = Config.load().to_data()
    rows = data["defense_battle"]["rows"]
    rows[:] = [rows[0] | {"waves": [wave(4, 0.2, "drone")], "starting_energy": 300, "gold": 200}]
    for row in data["defense_enemy"]["rows"]:
        row["speed"] *= 3
    [eruption] = (row for row in data["ability"]["rows"] if row["ability_id"] == "volcano_eruption")
    eruption["when"] |= {"seconds": 1, "warning_seconds": 0.5}
    data["modes"]["rows"][-1] |= {
        "nodes": ["elite", "delve", "event", "den", "shop", "camp", "battle", "forge", "boss"],
        "branches": [{"depth": 4, "others": 2, "kinds": ["shop"]}],
    }
    return Config.from_data(data)


BRIEF_EXPEDITION = _brief_expedition()


@cache
def landmarks():
    """Snapshots from one expedition, by the kind of node, the stage and the theme."""
    session, found = new_run(BRIEF_EXPEDITION, "expedition", 1), {}
    world, driver = session.world, Driver(session, bot_named("expert"))
    while not driver.finished:
        stage, run = stage_of(world), world.single(Run)
        stage = "overtime" if world.in_node and world.has(Overtime) else stage
        place = node_kind(world, BRIEF_EXPEDITION), stage, run.theme
        if place not in found and (world.game != "defense" or len(world.pool(Enemy)) > 2):
            found[place] = session.snapshot()
        if stage == "crossroads":
            session.send(ChooseTheme(["volcano", "mountain"][run.level_index - 2]))
        driver.advance()
    return found


class Trip:
    """Parts 1, 2 and 3 are the muzzle, bearing and base on bench 0. Any spares follow."""

    def __init__(self, config=None, seed=1, **changes):
        self.config = config or tables(**changes)
        self.session = new_run(self.config, next(iter(self.config.modes)), seed)
        self.world, self.send = self.session.world, self.session.send

    @property
    def gold(self):
        return self.world.single(Purse).gold

    @property
    def run(self):
        return self.world.single(Run)

    @property
    def parts(self):
        return dict(self.world.query(Part))

    def do(self, *commands):
        for command in commands:
            assert self.send(command) is None, command
        return self

    def reason(self, command):
        return self.send(command).reason

    def give(self, slot, quality, *tags, durability=100):
        """Add a spare part, and return its id."""
        return self.world.spawn(Part(Slot(slot), "plain", quality, tags, durability))

    def alter(self, entity, **fields):
        self.world.add(entity, replace(self.parts[entity], **fields))

    def fight(self, health=None):
        """Enter a battle, and let it end with this much health. Returns any spoils."""
        self.do(EnterNode())
        return self.end_battle(health)

    def end_battle(self, health=None):
        base, waves = self.world.single(Base), self.world.single(Waves)
        base.health, waves.called = base.health if health is None else health, waves.total
        self.session.step()
        return self.world.single(Spoils) if self.world.has(Spoils) else None
