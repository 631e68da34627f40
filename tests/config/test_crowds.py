"""The limit on enemies counts all that can be alive at once, and no others."""

import pytest

from config.schemas import Config
from config.schemas.defense.crowds import Crowds
from headless import api
from tests.folders import change, diagnostics, editing
from tests.systems.defense.arena import summons


def waves(folder, number, rest_seconds=0, enemy="drone", count=1_000_000, gap_seconds=0):
    wave = {"squads": [{"enemy": enemy, "count": count, "gap_seconds": gap_seconds}]}
    change(folder, "defense_battle", waves=[wave] * number, rest_seconds=rest_seconds)


def add_enemy(folder, name, **fields):
    with editing(folder, "defense_enemy") as data:
        data["rows"].append(data["rows"][0] | {"enemy_id": name} | fields)


def refusal(folder):
    [found] = diagnostics(folder)
    assert (found.category, found.file) == ("too_large", "defense_battle.toml")
    return found.message


def test_thirty_waves_of_a_million_with_no_rest_are_refused(folder):
    waves(folder, 30)
    assert "30,000,000 enemies alive at once" in refusal(folder)


@pytest.mark.parametrize(
    "plan",
    [
        {"number": 10},
        {"number": 30, "rest_seconds": 60},
        {"number": 1000, "gap_seconds": 0.001},
    ],
    ids=["at the limit", "each wave is gone before the next", "a long stream"],
)
def test_any_number_may_come_if_few_enough_are_alive_together(folder, plan):
    waves(folder, **plan)
    assert diagnostics(folder) == ()


def brood(folder, event):
    """A list of one ability, which summons 99 drones."""
    with editing(folder, "ability") as data:
        data["rows"].append(row := summons(event, "drone", 99))
    return [row["ability_id"]]


@pytest.mark.parametrize(
    ("event", "alive"), [("death", "10,890,000"), ("phase_begins", "11,000,000")]
)
def test_offspring_count(folder, event, alive):
    add_enemy(folder, "queen", phases=[{"hp_share": 0.5, "abilities": brood(folder, event)}])
    waves(folder, 11, enemy="queen", count=10_000)
    assert alive in refusal(folder)


def test_a_stand_in_counts(folder):
    theme = next(iter(Config.load().theme))
    add_enemy(folder, "pawn")
    add_enemy(
        folder,
        "queen",
        abilities=brood(folder, "death"),
        stands_in={"theme": theme, "enemy": "pawn"},
    )
    waves(folder, 1, enemy="pawn")
    assert "99,000,000" in refusal(folder)


def test_the_count_is_what_an_undefended_battle_reaches(folder):
    waves(folder, 12, rest_seconds=2, count=40, gap_seconds=0.1)
    change(folder, "defense_battle", base_health=10**6, maps=["only"])
    with editing(folder, "defense_map") as data:
        for row in data["rows"]:
            row.pop("theme", None)
        data["rows"].append({"map_id": "only", "display_name": "Only", "layout": [f"S{'#' * 27}B"]})
    tables = Config.load(folder)
    play, most = api.start(tables=tables), 0
    for command in (api.EnterNode(), api.SetAutoStart(True), api.CallWave()):
        assert play.send(command) is None
    for _ in range(1500):
        play.step()
        most = max(most, len(play.read_all(api.Enemy)))
    assert Crowds(tables).largest(tables.defense_battle[1, 0]) == pytest.approx(most, rel=0.03)
