"""The shipped tables with a designer's own abilities, on every sort of holder."""

import shutil

from config.schemas import Config
from tests.processes import PROJECT

ADDED = {
    "ability": """
[[rows]]
ability_id = "concussion"
when = { event = "hit", every = 5 }
to = { who = "target" }
do = [{ action = "apply", status = "stunned", seconds = 0.5 }]

[[rows]]
ability_id = "blackout"
icon = "ban"
when = { event = "timer", seconds = 8, warning_seconds = 2 }
only_if = [{ health_below = 0.5 }]
to = { who = "towers", within_cells = 3, most = 2, prefer = "nearest" }
do = [{ action = "apply", status = "disabled", seconds = 4 }]

[[rows]]
ability_id = "wasting"
icon = "drop"
when = { event = "timer", seconds = 1 }
to = { who = "self" }
do = [{ action = "damage", amount = 5 }]

[[rows]]
ability_id = "rally"
display_name = "Rally"
icon = "bolt"
when = { event = "always" }
to = { who = "towers", within_cells = 3.5 }
do = [{ action = "apply", status = "rallied" }]

[[rows]]
ability_id = "ward"
icon = "shield"
when = { event = "timer", seconds = 3 }
to = { who = "enemies", within_cells = 2 }
do = [{ action = "shield", hits = 2, up_to = 4 }]

[[rows]]
ability_id = "fade"
icon = "eye"
when = { event = "was_hit", cooldown_seconds = 4, most_times = 3 }
do = [{ action = "apply", status = "faded", seconds = 2 }]

[[rows]]
ability_id = "nova"
icon = "burst"
when = { event = "timer", seconds = 4, warning_seconds = 3 }
to = { who = "enemies", within_cells = 2 }
do = [
    { action = "damage", amount = 8, element = "fire" },
    { action = "change", stat = "armour", percent = -50, seconds = 3 },
]
""",
    "status": """
[[rows]]
status_id = "rallied"
display_name = "Rallied"
icon = "chevrons"
fire_rate_percent = 25
range_percent = 20

[[rows]]
status_id = "faded"
display_name = "Faded"
icon = "eye"
flags = ["untargetable", "flying"]
""",
    "defense_enemy": """
[[rows]]
enemy_id = "warden"
display_name = "Warden"
sides = 6
hue = 210
radius_cells = 0.36
hp = 3000
speed = 0.6
bounty = 20
base_damage = 1
abilities = ["ward", "blackout", "wasting"]
""",
}
INSERTED = {
    "defense_bearing": {'bearing_id = "gimbal"': 'abilities = ["rally"]'},
    "defense_muzzle": {'muzzle_id = "repeater"': 'abilities = ["concussion"]'},
    "defense_enemy": {'enemy_id = "drone"': 'abilities = ["fade"]'},
    "defense_rules": {"price_percent = 110": 'abilities = ["nova"]'},
    "feature_rules": {"[elite]": 'abilities = ["fade", "concussion"]'},
}
"""By table: a line, and one to put after it."""


def designed(folder):
    """The first wave is a Warden and its Drones."""
    shutil.copytree(PROJECT / "config" / "tables", folder, dirs_exist_ok=True)
    texts = {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.toml")}
    for table, lines in INSERTED.items():
        for line, more in lines.items():
            texts[table] = texts[table].replace(f"\n{line}\n", f"\n{line}\n{more}\n", 1)
    warden = 'squads = [{ enemy = "warden", count = 1, gap_seconds = 1 }, {'
    texts["defense_battle"] = texts["defense_battle"].replace("squads = [{", warden, 1)
    for table, text in texts.items():
        (folder / f"{table}.toml").write_text(text + ADDED.get(table, ""), encoding="utf-8")
    return Config.load(folder)
