"""A run on the arena's tables, with shortcuts through its battles."""

from dataclasses import replace

from hypothesis import strategies as st

from components.defense.battle import Base, Waves
from components.run.inventory import Part, Purse
from components.run.progress import Run
from components.run.visits import Spoils
from config.schemas.defense_tower import Slot
from systems.games import new_run
from systems.run.events import ChooseOption
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.shop import Buy
from systems.run.spoils import TakePart
from systems.run.workshop import FitPart, RemovePart, SetCarried, TakeApart
from tests.systems.defense.arena import tables

RICH = {"gold": 500, "spares": ["plain"]}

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

    def give(self, slot, quality=1, kind="plain", durability=100):
        return self.world.spawn(Part(Slot(slot), kind, quality, (), durability))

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
