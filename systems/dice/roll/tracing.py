"""The last stage of a roll. It decides nothing: it writes down what the others did."""

from dataclasses import fields

from components.dice.mini_games import Entry
from components.dice.roll import (
    Candidates,
    Effects,
    Facts,
    FellBack,
    LuckyThrow,
    Match,
    Request,
    Throw,
    Trigger,
)
from components.dice.table import Sitting
from components.dice.trace import Fallback, FinalOutcome, Trace
from config.schemas import Config
from config.schemas.dice.game import Perk
from ecs.world import World
from systems.dice.standing import perk


def write_trace(world: World, config: Config) -> None:
    """Only the trace, and any entry to a mode, outlast the roll."""
    for roll, _ in world.query(Request):
        trace = _of_the_throw(world, config, roll)
        _add_the_lucky_steps(world, roll, trace)
        world.put(trace, *filter(None, [world.find(roll, Entry)]))
        world.emit(trace)
        world.despawn(roll)


def roll_id(trace: Trace, seed: int) -> str:
    return f"{seed}-{trace.roll_number}"


def _of_the_throw(world: World, config: Config, roll: int) -> Trace:
    request, throw = world.get(roll, Request), world.get(roll, Throw)
    facts, effects = world.get(roll, Facts), world.get(roll, Effects)
    trace = Trace(
        roll_number=throw.roll_number,
        roll_source=request.source,
        level=request.level,
        dice_set_id=throw.dice_set_id,
        dice_count=len(throw.faces),
        first_faces=throw.first_faces,
        held=throw.held,
        bet=request.bet,
        multiplier=throw.multiplier,
        reward_percent=max(perk(world, config, Perk.REWARD_PERCENT), -100),
        errors=tuple(effects.errors),
        coins=effects.coins,
        bonus_added=effects.bonus_added,
        popups=tuple(effects.popups),
        charms_held=world.single(Sitting).charms,
        charms=tuple(effects.charms),
        final_outcome=FinalOutcome.NORMAL_REWARD if effects.coins else FinalOutcome.NO_MATCH,
        **{field.name: getattr(facts, field.name) for field in fields(facts)},
    )
    if match := world.find(roll, Match):
        trace.rule_id, trace.priority = match.rule.rule_id, match.rule.priority
        trace.matchers = tuple(matcher.type.value for matcher in match.rule.match)
        trace.actions = tuple(effects.actions)
        trace.final_outcome = FinalOutcome.NORMAL_REWARD if trace.coins else FinalOutcome.NO_REWARD
    return trace


def _add_the_lucky_steps(world: World, roll: int, trace: Trace) -> None:
    if not (trigger := world.find(roll, Trigger)):
        return
    trace.trigger_source, trace.lucky_multiplier = trigger.source, trigger.multiplier_percent / 100
    if pool := world.find(roll, Candidates):
        trace.candidates, trace.filters = pool.gathered, tuple(pool.filters)
        trace.weights, trace.draw = pool.weights, pool.draw
        trace.activity = world.single(Sitting).activity
    if lucky := world.find(roll, LuckyThrow):
        trace.result_key, trace.slots = lucky.result.result_key, lucky.slots
        trace.target_key = lucky.result.target_key
    if fell_back := world.find(roll, FellBack):
        trace.fallback, trace.fallback_reason = fell_back.to, fell_back.reason
    if entry := world.find(roll, Entry):
        trace.target_key, trace.mode_key = entry.target_key, entry.mode_key
    in_coins = trace.fallback is Fallback.NORMAL_REWARD
    trace.final_outcome = FinalOutcome.FALLBACK_REWARD if in_coins else FinalOutcome.MODE_ENTERED
