"""Dice's commands, the order of its systems, and how it joins the run."""

import components.dice
from config.schemas import Config
from ecs.game import Game, Pacing
from ecs.rng import Stream
from systems.dice.audit import audit_dice
from systems.dice.harbour import (
    begin_harbour,
    build,
    is_untouched,
    leave_den,
    open_harbour,
    settle_harbour,
)
from systems.dice.mini_games.heist import leave_heist, open_door
from systems.dice.mini_games.slap_down import aim, needle_is_swinging, stop_needle, swing_needle
from systems.dice.mini_games.visits import collect, open_mode
from systems.dice.roll.lucky import (
    cool_down,
    fill_meter,
    filter_candidates,
    gather_candidates,
    pay_fallback,
    pick_result,
    resolve_mode,
)
from systems.dice.roll.rules import match_rules, run_actions
from systems.dice.roll.throwing import build_facts, roll, throw_dice
from systems.dice.roll.tracing import write_trace
from systems.registry import GameEntry

PIPELINE = (
    throw_dice,
    build_facts,
    match_rules,
    run_actions,
    fill_meter,
    gather_candidates,
    filter_candidates,
    pick_result,
    resolve_mode,
    pay_fallback,
    cool_down,
    write_trace,
)
"""A roll goes through all of it in the tick after its command."""

DICE = Game[Config](
    name="dice",
    components=components.dice,
    setup=begin_harbour,
    commands=(roll, build, aim, stop_needle, open_door, leave_heist, collect, leave_den),
    pacing=Pacing.TURN_BASED,
    in_motion=needle_is_swinging,
    systems=(*PIPELINE, open_mode, swing_needle, settle_harbour),
    untouched=is_untouched,
    refit=(begin_harbour,),
    audit=audit_dice,
)


ENTRY = GameEntry(
    game=DICE,
    streams=(
        Stream("dice", 0x510E527FADE682D1),
        Stream("lucky_pick", 0x1F83D9ABFB41BD6B),
        Stream("mini_game", 0x5BE0CD19137E2179),
    ),
    open_node=open_harbour,
)
