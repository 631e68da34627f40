"""What stops an experiment. A run that fails does not: it is one of the results."""

from ecs.errors import SessionError


class LabError(SessionError):
    """An experiment cannot start or go on."""


class ClusterError(LabError):
    """The cluster has failed, and the work could go on with another."""


class VersionError(LabError):
    """A worker lacks the game, or has other code. The message follows the words "a worker"."""


class StoppedError(LabError):
    """Ctrl-C came before there was anything to report."""
