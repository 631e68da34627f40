"""Which board a fight gets: by its biome, its rank and its enemy."""

import pytest

from components.sweep.board import Buried, Tile
from config.schemas import Config
from config.schemas.sweep.board import Ground
from systems.games import new_run
from systems.sweep.board.aids import Refresh
from systems.sweep.sights import delves_ahead
from tests.folders import editing
from tests.systems.sweep.den import SHIPPED, Den, tables

REGIONS = {"ice_region_count": 1, "ice_target_ratio": 0.125}
PRIZE = {"display_name": "Prize", "category": "instant_aoe", "power": 5, "weight": 1, "tier": 8}


def two_biomes():
    ice = {"unlock_level": 1, "biome_tag": ["cold"], "counter_item_ids": ["ember_salt"]}
    config = tables(board_gen=REGIONS | {"board_biome": ["cold", "knight"]}, ice=ice)
    data = config.to_data()
    added = {
        "biome": [{"biome_id": name, "display_name": name} for name in ("cold", "knight")],
        "reward": [PRIZE | {"reward_id": "icicle", "pool_tag": "clear_cold"}],
    }
    return config.replacing({n: {"rows": [*data[n]["rows"], *rows]} for n, rows in added.items()})


def test_a_level_draws_a_biome_that_is_shown_ahead_and_gives_its_variations_aids_and_prize():
    config, seen = two_biomes(), set()
    for seed in range(8):
        session = new_run(config, "den", seed)
        [ahead] = delves_ahead(session.world, config).values()
        den = Den(None, seed, config=config)
        den.pack.banked_points = 8
        cells, prize = den.play(Refresh()).cells, den.world.single(Buried).for_clearing
        assert cells.biome == ahead.plan.biome.biome_id
        frozen = int((cells.tiles == Tile.ICE).sum())
        seen.add((cells.biome, cells.counting, frozen, *den.pack.aids, prize))
    assert seen == {
        ("cold", None, 8, "ember_salt", "icicle"),
        ("knight", "knight", 0, "clear_blast"),
    }


def test_a_global_variation_of_version_1_stays_the_fog_that_it_was(folder):
    row = SHIPPED["variation"]["rows"][0] | {"scope": "GLOBAL"}
    with editing(folder, "variation") as data:
        data["schema_version"], data["rows"][0] = 1, row
    assert Config.load(folder).variation["fog"].kind is Ground.FOG


@pytest.mark.parametrize(
    ("node", "shape", "mines"),
    [("delve", (8, 8), 7), ("delve_elite", (8, 8), 11), ("delve_boss", (8, 12), 10)],
)
def test_an_elite_and_a_boss_have_their_own_boards(node, shape, mines):
    fields = {"elite_mine_density": 0.2, "boss_board_width": 12}  # of 55 and of 87 cells
    cells = Den(None, nodes=[node], board_gen=fields).cells
    assert (cells.marks.shape, cells.mines) == (shape, mines)


def test_an_enemys_own_variation_replaces_the_biomes_of_its_kind():
    board = REGIONS | {"board_biome": ["cross"]}
    cells = Den(None, board_gen=board, enemy={"board_variations": ["knight", "ice", "lava"]}).cells
    assert (cells.counting, list(cells.regions)) == ("knight", ["ice"])  # lava has no regions
