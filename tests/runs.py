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
