"""What a loaded game of Dice must satisfy before a rule, or the window, may see it."""

from collections.abc import Iterator

from components.dice.mini_games import Entry, Heist, Hidden, SlapDown
from components.dice.table import Bonus, Cooldowns, Die, Harbour, Meter, Sitting, Wallet
from components.dice.trace import Trace
from components.run.progress import NodeResult, Run
from config.schemas import Config
from config.schemas.dice.modes import HeistRules, SlapDownRules
from ecs.world import World
from systems.dice.harbour import outcome_of
from systems.dice.mini_games.heist import all_doors, heist_rules
from systems.dice.mini_games.slap_down import all_shields, slap_rules
from systems.dice.standing import game_row


def audit_dice(world: World, config: Config) -> Iterator[str]:
    game, faces = game_row(world, config), [die.face for _, die in world.query(Die)]
    dice_set, levels = config.dice_set[game.dice_set], world.single(Harbour).levels
    if not all(map(world.has, (Wallet, Bonus, Meter, Cooldowns))):
        yield "the table lacks one of its components"
    if len(faces) != dice_set.dice_count or any(face not in dice_set.faces for face in faces):
        yield "the dice are not those of its tables"
    if tuple(levels) != game.buildings or any(
        built > len(config.dice_building[name].prices) for name, built in levels.items()
    ):
        yield "the harbour is not that of its tables"
    if any(charm not in config.dice_charm for charm in world.single(Sitting).charms):
        yield "a charm is not in its tables"
    if world.single(Meter).staked < world.single(Meter).throws:
        yield "the meter holds fewer bets than throws"
    over = outcome_of(world, config) or world.single(Run).outcome
    if world.in_node and (world.has(NodeResult) or over):
        yield "the harbour and the run disagree on whether it has ended"
    if world.has(Trace):
        yield from _audit_trace(world.single(Trace), config)
    yield from _audit_mini_game(world, config)


def _audit_trace(trace: Trace, config: Config) -> Iterator[str]:
    removed = (key for step in trace.filters or () for key in step.removed)
    results = (trace.result_key, *(trace.slots or ()), *(trace.weights or ()), *removed)
    if not (
        trace.rule_id in (None, *config.dice_rule)
        and trace.mode_key in (None, *config.lucky_mode)
        and all(step.charm_id in config.dice_charm for step in trace.charms)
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
        sound = _raid_is_sound(slap_rules(world, config), world.single(SlapDown), hidden)
    else:
        sound = _heist_is_sound(heist_rules(world, config), world.single(Heist), hidden)
    if not sound:
        yield "the mini-game is not one that its mode could deal"


def _raid_is_sound(rules: SlapDownRules, raid: SlapDown, hidden: list[int]) -> bool:
    standing = [number for number, slap in enumerate(raid.slaps) if not slap]
    return (
        sorted(raid.marks) == list(range(len(rules.buildings)))
        and len(raid.slaps) == len(raid.marks)
        and sorted(hidden) == sorted(all_shields(rules))
        and all(slap.shielded == hidden[n] for n, slap in enumerate(raid.slaps) if slap)
        and raid.slaps_left <= len(standing)
        and (raid.aimed_at is None or (raid.aimed_at in standing and raid.slaps_left > 0))
    )


def _heist_is_sound(rules: HeistRules, heist: Heist, hidden: list[int]) -> bool:
    return (
        sorted(hidden) == all_doors(rules)
        and len(heist.doors) == len(hidden)
        and all(shown in (None, behind) for shown, behind in zip(heist.doors, hidden, strict=True))
    )
