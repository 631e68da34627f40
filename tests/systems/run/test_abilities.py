import pytest

from components.run.hero import Vitals
from components.run.inventory import Purse
from config.api import ConfigError, describe
from config.schemas import Config
from systems.run.abilities.actions import AbilityActed
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.spoils import TakePart
from tests.systems.run.trip import Trip
from tests.taught import taught


def run_of(nodes, *held, gold=0, levels=1):
    """A run whose mode has these abilities: rows, or the ids of the manual's."""
    own = [{"ability_id": f"own_{n}"} | row for n, row in enumerate(held) if type(row) is dict]
    names = [each for each in held if type(each) is str] + [row["ability_id"] for row in own]
    mode = {"mode_id": "walk", "display_name": "Walk", "nodes": nodes, "towers": ["sentry"]}
    config = Config.load().replacing(
        {
            "modes": {"rows": [mode | {"abilities": names, "gold": gold, "levels": levels}]},
            "run_ability": {"rows": taught().to_data()["run_ability"]["rows"] + own},
        }
    )
    return Trip(config)


def visit(trip):
    return trip.do(EnterNode(), LeaveNode()).world.single(Purse)


def test_the_manuals_regular_is_paid_in_shops_until_rich():
    trip = run_of(["shop", "forge", "shop", "shop", "shop"], "regular", gold=960)
    assert [visit(trip).gold for _ in range(4)] == [985, 985, 1010, 1010]


def test_the_window_is_told_when_one_acts():
    trip = run_of(["shop"], "regular")
    trip.send(EnterNode())
    assert list(trip.world.events.of(AbilityActed)) == [AbilityActed("regular")]
    assert describe(trip.config.run_ability["regular"], trip.config) == (
        "On entering any shop, if you have less than 1,000 gold: gain 25 gold."
    )


def test_every_second_battle_won_heals():
    mend = {"when": {"event": "node_won"}, "do": [{"action": "repair", "amount": 999}]}
    nodes, health = ["battle", "elite", "boss", "battle", "battle", "shop"], []
    trip = run_of(nodes, "second_wind", mend)
    trip.world.single(Vitals).hp = 85
    for _ in range(5):
        trip.fight()
        trip.do(TakePart(0), LeaveNode())
        health.append(trip.world.single(Vitals).hp)
    assert health == [85, 95, 95, 95, 100]


def test_a_run_starts_once_and_each_of_its_levels_starts_too():
    def gift(event, action, amount):
        return {"when": {"event": event}, "do": [{"action": action, "amount": amount}]}

    held = [gift("run_starts", "give_rolls", 3), gift("level_starts", "give_energy", 20)]
    held += [gift("level_starts", "give_gold", -4), gift("node_entered", "repair", 2)]
    trip = run_of(["forge"], *held, gold=6, levels=3)
    assert trip.world.single(Purse) == Purse(gold=2, energy=20, rolls=3)
    for entity in trip.parts:
        trip.alter(entity, durability=1)
    assert visit(trip) == Purse(gold=0, energy=40, rolls=3)
    assert [part.durability for part in trip.parts.values()] == [1 + 2] * 3


def test_a_node_that_is_never_won_is_refused():
    row = {
        "when": {"event": "node_won", "kinds": ["shop"]},
        "do": [{"action": "heal", "amount": 1}],
    }
    with pytest.raises(ConfigError, match="no shop is ever won"):
        run_of(["shop"], row)
