"""A stand-in for a running game, for the tests of the autosave."""

from config.engine.player.words import tell
from config.schemas import Config
from ecs.storage.autosave import Autosave
from ecs.storage.home import Home
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT

SHIPPED = Config.load()


class Copy:
    """A copy of the game, with what its window does to the autosave and nothing more."""

    def __init__(self, session=None, debug=False):
        self.session = session or new_run(SHIPPED, "defense", 0)
        self.session.recording = True
        self.autosave = Autosave(Home(PRODUCT), self.session, debug=debug)

    def start(self, mode="dice", seed=1, debug=False):
        self.session = new_run(SHIPPED, mode, seed, difficulty="easy")
        self.session.recording, self.session.debug = True, debug
        return self

    def resume(self, number=0):
        self.session = self.autosave.resume(self.autosave.runs[number])
        return self

    def play(self, steps=10**9, seconds=0):
        driver = Driver(self.session, bot_named("expert"))
        while (steps := steps - 1) >= 0 and driver.advance():
            self.autosave.note(self.session, seconds)
            self.autosave.wait()
        return self

    def close(self):
        self.autosave.close(self.session)
        return self

    def die(self):
        """As a kill does, it only lets go of its lock."""
        self.autosave.current.slot.release()
        return self

    @property
    def state_hash(self):
        return self.session.state_hash()

    @property
    def offered(self):
        return [(run.mode, run.session.world.rng.master_seed) for run in self.autosave.runs]

    @property
    def said(self):
        return "\n".join(map(tell, self.autosave.troubles))
