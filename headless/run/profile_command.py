"""`tessera profile`: the player's tokens, talents and history."""

import json as jsonlib
import sys

from config.engine.phrases import printable
from config.engine.tools.flags import DONE


def profile(*, json: bool = False) -> int:
    """Show your tokens, talents and past runs, with the file of each one's replay.

    Args:
        json: Print the result, or the error, as JSON.
    """
    from ecs.errors import FileError
    from ecs.state.codec import encode
    from ecs.storage.home import Home

    home = Home()
    if home.is_unread:
        raise FileError(home.trouble)
    if home.trouble:
        print(f"tessera: {printable(home.trouble)}", file=sys.stderr)
    kept = home.profile
    lines = [
        f"{home.folder}: {kept.tokens:,} tokens",
        f"talents: {', '.join(kept.talents) or 'none'}",
    ]
    for run in kept.history:
        best = " (best)" * home.is_best(run)
        lines.append(
            f"{run.day}  {run.mode}, {run.difficulty}, seed {run.seed}: {run.outcome}{best}"
        )
        lines.append(
            f"  nodes cleared: {run.nodes_cleared}; replay: {home.replay_of(run) or 'none'}"
        )
    data = {"folder": str(home.folder), **encode(kept)}
    print(jsonlib.dumps(data) if json else printable("\n".join(lines)))
    return DONE
