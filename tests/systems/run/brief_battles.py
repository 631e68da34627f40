"""The shipped tables, with every battle cut to two small waves on a straight road."""

from config.schemas import Config
from tests.systems.defense.arena import STRAIGHT, wave


def with_brief_battles(base_damage=1, wear=40):
    """Such a battle can be lost, or won with any grade."""
    data = Config.load().to_data()
    battle = {"maps": ["road"], "base_health": 12, "hp_multiplier": 0.1, "parts": 2}
    battle["waves"] = [wave(7, 0.1, "drone"), wave(6, 0.1, "drone")]
    data["defense_battle"]["rows"] = [
        data["defense_battle"]["rows"][0] | battle | {"rest_seconds": 0}
    ]
    data["defense_map"]["rows"] = [{"map_id": "road", "display_name": "Road", "layout": STRAIGHT}]
    data["defense_enemy"]["rows"][0] |= {"speed": 4, "drop_chance": 0.1, "base_damage": base_damage}
    data["defense_rules"]["wear"] = wear
    return Config.from_data(data)


CONFIG = with_brief_battles()
