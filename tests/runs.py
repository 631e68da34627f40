"""Plays a run or a replay on, in the tests' own process."""

from ecs.session import UNLIMITED
from headless.engine.driver import Driver
from headless.run.bots import bot_named


def to_its_end(source, stride=UNLIMITED):
    """Takes a `Driver` or a `Playback`. A window's stride is 1 tick, and a command's unlimited."""
    while source.advance(stride):
        pass
    return source


def played(session, bot="expert", ticks=None, stride=UNLIMITED):
    """The session, once a bot has played it to its end, or for so many more ticks."""
    return to_its_end(Driver(session, bot_named(bot), ticks), stride).session


def played_until(has_come, session, bot="expert"):
    """The session, once a bot has played it to the first moment at which `has_come(world)`."""
    driver = Driver(session, bot_named(bot))
    while not has_come(session.world):
        assert driver.advance(), "the run ended first"
    return session
