"""The commands that Tessera adds to those of the engine."""

import json as jsonlib
import sys

from config.engine.phrases import printable
from config.engine.tools.flags import DONE, Game

PREVIEW_HELP = "See what the tables would give, before you play."


def profile(*, game: Game, json: bool = False) -> int:
    """Show your tokens, talents and past runs, with the file of each one's replay.

    Args:
        json: Print the result, or the error, as JSON.
    """
    from config.engine.player.words import tell, use_text
    from ecs.errors import FileError
    from ecs.state.codec import encode
    from ecs.storage.home import Home
    from headless.engine.report import options_in

    home = Home(game)
    use_text(game.tables)
    trouble = tell(home.trouble)
    if home.is_unread:
        raise FileError(trouble)
    if trouble:
        print(f"tessera: {printable(trouble)}", file=sys.stderr)
    kept = home.profile
    lines = [f"{home.folder}: {kept.tokens:,} tokens"]
    lines.append(f"talents: {', '.join(kept.talents) or 'none'}")
    for run in kept.history:
        replay = home.replay_named(run.replay) if run.replay else "none"
        outcome = f"{run.outcome} (best)" if kept.is_best(run) else run.outcome
        terms = [run.mode, run.difficulty, *options_in({"kit": run.kit, "ladder": run.ladder})]
        lines.append(f"{run.day}  {', '.join(terms)}, seed {run.seed}: {outcome}")
        lines.append(f"  nodes cleared: {run.nodes_cleared}; replay: {replay}")
        lines += [f"  mods: {', '.join(run.mods)}"] * bool(run.mods)
    data = {"folder": str(home.folder), **encode(kept)}
    print(jsonlib.dumps(data) if json else printable("\n".join(lines)))
    return DONE


COMMANDS = ({"obj": "headless.run.preview:app", "name": "preview", "help": PREVIEW_HELP}, profile)
"""The previews are named and not imported, since they need the tables' schemas."""
