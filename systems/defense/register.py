"""Defense's commands, the order of its systems, and how it joins the run."""

import components.defense
from config.schemas import Config
from ecs.game import Game, Pacing
from ecs.rng import Stream
from systems.defense.audit import audit_battle
from systems.defense.battle import (
    bank,
    begin_battle,
    is_untouched,
    open_battle,
    refit_battle,
    settle_battle,
)
from systems.defense.enemies.deaths import collect_kills_and_leaks
from systems.defense.enemies.health import heal_enemies
from systems.defense.enemies.kinds import pack_enemy_table
from systems.defense.enemies.knockback import knock_back
from systems.defense.enemies.movement import advance_enemies
from systems.defense.enemies.phases import begin_phases
from systems.defense.enemies.statuses import apply_venom, tick_venom
from systems.defense.items import use_battle_item
from systems.defense.map.blocking import clear_rubble, place_barricade, sell_barricade
from systems.defense.map.grid import build_grid, grow_grid
from systems.defense.map.ground import apply_terrain, count_down_eruption, erupt, pack_ground
from systems.defense.map.paths import find_paths, flood
from systems.defense.towers.armoury import pack_armoury
from systems.defense.towers.building import place_tower, sell_tower, set_targeting, upgrade_tower
from systems.defense.towers.burn_on_death import burn_on_death
from systems.defense.towers.damage import apply_impacts
from systems.defense.towers.firing import fire_towers, move_shots, turn_towers
from systems.defense.towers.pierce_and_chain import pierce_and_chain
from systems.defense.towers.targeting import pick_targets
from systems.defense.waves.calling import (
    call_wave,
    count_down_rest,
    release_squads,
    set_auto_start,
    start_wave,
)
from systems.defense.waves.spawning import spawn_enemies
from systems.registry import GameEntry

DEFENSE = Game[Config](
    name="defense",
    components=components.defense,
    setup=begin_battle,
    commands=(
        place_tower,
        upgrade_tower,
        sell_tower,
        set_targeting,
        call_wave,
        set_auto_start,
        place_barricade,
        sell_barricade,
        use_battle_item,
        bank,
    ),
    pacing=Pacing.REAL_TIME,
    derive=(pack_ground, find_paths, build_grid, pack_enemy_table, pack_armoury),
    systems=(
        count_down_eruption,
        erupt,
        apply_terrain,
        grow_grid,
        advance_enemies,
        pick_targets,
        turn_towers,
        fire_towers,
        move_shots,
        apply_impacts,
        pierce_and_chain,
        tick_venom,
        apply_venom,
        burn_on_death,
        heal_enemies,
        knock_back,
        begin_phases,
        collect_kills_and_leaks,
        clear_rubble,
        count_down_rest,
        start_wave,
        release_squads,
        spawn_enemies,
        settle_battle,
    ),
    kernels=(flood,),
    untouched=is_untouched,
    refit=(refit_battle,),
    audit=audit_battle,
)


ENTRY = GameEntry(
    game=DEFENSE,
    streams=(Stream("map", 0x589965CC75374CC3), Stream("combat", 0x1D8E4E27C47D124F)),
    open_node=open_battle,
)
