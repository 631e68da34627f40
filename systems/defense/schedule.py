import components.defense
from config.schemas import Config
from ecs.game import Game, Pacing
from systems.defense.advance import advance_enemies
from systems.defense.armoury import stock_armoury
from systems.defense.audit import audit_battle
from systems.defense.battle import begin_battle, is_untouched, refit_battle, settle_battle
from systems.defense.building import place_tower, sell_tower, set_targeting, upgrade_tower
from systems.defense.fates import collect_enemies
from systems.defense.firing import fire_towers
from systems.defense.grid import lay_grid
from systems.defense.healing import heal_enemies
from systems.defense.hits import land_hits
from systems.defense.paths import find_paths
from systems.defense.phases import begin_phases
from systems.defense.roster import list_kinds
from systems.defense.shots import move_shots
from systems.defense.spawning import spawn_enemies
from systems.defense.targeting import pick_targets
from systems.defense.turning import turn_towers
from systems.defense.waves import call_wave, count_down_rest, release_squads, set_auto_start

DEFENSE = Game[Config](
    name="defense",
    components=components.defense,
    setup=begin_battle,
    commands=(place_tower, upgrade_tower, sell_tower, set_targeting, call_wave, set_auto_start),
    pacing=Pacing.REAL_TIME,
    derive=(find_paths, lay_grid, list_kinds, stock_armoury),
    systems=(
        advance_enemies,
        pick_targets,
        turn_towers,
        fire_towers,
        move_shots,
        land_hits,
        heal_enemies,
        begin_phases,
        collect_enemies,
        count_down_rest,
        release_squads,
        spawn_enemies,
        settle_battle,
    ),
    untouched=is_untouched,
    refit=(refit_battle,),
    audit=audit_battle,
)
