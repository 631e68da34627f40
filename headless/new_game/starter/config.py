"""The shape of the files in tables/. Lengths are in pixels of a 1280 by 720 screen."""

from config.api import Name, Number, Row, Section, Table, Tables, Whole, about, ranged


class Arena(Section):
    seconds: Whole = ranged("Last this long to win.", 1, 3600, "s")
    first_gap_seconds: Number = ranged("Between two enemies, at the start.", 0.01, 60, "s")
    last_gap_seconds: Number = ranged("Between two enemies, at the end.", 0.01, 60, "s")


class ShipStats(Section):
    health: Whole = ranged("Each enemy that reaches the ship takes 1.", 1, 1000)
    speed: Number = ranged("Of the ship.", 0, 1000, "px/s")
    reload_seconds: Number = ranged("Between two shots.", 0.01, 60, "s")
    shot_speed: Number = ranged("A shot flies for one second.", 1, 900, "px/s")


class EnemyRow(Row):
    key_fields = ("enemy_id",)

    enemy_id: Name = about("What --set calls it.")
    hp: Whole = ranged("How many shots kill it.", 1, 1000)
    speed: Number = ranged("Towards the ship.", 0, 1000, "px/s")
    radius: Number = ranged("Of its body.", 15, 100, "px")
    sides: Whole = ranged("Of its shape.", 3, 12)
    hue: Whole = ranged("Its colour.", 0, 360, "degrees")


class Config(Tables):
    arena: Arena
    ship: ShipStats
    enemy: Table[EnemyRow]
