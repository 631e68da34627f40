"""Why an update did not happen, in a form that can be told in any language."""

from config.engine.player.words import words
from ecs.errors import SessionError


class UpdateError(SessionError):
    """Its `cause` names a text under `remote.cause`, whose blanks the details fill."""

    def __init__(self, cause: str, /, **details: object) -> None:
        self.cause = cause
        self.details = {blank: _in_a_line(value) for blank, value in details.items()}
        reason = words(f"remote.cause.{cause}", **self.details)
        super().__init__(words("remote.failed", reason=reason))


_LONGEST_DETAIL = 240


def _in_a_line(value: object) -> str:
    """A detail on one short line. Some come from the server, and may be of any length."""
    text = " ".join(str(value).split())
    return text if len(text) <= _LONGEST_DETAIL else text[:_LONGEST_DETAIL] + "..."
