"""`tessera preview roll`: rolls by the game's own pipeline, and the exact odds beside them."""

import sys
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from cyclopts import Parameter

from components.dice.roll import Request
from components.dice.table import Bonus, Cooldowns, Meter, Sitting
from components.dice.trace import RollSource, Trace
from config.engine.phrases import counted, printable, shown, way_out
from config.engine.schema.fields import tidy
from config.engine.tools.flags import RowName, UsageError
from config.schemas import Config
from config.schemas.dice.faces import face_from
from config.schemas.dice.game import DiceGameRow
from ecs.rng import RngService
from ecs.world import World
from headless.dice.preview_text import as_text
from headless.dice.trace import as_json
from headless.dice.worth import onward_worth, result_worth
from headless.engine.terminal import progress
from headless.run.preview_flags import NO_FLAGS, Level, PreviewFlags, print_preview
from systems.dice.deal import Deal
from systems.dice.harbour import lay_table
from systems.dice.odds import (
    charm_odds,
    mean_throw,
    plain_occasion,
    result_odds,
    rule_odds,
    why_never_fires,
)
from systems.dice.outfit import Faces
from systems.dice.register import DICE, PIPELINE
from systems.dice.roll.lucky import LuckyOccasion, mode_of
from systems.dice.standing import Standing, charm_powers, in_order, standing_with


def roll(
    *,
    faces: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    mode: RowName = None,
    level: Level = None,
    charms: str | None = None,
    flags: PreviewFlags = NO_FLAGS,
) -> int:
    """Roll the dice as a run would. Without --faces, also give the exact odds of every rule.

    Args:
        faces: What the dice show, as in 2,clover. If left out, they are thrown.
        mode: A mode of Dice, whose dice are used; dice if left out.
        level: It unlocks and weighs the lucky results; 1 if left out.
        charms: Rows of dice_charm.toml that are held, with commas between.
    """
    config, rng = flags.tables_and_seed()
    dice = with_charms(config, game_of(config, mode), charms)
    now = plain_occasion(level or 1, standing_in(config, dice))
    given = None if faces is None else faces_given(config, dice, faces)
    odds: dict[str, Any] = {}
    with progress("Rolling"):
        traces = list(make_rolls(config, rng, dice, now.level, given, flags.count or 1))
        if not given:
            odds["rules"] = rule_lines(config, dice, now)
            odds["charms"] = charm_lines(config, dice)
            odds["mean_throw"] = mean_lines(config, dice)
            odds["results"] = result_lines(config, dice, now)
            odds["warnings"] = list(dead_rules(config, dice))
    for warning in odds.get("warnings", ()):
        print(f"warning: {printable(warning)}", file=sys.stderr)
    if flags.json:
        rolls = [as_json(trace, rng.master_seed) for trace in traces]
        return print_preview(rng, {"rolls": rolls, **odds})
    return print_preview(rng, as_text(config, traces, odds, rng.master_seed))


def game_of(config: Config, mode: str | None) -> DiceGameRow:
    """The game of a mode. With no mode named, that of the mode `dice`, or else the first game."""
    games = {key: row.dice_game for key, row in config.modes.items() if row.dice_game}
    if mode is not None and mode not in games:
        advice = way_out(mode, games) if games else "leave out --mode"
        raise UsageError(f"there is no mode of Dice called {shown(mode)}; {advice}")
    return config.dice_game[games.get(mode or "dice") or next(iter(config.dice_game))]


def with_charms(config: Config, game: DiceGameRow, text: str | None) -> DiceGameRow:
    names = [tidy(each) for each in text.split(",")] if text else []
    if unknown := [name for name in names if name not in config.dice_charm]:
        advice = (
            way_out(unknown[0], config.dice_charm) if config.dice_charm else "leave out --charms"
        )
        raise UsageError(f"there is no charm called {shown(unknown[0])}; {advice}")
    return game.model_copy(update={"charms": in_order(config, [*game.charms, *names])})


def standing_in(config: Config, game: DiceGameRow) -> Standing:
    """A game as it starts: with its own charms, and with nothing built."""
    powers = charm_powers(config, game.charms)
    return standing_with(config, game.game_id, game.activity, powers, frozenset())


def faces_given(config: Config, game: DiceGameRow, text: str) -> Faces:
    dice_set, faces = config.dice_set[game.dice_set], []
    known = dict.fromkeys(
        face for sides in standing_in(config, game).outfit.sides for face in sides
    )
    for word in text.replace("\N{FULLWIDTH COMMA}", ",").split(","):
        try:
            face = face_from(word)
        except ValueError:
            face = word.strip()
        if face not in known:
            what = "a result of Lucky Dice, and " * (face in config.lucky_result)
            advice = way_out(face, known)
            raise UsageError(f"{shown(face)} is {what}not a face of {dice_set.set_id}; {advice}")
        faces.append(face)
    if len(faces) != dice_set.dice_count:
        raise UsageError(
            f"--faces has {counted(len(faces), 'face')}, but the dice_count of {dice_set.set_id} "
            f"is {dice_set.dice_count}; give one for each die, or choose other dice with --mode"
        )
    return tuple(faces)


def make_rolls(
    config: Config, rng: RngService, game: DiceGameRow, level: int, faces: Faces | None, count: int
) -> Iterator[Trace]:
    """Roll at a bet of 1, with no bonus, meter, cooldown or tutorial.

    A held die does carry over.
    """
    world = World(rng, DICE.name)
    lay_table(world, config, game, (1, 0), Deal(activity=game.activity), game.charms)
    sitting, meter = world.single(Sitting), world.single(Meter)
    sitting.lucky_dice = len(config.lucky_set[game.lucky_set].tutorial)
    for _ in range(count):
        world.single(Bonus).bets.clear()
        world.single(Cooldowns).waits.clear()
        meter.throws = meter.staked = 0
        world.events.clear()
        world.spawn(Request(1, level, RollSource.PREVIEW, faces))
        for stage in PIPELINE:
            stage(world, config)
        yield world.single(Trace)


def rule_lines(config: Config, game: DiceGameRow, now: LuckyOccasion) -> list[dict[str, Any]]:
    """Each rule's odds.

    Its payout is the mean when it fires, with any mini-game played perfectly.
    """
    lines = []
    shaping = standing_in(config, game).outfit.shaping
    for key, odds in rule_odds(config, game.dice_set, shaping).items():
        rule = config.dice_rule[key] if key else None
        onward = onward_worth(config, game, rule, now) if rule else 0
        per_throw = odds.coins + odds.chance * onward
        if rule or odds.chance:
            payout = float(per_throw / odds.chance) if odds.chance else 0.0
            line = {"rule_id": key, "priority": rule and rule.priority} | _chance(odds.chance)
            lines.append(line | {"expected_payout": payout, "payout_per_throw": float(per_throw)})
    return lines


def charm_lines(config: Config, game: DiceGameRow) -> list[dict[str, Any]]:
    lines = []
    for (charm, ability), odds in charm_odds(config, standing_in(config, game).outfit).items():
        line = {"charm_id": charm, "ability_id": ability} | _chance(odds.chance)
        payout = float(odds.coins / odds.chance) if odds.chance else 0.0
        lines.append(line | {"expected_payout": payout, "payout_per_throw": float(odds.coins)})
    return lines


def mean_lines(config: Config, game: DiceGameRow) -> dict[str, float]:
    mean = mean_throw(config, standing_in(config, game).outfit)
    return {name: float(value) for name, value in mean._asdict().items()}


def result_lines(config: Config, game: DiceGameRow, now: LuckyOccasion) -> list[dict[str, Any]]:
    lines = []
    for key, chance in result_odds(config, game, now).items():
        mode = mode_of(config, config.lucky_result[key], in_tutorial=False) if key else None
        if key or chance:
            line = {"result_key": key, "mode_key": mode and mode.mode_key} | _chance(chance)
            lines.append(line | {"expected_payout": float(result_worth(config, game.key, key))})
    return lines


def dead_rules(config: Config, game: DiceGameRow) -> Iterator[str]:
    """A warning for each rule and charm of these dice that can never fire."""
    for key, odds in rule_odds(config, game.dice_set).items():
        if key and not odds.chance:
            why = why_never_fires(odds)
            yield f"rule {key} can never fire with {game.dice_set}: {why}, or name its dice_sets"
    for (charm, ability), odds in charm_odds(config, standing_in(config, game).outfit).items():
        if not odds.chance:
            yield f"{ability}, of the charm {charm}, can never act with {game.dice_set}"


def _chance(chance: Fraction) -> dict[str, Any]:
    return {"probability": float(chance), "exact": f"{chance.numerator}/{chance.denominator}"}
