"""Converts a battle that 0.1.0 saved, where towers counted their own damage and venom had a
pool."""

from typing import Any

from ecs.migration import StepTables

_SOURCES = "critical execute shatter burn venom pierce chain burst knock"
_HIT = -1


def convert_battle(snapshot: dict[str, Any], tables: StepTables) -> None:
    root, pools = snapshot["entities"][0][1], snapshot["pools"]
    if "defense.Battle" not in root:
        return
    called = root["defense.Waves"]["called"]
    root["defense.Roll"] = {"waves_started": called, "waves_ended": called}
    ledger = _Ledger(tables.after)
    ledger.take_damage(
        pools.get("defense.Tower"), len(tables.after["defense_rules"]["upgrades"]) + 1, root
    )
    if enemies := pools.get("defense.Enemy"):
        enemies["burn_credit"] = [ledger.row_of(each, "burn") for each in enemies.pop("burn_tower")]
    if stacks := pools.pop("defense.Sting", None):
        venom = _place_in(tables.after, "status", "venom")
        pools["defense.Status"] = _columns(
            {"gone": 0, "holder": enemy, "status": venom, "strength": 1.0, "per_tick": per_tick}
            | {"ticks": ticks, "credit": ledger.row_of(tower, "venom"), "is_new": 0}
            for enemy, tower, per_tick, ticks in zip(
                *(stacks[name] for name in ("enemy", "tower", "per_tick", "ticks")), strict=True
            )
        )
    if volcano := root.get("defense.Volcano"):  # its eruption is the battle's first ability
        timer = {"gone": 0, "holder": 0, "place": 0, "ticks": volcano.pop("ticks")}
        pools["defense.Holding"] = _columns([timer])
    if ledger.rows:
        pools["defense.Credit"] = _columns(ledger.rows)


class _Ledger:
    """Builds the rows of `defense.Credit`, one for each tower and source of damage."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.rows: list[dict[str, Any]] = []
        self._places: dict[tuple[int, str], int] = {}
        self._slots: dict[int, int] = {}
        self._abilities = {name: _place_in(tables, "ability", name) for name in _SOURCES.split()}
        self._abilities["hit"] = _HIT

    def take_damage(self, towers: Any, levels: int, root: dict[str, Any]) -> None:
        for row, tower in enumerate(towers["id"] if towers else ()):
            self._slots[tower] = towers["weapon"][row] // levels % len(root["run.Sortie"]["towers"])
        for source in self._abilities if towers else ():
            for tower, dealt in zip(towers["id"], towers.pop(f"{source}_damage", ()), strict=False):
                if dealt:
                    self.rows[self.row_of(tower, source)]["dealt"] = dealt

    def row_of(self, tower: int, source: str) -> int:
        if (tower, source) not in self._places:
            self._places[tower, source] = len(self.rows)
            whose = {"gone": 0, "tower": tower, "slot": self._slots.get(tower, -1)}
            self.rows.append(whose | {"ability": self._abilities[source], "dealt": 0.0})
        return self._places[tower, source]


def _place_in(tables: dict[str, Any], table: str, name: str) -> int:
    return [row[f"{table}_id"] for row in tables[table]["rows"]].index(name)


def _columns(rows: Any) -> dict[str, list[Any]]:
    listed = list(rows)
    return {name: [row[name] for row in listed] for name in listed[0]}
