"""`tessera preview`: what the tables would give, without playing and without moving a stream."""

import json as jsonlib
import sys
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import App, Parameter, validators

from config.engine.phrases import printable
from config.engine.tools.flags import DONE, SHIPPED, RowName, TableFlags, UsageError, WholeNumber
from config.engine.tools.printing import print_warning
from systems.product import PRODUCT

if TYPE_CHECKING:
    from config.schemas import Config
    from ecs.rng import RngService

MOST_PREVIEWED = 100_000

Count = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=MOST_PREVIEWED))]
Quality = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=5))]
Depth = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=0))]
Level = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1))]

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
    from headless.run import preview as part_preview

    if quality and depth is not None:
        raise UsageError("--depth decides the odds of each quality; give it or --quality, not both")
    config, rng = _tables_and_seed(tables, seed)
    made = part_preview.make_parts(config, rng, count or 1, quality, depth or 0)
    if json:
        listed = [part_preview.as_json(config, part) for part in made]
        print(jsonlib.dumps({"seed": rng.master_seed, "parts": listed}))
    else:
        print(printable(f"{part_preview.as_text(config, made)}\n\nseed {rng.master_seed}"))
    return DONE


@app.command
def board(
    *,
    level: Level = None,
    depth: Depth = None,
    width: WholeNumber = None,
    height: WholeNumber = None,
    density: float | None = None,
    fog: float | None = None,
    seed: WholeNumber = None,
    count: Count = None,
    tables: TableFlags = SHIPPED,
    json: bool = False,
) -> int:
    """Make Sweep boards as a run would. One is drawn, and many are summed up.

    Args:
        level: With --depth, it picks the row of board_gen.toml; 1 if left out.
        depth: From 0, which is the default.
        width: With --height and --density, in place of a row.
        height: In cells.
        density: The share of mines outside the 3 by 3 start.
        fog: With those three, the share of safe cells under fog; none if left out.
        seed: The same seed gives the same boards. A new one if left out.
        count: How many; one if left out.
        json: Print the result, or the error, as JSON.
    """
    from headless.engine.terminal import progress
    from headless.sweep import preview as board_preview

    config, rng = _tables_and_seed(tables, seed)
    if all(each is None for each in (width, height, density, fog)):
        level = level or 1
        row = config.board_gen.locate(level, depth or 0)[0]
    elif level or depth is not None:
        raise UsageError("choose a row with --level and --depth, or a size, but not both")
    elif width is None or height is None or density is None:
        raise UsageError("a size needs all of --width, --height and --density")
    else:
        row = board_preview.custom_row(config, width, height, density, fog or 0)
    boards = board_preview.make_boards(config, rng, row, level, count or 1)
    with progress("Making boards"):
        if json:
            listed = [board_preview.as_json(each) for each in boards]
            text = jsonlib.dumps({"seed": rng.master_seed, "boards": listed})
        else:
            text = f"{board_preview.as_text(boards)}\n\nseed {rng.master_seed}"
    print(text)
    return DONE


@app.command
def roll(
    *,
    faces: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    mode: RowName = None,
    level: Level = None,
    seed: WholeNumber = None,
    count: Count = None,
    tables: TableFlags = SHIPPED,
    json: bool = False,
) -> int:
    """Roll the dice as a run would. Without --faces, also give the exact odds of every rule.

    Args:
        faces: What the dice show, as in 2,clover. If left out, they are thrown.
        mode: A mode of Dice, whose dice are used; dice if left out.
        level: It unlocks and weighs the lucky results; 1 if left out.
        seed: The same seed gives the same rolls. A new one if left out.
        count: How many; one if left out.
        json: Print the result, or the error, as JSON.
    """
    from ecs.state.codec import encode
    from headless.dice import preview as roll_preview
    from headless.dice import roll_text
    from headless.engine.terminal import progress
    from systems.dice.odds import plain_occasion

    config, rng = _tables_and_seed(tables, seed)
    game, now = roll_preview.game_of(config, mode), plain_occasion(level or 1)
    given = None if faces is None else roll_preview.faces_given(config, game, faces)
    odds: dict[str, Any] = {}
    with progress("Rolling"):
        traces = list(roll_preview.make_rolls(config, rng, game, now.level, given, count or 1))
        if not given:
            odds["rules"] = roll_preview.rule_lines(config, game, now)
            odds["results"] = roll_preview.result_lines(config, game, now)
            odds["warnings"] = list(roll_preview.dead_rules(config, game))
    for warning in odds.get("warnings", ()):
        print(f"warning: {printable(warning)}", file=sys.stderr)
    if json:
        print(jsonlib.dumps({"seed": rng.master_seed, "rolls": list(map(encode, traces)), **odds}))
    else:
        print(printable(f"{roll_text.as_text(config, traces, odds)}\n\nseed {rng.master_seed}"))
    return DONE


def _tables_and_seed(tables: TableFlags, seed: int | None) -> "tuple[Config, RngService]":
    from config.engine.player.words import use_text
    from ecs.rng import RngService, fresh_seed

    database = tables.load(PRODUCT, print_warning)
    use_text(PRODUCT.tables)
    rng = RngService(PRODUCT.rules.streams, database.warn_of_seed)
    rng.set_master_seed(fresh_seed() if seed is None else seed)
    return database.config, rng
