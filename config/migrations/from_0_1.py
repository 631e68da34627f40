"""The step from what Tessera 0.1.0 stored."""

import hashlib
import itertools
import json
import zlib
from typing import Any

from config.engine.versions import follow_rows
from config.migrations.battle_state import convert_battle
from config.migrations.tables_2 import TABLES_2
from ecs.migration import (
    Migration,
    SnapshotEdit,
    StepTables,
    change_field,
    move_fields,
    rename_component,
    rename_field,
)

_SHIPPED_TABLES = "3c52b7d1201b4ab1b7895d36ef9d8f55c93215265a65193edd6cb6fdbf6a1e9e"
"""The SHA-256 of 0.1.0's own tables, as its saves hold them."""


def _mark_debug_run(body: dict[str, Any]) -> None:
    """0.1.0 did not mark debug runs, but only they could have other tables or reload them."""
    digest = hashlib.sha256(json.dumps(body["tables"], sort_keys=True).encode()).hexdigest()
    reloads = any(entry["entry"] == "tables" for entry in body.get("journal", ()))
    body["debug"] = digest != _SHIPPED_TABLES or reloads


def _recover_ending(replay: dict[str, Any]) -> None:
    """Work out how a replay ended, though 0.1.0 kept only a CRC-32 of each last component.

    `Run` can change in few ways after the last snapshot, so each is tried against its CRC.
    """
    run, tables = None, replay["tables"]
    for entry in replay["journal"]:
        if entry["entry"] == "tables":
            tables = entry["tables"]
        elif entry["entry"] == "snapshot":
            run = entry["snapshot"]["entities"][0][1].get("run.Run")
    wanted = replay["journal"][-1].get("components", {}).get("run.Run")
    if not (run and wanted):
        return
    mode = next(row for row in tables["modes"]["rows"] if row["mode_id"] == run["mode"])
    depths = len(mode["nodes"])
    candidates = itertools.product(
        range(run["nodes_cleared"], min(depths * mode["levels"], run["nodes_cleared"] + 1000) + 1),
        (0, 1),  # a run that ends may stay at the node that it has cleared
        ((None, False), ("won", False), ("lost", False), ("lost", True)),
        (None, *mode["themes"]),
    )
    for cleared, behind, (outcome, stranded), theme in itertools.islice(candidates, 100_000):
        level, depth = divmod(cleared - behind, depths)
        ending = {"outcome": outcome, "nodes_cleared": cleared}
        place = {"level_index": level + 1, "node_depth": depth, "theme": theme}
        text = json.dumps({0: run | ending | place | {"stranded": stranded}})
        if f"{zlib.crc32(text.encode()):x}" == wanted:
            replay["ending"] = ending
            return


def _gather_pay(snapshot: dict[str, Any], tables: StepTables) -> None:
    """Move a node's rewards into `pay`. They used to be among the other fields of its result."""
    root = snapshot["entities"][0][1]
    for result in (root.get("run.NodeResult"), root.get("defense.Overtime", {}).get("won")):
        if result:
            paid = [name for name in result if name not in ("outcome", "grade", "kills", "figures")]
            result["pay"] = {name: result.pop(name) for name in paid}


def _note_land(snapshot: dict[str, Any], tables: StepTables) -> None:
    """A battle's land was known only from the run."""
    root = snapshot["entities"][0][1]
    if battle := root.get("defense.Battle"):
        battle["land"] = root["run.Run"]["theme"]


def _time_battle(snapshot: dict[str, Any], tables: StepTables) -> None:
    """A battle kept only the tick at which it began, so all of its time so far counts."""
    if stats := snapshot["entities"][0][1].get("defense.BattleStats"):
        stats["busy_ticks"] = max(snapshot["tick"] - stats.pop("since_tick"), 0)


def _lay_plain_tiles(snapshot: dict[str, Any], tables: StepTables) -> None:
    """Give a Sweep board plain tiles, since fog used to be its only variation."""
    if cells := snapshot["entities"][0][1].get("sweep.Cells"):
        fog = cells.pop("variant")
        cells["regions"] = {"fog": fog} if fog else {}
        cells["tiles"] = [[0] * len(line) for line in cells["marks"]]


def _number_roll(component: str) -> tuple[SnapshotEdit, ...]:
    """Give a roll a plain number. Its old id, SEED-NUMBER, would tell a bot the seed."""
    return (
        change_field(component, "roll_session_id", lambda text: int(text.partition("-")[2])),
        rename_field(component, "roll_session_id", "roll_number"),
    )


def _mark_unmodded(profile: dict[str, Any]) -> None:
    for run in profile["history"]:
        run["mods"] = []


FROM_0_1 = Migration(
    files={
        "save": (_mark_debug_run,),
        "replay": (_mark_debug_run, _recover_ending),
        "profile": (_mark_unmodded,),
    },
    tables=TABLES_2,
    snapshots=(
        follow_rows("defense.Enemy", "kind", "defense_enemy", "enemy_id"),
        follow_rows("defense.Squad", "kind", "defense_enemy", "enemy_id"),
        move_fields(
            "defense.Battle",
            "defense.Seeds",
            seed="enemy_seed",
            hit_seed="hit_seed",
            hit_draws="hit_draws",
        ),
        rename_component("defense.Haul", "defense.BattleStats"),
        convert_battle,
        _note_land,
        _time_battle,
        _gather_pay,
        move_fields("sweep.Fight", "sweep.Buried", items_given="items_given"),
        _lay_plain_tiles,
        *_number_roll("dice.Trace"),
        *_number_roll("dice.Entry"),
    ),
    commands=(),
)
