"""Sweep's commands, the order of its systems, and how it joins the run."""

import components.sweep
from config.schemas import Config
from ecs.game import Game, Pacing
from ecs.rng import Stream
from systems.registry import GameEntry
from systems.sweep.audit import audit_fight, audit_pack
from systems.sweep.board.aids import ask_hint, refresh, use_aid
from systems.sweep.board.digging import chord, dig
from systems.sweep.board.flags import flag, pull
from systems.sweep.board.generator import harden, lay_mines, open_board
from systems.sweep.board.making import clear_board
from systems.sweep.board.redrawing import redraw_board
from systems.sweep.board.solver import read_sheet
from systems.sweep.board.supply import draft_rewards
from systems.sweep.candidates import candidates
from systems.sweep.combat.holders import RUNNER
from systems.sweep.combat.rewards import use_item
from systems.sweep.combat.settlement import SETTLEMENT, choose_target, end_round
from systems.sweep.delves import begin_fight, open_delve, prepare_level, settle_fight
from systems.sweep.sights import SIGHTS, boss_ahead, delves_ahead
from systems.sweep.variations.regions import spread_regions

SWEEP = Game[Config](
    name="sweep",
    components=components.sweep,
    setup=begin_fight,
    commands=(
        dig,
        chord,
        flag,
        pull,
        choose_target,
        use_item,
        use_aid,
        ask_hint,
        refresh,
        end_round,
    ),
    pacing=Pacing.TURN_BASED,
    systems=(clear_board, *SETTLEMENT, settle_fight),
    kernels=(lay_mines, harden, open_board, spread_regions, draft_rewards, read_sheet),
    audit=audit_fight,
    candidates=candidates,
    sights=SIGHTS,
    redraw=redraw_board,
)


ENTRY = GameEntry(
    game=SWEEP,
    streams=(
        Stream("board_gen", 0xA0761D6478BD642F),
        Stream("reward_roll", 0xE7037ED1A0B428DB),
        Stream("encounter", 0x8EBC6AF09C88C6E3),
        Stream("biome", 0x7C9A2B61D4E8F305),
        Stream("lineup", 0x59F111F1B605D019),
        Stream(RUNNER.stream, 0x3956C25BF348B538),
    ),
    open_node=open_delve,
    begin_level=prepare_level,
    audit_run=audit_pack,
    run_sights=(delves_ahead, boss_ahead),
    scenarios="systems.sweep.scenario:SCENARIOS",
    review="systems.sweep.review:review",
)
