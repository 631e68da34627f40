"""Defense's commands, the order of its systems, and how it joins the run."""

import components.defense
from config.schemas import Config
from ecs.game import Game, Pacing
from ecs.rng import Stream
from systems.defense import audit, battle, items, outlook
from systems.defense.abilities import arrivals, auras, book, endings, shots, statuses, timers
from systems.defense.candidates import candidates
from systems.defense.enemies import deaths, kinds, movement, phases, pushing
from systems.defense.map import blocking, grid, ground, lava, paths
from systems.defense.sights import SIGHTS
from systems.defense.towers import activating, armoury, building, damage, firing, targeting
from systems.defense.waves import calling, muster, spawning
from systems.registry import GameEntry

DEFENSE = Game[Config](
    name="defense",
    components=components.defense,
    setup=battle.begin_battle,
    commands=(
        building.place_tower,
        building.upgrade_tower,
        building.sell_tower,
        building.set_targeting,
        activating.activate_tower,
        calling.call_wave,
        calling.set_auto_start,
        blocking.place_barricade,
        blocking.sell_barricade,
        items.use_battle_item,
        battle.bank,
    ),
    pacing=Pacing.REAL_TIME,
    derive=(
        ground.pack_ground,
        paths.find_paths,
        book.pack_book,
        grid.build_grid,
        kinds.pack_enemy_table,
        armoury.pack_armoury,
    ),
    systems=(
        battle.time_battle,
        grid.grow_grid,
        arrivals.enlist,
        statuses.weigh_doses,
        items.answer_item,
        activating.answer_button,
        timers.run_battle_timers,
        lava.change_ground,
        auras.cast_auras,
        statuses.weigh_doses,
        ground.set_paces,
        movement.advance_enemies,
        arrivals.greet,
        targeting.pick_targets,
        firing.turn_towers,
        firing.fire_towers,
        firing.move_shots,
        damage.apply_impacts,
        shots.answer_firing,
        shots.answer_hits,
        endings.answer_endings,
        statuses.tick_doses,
        statuses.weigh_doses,
        deaths.answer_kills,
        arrivals.pulse,
        timers.run_timers,
        pushing.push_enemies,
        phases.begin_phases,
        deaths.answer_kills,
        deaths.see_off,
        deaths.collect_kills_and_leaks,
        blocking.clear_rubble,
        calling.count_down_rest,
        calling.start_wave,
        calling.release_squads,
        spawning.spawn_enemies,
        battle.settle_battle,
    ),
    callees=book.callees_of,
    kernels=(paths.flood,),
    untouched=battle.is_untouched,
    refit=(battle.refit_battle,),
    audit=audit.audit_battle,
    candidates=candidates,
    sights=SIGHTS,
    redraw=battle.redraw_battle,
)


ENTRY = GameEntry(
    game=DEFENSE,
    streams=(
        Stream("map", 0x589965CC75374CC3),
        Stream("combat", 0x1D8E4E27C47D124F),
        Stream("muster", 0x2748774CDF8EEB99),
    ),
    open_node=battle.open_battle,
    begin_level=muster.muster_level,
    audit_run=muster.audit_muster,
    run_sights=(outlook.battles_ahead, outlook.bosses, outlook.benches),
    scenarios="systems.defense.scenario:SCENARIOS",
    review="systems.defense.review:review",
)
