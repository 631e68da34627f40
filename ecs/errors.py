"""What the runtime raises when its input is wrong. Each message is fit to show to a person."""


class SessionError(Exception):
    """A session cannot start or go on."""


class RngError(SessionError):
    """A seed, stream or draw breaks the contract of `RngService`."""


class StateError(SessionError):
    """Stored state does not describe a world that can be played."""


class FileError(SessionError):
    """A file cannot be read or written."""


class NewerFileError(FileError):
    """A file looks intact, but was written in a later format than this version reads."""


class UnfitFileError(FileError):
    """A file is intact, but what it holds does not fit the game as it is today."""
