"""`tessera preview`: what the tables would give, without playing and without moving a stream."""

import json as jsonlib
from typing import Annotated

from cyclopts import App, Parameter, validators

from config.flags import DONE, SHIPPED, TableFlags, UsageError, WholeNumber
from config.phrases import printable
from config.printing import print_warning

_MOST = 1_000_000

Count = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=_MOST))]
Quality = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=5))]
Depth = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=0))]

app = App(name="preview", help="See what the tables would give, without playing.")


@app.command
def parts(
    *,
    quality: Quality = None,
    depth: Depth = None,
    seed: WholeNumber = None,
    count: Count = None,
    tables: TableFlags = SHIPPED,
    json: bool = False,
) -> int:
    """Make parts as a run would. One is described, and many are summed up.

    Args:
        quality: From 1, white, to 5, red. If left out, it is rolled on loot.toml.
        depth: The node whose row of loot.toml is used, from 0, which is the default.
        seed: The same seed gives the same parts. A new one if left out.
        count: How many; one if left out.
        json: Print the result, or the error, as JSON.
    """
    from ecs.rng import RngService, fresh_seed
    from headless import part_preview
    from systems.games import STREAMS

    if quality and depth is not None:
        raise UsageError("--depth decides the odds of each quality; give it or --quality, not both")
    database = tables.database(print_warning, tables.given)
    database.load_tables(tables.root)
    config, rng = database.config, RngService(STREAMS, database.warn_of_seed)
    rng.set_master_seed(fresh_seed() if seed is None else seed)
    made = part_preview.make_parts(config, rng, count or 1, quality, depth or 0)
    if json:
        listed = [part_preview.as_json(config, part) for part in made]
        print(jsonlib.dumps({"seed": rng.master_seed, "parts": listed}))
    else:
        print(printable(f"{part_preview.as_text(config, made)}\n\nseed {rng.master_seed}"))
    return DONE
