"""What a loaded game of Dice must satisfy before a rule, or the window, may see it."""

from collections.abc import Iterator

from components.dice.mini_games import Entry, Heist, Hidden, SlapDown
from components.dice.table import (
    Bonus,
    CharmOffer,
    Cooldowns,
    Die,
    Harbour,
    Held,
    Meter,
    Rival,
    Sitting,
    Wallet,
)
from components.dice.trace import Trace
from components.run.inventory import Pouch
from components.run.progress import NodeResult, Run
from config.schemas import Config
from config.schemas.dice.modes import HeistRules, SlapDownRules
from ecs.world import World
from systems.dice.charms import source_row
from systems.dice.harbour import outcome_of
from systems.dice.mini_games.heist import all_doors, heist_rules
from systems.dice.mini_games.slap_down import all_shields, slap_rules
from systems.dice.rival import rival_row
from systems.dice.standing import game_row, in_order, standing_of


def audit_dice(world: World, config: Config) -> Iterator[str]:
    game, sitting = game_row(world, config), world.single(Sitting)
    levels = world.single(Harbour).levels
    if not all(map(world.has, (Wallet, Bonus, Meter, Cooldowns))):
        yield "the table lacks one of its components"
    dealt = [name for name in game.buildings if name in levels]
    if (list(levels), len(levels)) != (dealt, game.plots) or any(
        built > len(config.dice_building[name].prices) for name, built in levels.items()
    ):
        yield "the harbour is not that of its tables"
    if sitting.activity not in (None, game.activity, *game.activities):
        yield "the activity is not one of its game's"
    yield from _audit_charms(world, config)
    if world.has(Rival):
        rival = world.single(Rival)
        if rival.rival_id not in game.rivals or rival.levels > rival_row(world, config).levels:
            yield "the rival is not that of its tables"
    if world.single(Meter).staked < world.single(Meter).throws:
        yield "the meter holds fewer bets than throws"
    over = outcome_of(world, config) or world.single(Run).outcome
    if world.in_node and (world.has(NodeResult) or over):
        yield "the harbour and the run disagree on whether it has ended"
    if world.has(Trace):
        yield from _audit_trace(world.single(Trace), config)
    yield from _audit_mini_game(world, config)


def audit_pouch(world: World, config: Config) -> Iterator[str]:
    if world.has(Pouch) and any(
        each not in config.dice_charm for each in world.single(Pouch).charms
    ):
        yield "a charm that is carried is not in its tables"


def _audit_charms(world: World, config: Config) -> Iterator[str]:
    held = world.single(Sitting).charms
    offered = world.single(CharmOffer).charms if world.has(CharmOffer) else ()
    if len(in_order(config, held + offered)) != len(held + offered):
        yield "a charm is not in its tables, or is there twice"
    if offered and (world.has(Entry) or not game_row(world, config).charm_slots):
        yield "no charm can be on offer here"
    sides, dice = standing_of(world, config).outfit.sides, [die for _, die in world.query(Die)]
    if len(dice) != len(sides) or any(
        d.face not in own for d, own in zip(dice, sides, strict=True)
    ):
        yield "the dice are not those of its tables"
    if world.has(Held) and any(place >= len(dice) for place in world.single(Held).dice):
        yield "a die that is held is not on the table"


def _audit_trace(trace: Trace, config: Config) -> Iterator[str]:
    removed = (key for step in trace.filters or () for key in step.removed)
    results = (trace.result_key, *(trace.slots or ()), *(trace.weights or ()), *removed)
    if not (
        trace.rule_id in (None, *config.dice_rule)
        and trace.mode_key in (None, *config.lucky_mode)
        and all(source_row(config, step.charm_id) for step in trace.charms)
        and len(trace.first_faces or trace.faces) == len(trace.faces)
        and all(step.ability_id in config.dice_ability for step in trace.charms)
        and set(results) <= {None, *config.lucky_result}
    ):
        yield "the last roll names a row that its tables do not have"


def _audit_mini_game(world: World, config: Config) -> Iterator[str]:
    present = [kind for kind in (Entry, Hidden, SlapDown, Heist) if world.has(kind)]
    if not present:
        return
    if not world.has(Trace) or present not in ([Entry, Hidden, SlapDown], [Entry, Hidden, Heist]):
        yield "the mini-game lacks one of its components"
    hidden = world.single(Hidden).contents
    if world.has(SlapDown):
        sound = _slap_down_is_sound(slap_rules(world, config), world.single(SlapDown), hidden)
    else:
        sound = _heist_is_sound(heist_rules(world, config), world.single(Heist), hidden)
    if not sound:
        yield "the mini-game is not one that its mode could deal"


def _slap_down_is_sound(rules: SlapDownRules, game: SlapDown, hidden: list[int]) -> bool:
    standing = [number for number, slap in enumerate(game.slaps) if not slap]
    return (
        sorted(game.marks) == list(range(len(rules.buildings)))
        and len(game.slaps) == len(game.marks)
        and sorted(hidden) == sorted(all_shields(rules))
        and all(slap.shielded == hidden[n] for n, slap in enumerate(game.slaps) if slap)
        and game.slaps_left <= len(standing)
        and (game.aimed_at is None or (game.aimed_at in standing and game.slaps_left > 0))
    )


def _heist_is_sound(rules: HeistRules, heist: Heist, hidden: list[int]) -> bool:
    return (
        sorted(hidden) == all_doors(rules)
        and len(heist.doors) == len(hidden)
        and all(shown in (None, behind) for shown, behind in zip(heist.doors, hidden, strict=True))
    )
