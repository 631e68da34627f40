"""A save that would hand a kernel a bad index is refused as it opens, and not in mid-battle."""

from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs.errors import StateError
from ecs.session import Session
from systems.defense.waves.calling import CallWave
from systems.product import PRODUCT
from tests.systems.defense.arena import Arena, wave
from tests.systems.defense.manual import holding


@pytest.fixture(scope="module")
def battle():
    enemy = {"hp": 15} | holding("wasting", "bulwark")
    muzzle = {"shot_speed": 2} | holding("concussion", "drumbeat")
    arena = Arena(waves=[wave(9, 0.2)], muzzle=muzzle, enemy=enemy)
    arena.tower(4)
    arena.tower(3)
    arena.send(CallWave())
    arena.run(20)
    assert len(arena.session.snapshot().pools) == 8
    return arena.session


@pytest.mark.parametrize(
    ("pool", "field", "value", "complaint"),
    [
        ("Enemy", "kind", 2, "kind is not in its tables"),
        ("Enemy", "cell", 0, "off the road"),
        ("Enemy", "x", -3.0, "off the map"),
        ("Enemy", "slow", 0.0, "frozen for ever"),
        ("Tower", "weapon", -1, "weapon is not in its tables"),
        ("Tower", "targeting", 5, "targeting"),
        ("Shot", "weapon", 2, "weapon is not in its tables"),
        ("Tower", "first_credit", 99, "the ledger does not have"),
        ("Status", "status", 99, "status is not in its tables"),
        ("Holding", "place", 99, "that nobody has"),
        ("Squad", "kind", 9, "kind is not in its tables"),
    ],
)
def test_a_bad_index_is_refused_by_name(battle, pool, field, value, complaint):
    snapshot = battle.snapshot()
    snapshot.pools[f"defense.{pool}"][field][0] = value
    with pytest.raises(StateError, match=complaint):
        Session(PRODUCT.rules, battle.config, snapshot)


def test_a_battle_at_no_level_is_refused(battle):
    snapshot = battle.snapshot()
    snapshot.entities[0][1]["defense.Battle"]["level_index"] = 0
    with pytest.raises(StateError, match="level_index"):
        Session(PRODUCT.rules, battle.config, snapshot)


@settings(max_examples=600)
@given(st.data(), st.sampled_from([-(2**53), -1, 0, 1, 2, 61, 2**53, -1e99, 0.5, 1e99, "x", None]))
def test_any_one_changed_value_is_refused_or_plays_within_bounds(battle, data, value):
    snapshot = deepcopy(battle.snapshot())
    places = [(column, 0) for pool in snapshot.pools.values() for column in pool.values()]
    for _, components in snapshot.entities:
        places += [(fields, name) for fields in components.values() for name in fields]
    holder, key = data.draw(st.sampled_from(places))
    holder[key] = value
    session = None
    with suppress(StateError):
        session = Session(PRODUCT.rules, battle.config, snapshot)
    if session:
        for _ in range(40):
            session.step()  # a kernel raises on a bad index
        assert session.world.tick == snapshot.tick + 40
