"""Dice's commands, the order of its systems, and how it joins the run."""

import components.dice
from config.schemas import Config
from ecs.game import Game, Pacing
from ecs.rng import Stream
from systems.dice import audit, charms, deal, harbour, offers, rival
from systems.dice.candidates import candidates
from systems.dice.mini_games import heist, slap_down, visits
from systems.dice.roll import lucky, rules, throwing, tracing
from systems.dice.sights import RUN_SIGHTS, SIGHTS
from systems.registry import GameEntry

PIPELINE = (
    throwing.throw_dice,
    throwing.build_facts,
    charms.reroll_dice,
    rules.match_rules,
    rules.run_actions,
    charms.use_charms,
    rules.break_chain,
    lucky.fill_meter,
    lucky.gather_candidates,
    lucky.filter_candidates,
    lucky.pick_result,
    lucky.resolve_mode,
    lucky.pay_fallback,
    lucky.cool_down,
    tracing.write_trace,
)
"""The stages of a roll. It goes through them all in the tick after its command."""

DICE = Game[Config](
    name="dice",
    components=components.dice,
    setup=harbour.begin_harbour,
    commands=(
        throwing.roll,
        harbour.build,
        slap_down.aim,
        slap_down.stop_needle,
        heist.open_door,
        heist.leave_heist,
        visits.collect,
        harbour.leave_den,
        offers.take_charm,
        offers.decline_charms,
        rival.hire_guards,
    ),
    pacing=Pacing.TURN_BASED,
    in_motion=slap_down.needle_is_swinging,
    systems=(
        rival.land_raid,
        *PIPELINE,
        rival.take_turns,
        visits.open_mode,
        slap_down.swing_needle,
        harbour.settle_harbour,
    ),
    untouched=harbour.is_untouched,
    refit=(harbour.begin_harbour,),
    audit=audit.audit_dice,
    candidates=candidates,
    sights=SIGHTS,
    redraw=visits.deal_again,
)


ENTRY = GameEntry(
    game=DICE,
    streams=(
        Stream("dice", 0x510E527FADE682D1),
        Stream("lucky_pick", 0x1F83D9ABFB41BD6B),
        Stream("mini_game", 0x5BE0CD19137E2179),
        Stream(charms.RUNNER.stream, 0x9B05688C2B3E6C1F),
        Stream("rerolls", 0x47B5481DBEFA4FA4),
        Stream("charm_offers", 0x0C2E0D64F98FA7DB),
        Stream("den_offers", 0x629A292A367CD507),
        Stream("dice_deal", 0x67332667FFC00B31),
        Stream("rival", 0x152FECD8F70E5939),
    ),
    open_node=harbour.open_harbour,
    begin_level=deal.shuffle,
    audit_run=audit.audit_pouch,
    run_sights=RUN_SIGHTS,
    scenarios="systems.dice.scenario:SCENARIOS",
    review="systems.dice.review:review",
)
