import components.defense
from config.schemas import Config
from ecs.game import Game, Pacing
from systems.defense.advance import advance_enemies
from systems.defense.armoury import stock_armoury
from systems.defense.audit import audit_battle
from systems.defense.battle import bank, begin_battle, is_untouched, refit_battle, settle_battle
from systems.defense.blocking import clear_rubble, place_barricade, sell_barricade
from systems.defense.building import place_tower, sell_tower, set_targeting, upgrade_tower
from systems.defense.fates import collect_enemies
from systems.defense.firing import fire_towers
from systems.defense.grid import grow_grid, lay_grid
from systems.defense.ground import feel_ground, survey_ground
from systems.defense.healing import heal_enemies
from systems.defense.hits import land_hits
from systems.defense.items import use_battle_item
from systems.defense.knockback import knock_back
from systems.defense.paths import find_paths, flood
from systems.defense.phases import begin_phases
from systems.defense.pyres import light_pyres
from systems.defense.relays import relay_hits
from systems.defense.roster import list_kinds
from systems.defense.shots import move_shots
from systems.defense.slopes import pick_targets_on_slopes
from systems.defense.spawning import spawn_enemies
from systems.defense.targeting import pick_targets
from systems.defense.turning import turn_towers
from systems.defense.venom import leave_stings, seep_venom
from systems.defense.volcano import count_down_eruption, erupt
from systems.defense.waves import (
    call_wave,
    count_down_rest,
    release_squads,
    set_auto_start,
    start_wave,
)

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
    derive=(survey_ground, find_paths, lay_grid, list_kinds, stock_armoury),
    systems=(
        count_down_eruption,
        erupt,
        feel_ground,
        grow_grid,
        advance_enemies,
        pick_targets,
        pick_targets_on_slopes,
        turn_towers,
        fire_towers,
        move_shots,
        land_hits,
        relay_hits,
        seep_venom,
        leave_stings,
        light_pyres,
        heal_enemies,
        knock_back,
        begin_phases,
        collect_enemies,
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
