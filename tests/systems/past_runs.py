"""Finished runs and long histories, for the tests of the player's profile."""

from config.schemas import Config
from ecs.game import Outcome
from ecs.state import codec
from ecs.storage.files import Format, write_document
from systems.games import new_run
from systems.profile import PastRun, Profile
from tests.runs import played


def ended(seed, bot="expert", difficulty="easy"):
    """A finished run of Dice. On easy, the expert wins seeds 1 to 3, and the random bot loses."""
    session = new_run(Config.load(), "dice", seed, difficulty=difficulty)
    session.recording = True
    return played(session, bot)


def long_history(folder, count):
    """Write a profile of so many runs, each better than the one before."""
    runs = [
        PastRun("dice", "easy", n, Outcome.LOST, 0, n, 1, "2030-01-01", f"{n:032x}")
        for n in range(count)
    ]
    write_document(
        folder / "profile.json", Format("profile"), codec.encode(Profile(count, [], runs))
    )
