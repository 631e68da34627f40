"""A fight on tables of round numbers, on a board that the test draws."""

import numpy as np
from hypothesis import strategies as st

from components.run.hero import Pack, Vitals
from components.run.progress import Run
from components.sweep.board import NO_NUMBER, NO_REWARD, Buried, Cells, Mark, Tile
from components.sweep.fight import HERO, Round
from components.sweep.log import Log, Segment
from config.schemas import Config
from config.schemas.sweep.board import Ground
from systems.games import new_run
from systems.run.nodes import EnterNode, LeaveNode
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.board.opening import true_number
from systems.sweep.combat.fighters import foes, kind_of
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target
from systems.sweep.combat.statuses import add_status, statuses_of

SHIPPED = Config.load().to_data()

# * mine   . closed   o open   f fog   r closed, with a reward
# ~ lava   ! a mine in it   = ice   # a mine in it
MINED_EDGE = ["*.*.*.*.*.*.", "............", "oooooooooooo"]
"""No dig on it cascades. Mines are at the even x of line 0."""

PLACE = {"level_index": 1, "node_depth": 0}
ENEMY = {"enemy_id": "foe", "display_name": "Foe", "unit_count": 1, "hp": 900, "atk": 10}
BEATS = {"heavy_multiplier": 3, "pattern": ["attack"]}
BOARD = PLACE | {
    "board_width": 8,
    "board_height": 8,
    "mine_density": 0.12,
    "inferability_target": 1.0,
    "min_safe_count": 16,
    "max_gen_attempts": 4,
    "fog_region_count": 0,
    "fog_target_ratio": 0.0,
    "board_biome": ["meadow"],
}
_REGION = {"unlock_level": 2, "scope": "region"}
_FOG = {"info_mask": "hide_numbers", "cell_constraint": "safe_nonzero"}
VARIATIONS = {
    "fog": _REGION | _FOG | {"counter_item_ids": ["probe_dust"]},
    "lava": _REGION | {"ground": "lava", "burn": 3, "charge_percent": 200},
    "ice": _REGION | {"ground": "ice"},
    **{
        name: {"unlock_level": 1, "scope": "global", "counts": counts, "biome_tag": [name]}
        for name, counts in (
            ("cross", ["sides"]),
            ("long_cross", ["sides", "far_sides"]),
            ("knight", ["knight"]),
        )
    },
}
AIDS = {
    name: {"effect_kind": effect, "target": target, "radius": 1, "count_per_level": 2}
    for name, effect, target in (
        ("probe_dust", "reveal_numbers", "fog_cell"),
        ("frost_flask", "cool_lava", "lava_cell"),
        ("ember_salt", "melt_ice", "ice_cell"),
    )
}
SINGLE_ROWS = {
    "hero": {"max_hp": 500, "atk": 6},
    "action_economy": SHIPPED["action_economy"] | {"ap_per_round": 8, "hint_ap_cost": 2},
    "settlement": {"equivalence_ref_damage": 12},
    "reward_config": {"n_draft": 32},
}

_cells = st.tuples(st.integers(-1, 8), st.integers(0, 7))
SWEEP_COMMANDS = st.one_of(
    *(st.builds(command, _cells) for command in (Dig, Dig, Flag, Pull, Chord)),
    st.sampled_from([EndRound(), EndRound(), AskHint(), Refresh(), EnterNode(), LeaveNode()]),
    st.builds(Target, st.integers(-1, 3)) | st.builds(UseAid, st.just("probe_dust"), _cells),
    st.builds(UseItem, st.sampled_from(["knife_t1", "heal_pack", "spark_aoe"])),
)


def tables(nodes=("delve",), levels=1, bestiary=(), **changes):
    """Tables with no relics, the first eight rewards, and the ambush as their only ability.

    Each of `changes` gives fields for one row. `enemy={"hp": 5}` changes the first row of that
    table, and `attack_up={"magnitude": 40}` changes the row with that id.
    """
    data = {name: row | changes.get(name, {}) for name, row in SINGLE_ROWS.items()}
    firsts = {
        "modes": {"mode_id": "den", "display_name": "Den", "nodes": list(nodes), "levels": levels},
        "enemy": PLACE | ENEMY | BEATS,
        "difficulty": PLACE | {"hp_multiplier": 1, "atk_multiplier": 1},
        "board_gen": BOARD,
    }
    data |= {name: {"rows": [row | changes.get(name, {})]} for name, row in firsts.items()}
    for name, key, rows in (("variation", "variant_id", VARIATIONS), ("aux_item", "item_id", AIDS)):
        made = [{key: n, "display_name": n} | row | changes.get(n, {}) for n, row in rows.items()]
        data[name] = {"rows": [made[0] | changes.get(name, {}), *made[1:]]}
    for name, key in (("status_effect", "effect_id"), ("reward", "reward_id")):
        rows = SHIPPED[name]["rows"][:8]
        data[name] = {"rows": [row | changes.get(row[key], {}) for row in rows]}
    data |= {name: {"rows": []} for name in ("biome", "relic", "kit", "ladder")}
    data["sweep_ability"] = {"rows": SHIPPED["sweep_ability"]["rows"][:1]}
    own = [{"display_name": row["enemy_id"].title(), "unit_count": 1} | row for row in bestiary]
    data["bestiary"] = {"rows": own}
    head = {"schema_version": SHIPPED["hero"]["schema_version"]}
    return Config.from_data(SHIPPED | {name: head | table for name, table in data.items()})


class Den:
    def __init__(self, board=MINED_EDGE, seed=1, reward="spark_aoe", config=None, **changes):
        self.config = config or tables(**changes)
        self.session = new_run(self.config, "den", seed)
        self.world, self.send = self.session.world, self.session.send
        self.send(EnterNode())
        if board:
            self.draw(board, reward)

    def draw(self, board, reward="spark_aoe", counting=None):
        signs = np.array([list(line) for line in board])
        rewards, mines = np.where(signs == "r", 0, NO_REWARD), np.isin(signs, list("*!#"))
        buried = Buried(mines.astype(np.int64), rewards, [reward], "clear_blast")
        cells = Cells(
            marks=np.select([signs == "o", signs == "f"], [Mark.OPEN, Mark.SAFE], Mark.CLOSED),
            numbers=np.full(signs.shape, NO_NUMBER),
            fog=(signs == "f").astype(np.int64),
            tiles=np.isin(signs, list("~!")) * Tile.LAVA + np.isin(signs, list("=#")) * Tile.ICE,
            mines=int(mines.sum()),
            regions={ground: str(ground) for ground in Ground},
        )
        if counting:
            cells.counting, cells.steps = counting, self.config.variation[counting].steps
        for y, x in np.argwhere(signs == "o").tolist():
            cells.numbers[y, x] = true_number(cells, buried, (x, y))
        self.world.put(cells, buried)
        return self

    cells = property(lambda self: self.world.single(Cells))
    round = property(lambda self: self.world.single(Round))
    pack = property(lambda self: self.world.single(Pack))
    steps = property(lambda self: self.world.single(Log).steps)
    foes = property(lambda self: foes(self.world))
    kinds = property(lambda self: [kind_of(self.world, self.config, foe) for foe in self.foes])
    taken = property(lambda self: self.config.hero.max_hp - self.world.single(Vitals).hp)
    dealt = property(lambda self: [foe.full_hp - foe.hp for foe in self.foes])

    def play(self, *commands):
        for command in commands:
            assert self.send(command) is None, command
        return self

    def reason(self, command):
        return self.send(command).reason.removeprefix("sweep.")

    def give(self, effect, times=1, who=HERO):
        for _ in range(times):
            add_status(self.world, (Segment.ACTION, None), who, self.config.status_effect[effect])
        return self

    def statuses(self, who=HERO):
        return [
            (each.effect_id, each.stacks, each.settlements) for each in statuses_of(self.world, who)
        ]

    def blows(self):
        """The hero's latest damage in the log, by its kind."""
        steps = (step for step in self.steps if step.segment is Segment.HERO)
        return {str(step.deed): step.amount for step in steps}


def flags(count, first=0):
    """Commands that flag so many of the mines of `MINED_EDGE`."""
    return [Flag((2 * number, 0)) for number in range(first, first + count)]


def digs(count):
    """Commands that dig so many safe cells of `MINED_EDGE`."""
    return [Dig((x, 1)) for x in range(count)]


def next_fight(den):
    """Win this fight with one blow, and enter the next unless the run is over."""
    for foe in den.foes:
        foe.hp = int(foe is den.foes[0])
    den.play(EndRound())
    return den if den.world.single(Run).outcome else den.play(LeaveNode(), EnterNode())
