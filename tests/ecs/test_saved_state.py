"""A programmer's own components come back from a save as they were, or are refused by name."""

import itertools
import json
import math
from dataclasses import dataclass, fields, is_dataclass, make_dataclass, replace
from enum import IntEnum, StrEnum
from types import ModuleType
from typing import Any, Literal

import numpy as np
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from ecs.arrays import FloatGrid, Floats, IntGrid, Ints
from ecs.errors import StateError
from ecs.records import Records
from ecs.session import Session
from ecs.state import codec
from ecs.state.snapshot import Snapshot
from ecs.system import system
from tests.ecs.toys import Burn, Label, Moth, Score, rules_of, session_of

_serials = itertools.count()


@dataclass
class Lamp:
    size: int


@dataclass
class Torch(Lamp):
    pass


@dataclass
class Tool:
    size: int


@dataclass
class Rope:
    size: int
    kind: Literal["rope"] = "rope"


class Suit(IntEnum):
    CUPS = 1


class Mood(StrEnum):
    CALM = "calm"


def session_with(hint, value):
    """Its one component is a Bag, whose field `things` has this annotation and this value."""
    module = ModuleType(f"bags{next(_serials)}")
    module.Bag = make_dataclass("Bag", [("things", hint)])
    module.Bag.__module__ = module.__name__
    rules = rules_of(setup=lambda world, tables: None)
    session = Session(replace(rules, games=(replace(rules.games[0], components=module),)), {}, 1)
    session.world.spawn(module.Bag(value))
    return session


def reloaded(session):
    data = json.loads(json.dumps(codec.encode(session.snapshot())))
    return Session(session.rules, {}, codec.decode(Snapshot, data, "snapshot"))


def things_in(session):
    return session.world.components(1)[0].things


def is_same(one, other):
    """Equal, and of the same classes and shapes throughout. Numbers need only be equal."""
    if isinstance(one, int | float | np.number):
        return one == other
    if type(one) is not type(other):
        return isinstance(one, str) and one == other
    if isinstance(one, np.ndarray):
        return one.shape == other.shape and bool(np.all(one == other))
    if is_dataclass(one):
        return all(is_same(getattr(one, f.name), getattr(other, f.name)) for f in fields(one))
    if isinstance(one, dict):
        return is_same([*one.items()], [*other.items()])
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(is_same, one, other))
    return one == other


def _grids(dtype):
    shapes = st.tuples(st.integers(0, 2), st.integers(0, 3))
    return shapes.map(lambda shape: np.arange(math.prod(shape), dtype=dtype).reshape(shape))


_SIZES = st.integers(0, 9)
_LEAVES = [
    (int, st.integers() | _SIZES.map(np.int64) | st.just(Suit.CUPS)),
    (float, st.floats() | _SIZES | st.floats(0, 1).map(np.float64)),
    (bool, st.booleans()),
    (str, st.text(max_size=3) | st.just(Mood.CALM)),
    (Suit, st.just(Suit.CUPS)),
    (Mood, st.just(Mood.CALM)),
    (Lamp, st.builds(Lamp, _SIZES) | st.builds(Torch, _SIZES)),
    (Tool, st.builds(Tool, _SIZES)),
    (Rope, st.builds(Rope, _SIZES)),
    (Score, st.builds(Score, points=_SIZES, is_on=st.booleans())),
    (Ints, st.lists(_SIZES, max_size=3).map(lambda each: np.array(each, np.int64))),
    (Floats, st.lists(st.floats(0, 1) | _SIZES, max_size=3).map(np.array)),
    (IntGrid, _grids(np.int64)),
    (FloatGrid, _grids(np.float64)),
    (Any, st.none() | _SIZES | st.just((1, 2)) | st.builds(lambda: {1: [2]})),
]
_KEYS = [*_LEAVES[:6], (tuple[int, int], st.tuples(_SIZES, _SIZES))]


def _containers(inner):
    def dict_of(key, value):
        return dict[key[0], value[0]], st.dictionaries(key[1], value[1], max_size=3)

    def dataclass_of(part, frozen):
        kind = make_dataclass("Part", [("inner", part[0])], frozen=frozen)
        return kind, st.builds(kind, part[1])

    return st.one_of(
        inner.map(lambda each: (list[each[0]], st.lists(each[1], max_size=3))),
        inner.map(lambda e: (tuple[e[0], ...], st.lists(e[1], max_size=3).map(tuple))),
        inner.map(lambda each: (each[0] | None, each[1] | st.none())),
        st.builds(lambda a, b: (tuple[a[0], b[0]], st.tuples(a[1], b[1])), inner, inner),
        st.builds(lambda a, b: (a[0] | b[0], a[1] | b[1]), inner, inner),
        st.builds(dict_of, st.sampled_from(_KEYS), inner),
        st.builds(dataclass_of, inner, st.booleans()),
    )


@settings(max_examples=150)
@given(st.recursive(st.sampled_from(_LEAVES), _containers, max_leaves=4), st.data())
def test_a_component_of_any_type_comes_back_equal_or_is_refused_by_name(kind, data):
    value, refusal = data.draw(kind[1]), ""
    try:
        session = session_with(kind[0], value)
        session.snapshot()
    except (StateError, TypeError) as error:
        refusal = str(error)
    event("refused" if refusal else "saved")
    if refusal:
        assert refusal.startswith("Bag.things")
    else:
        loaded = reloaded(session)
        assert is_same(value, things_in(loaded))
        assert loaded.state_hash() == session.state_hash()


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (IntGrid, np.zeros((0, 3), np.int64)),
        (FloatGrid, np.zeros((3, 0))),
        (list[Lamp | Rope], [Rope(1), Lamp(2)]),
        (dict[int, list[float]], {2: [0, 0.5], 1: [np.float64(1)]}),
        (tuple[Suit, Mood | None], (Suit.CUPS, None)),
    ],
)
def test_these_come_back_as_they_were(hint, value):
    session = session_with(hint, value)
    loaded = reloaded(session)
    assert is_same(value, things_in(loaded))
    assert loaded.state_hash() == session.state_hash()


@pytest.mark.parametrize(
    ("hint", "value", "told"),
    [
        (list[Lamp], [Lamp(1), Torch(1)], r"things\.1 .* Torch would come back as a Lamp"),
        (list[Lamp | Tool], [Tool(1)], r"things\.0 .* Tool would come back as a Lamp.*Literal"),
        (dict[tuple[int, int], int], {}, "things is a dict whose keys cannot be saved"),
        (Any, {(1, 2): 3}, "things cannot be saved: keys must be"),
        (Any, object(), "things cannot be saved: it holds a object"),
        (list[set[int]], [], "things holds a set"),
        (list[Lamp], [Lamp(1)] * 2, r"things\.1 .* the very object that Bag\.things\.0 is"),
        (Floats, np.array([math.nan]), r"things\.0 is wrong"),
    ],
)
def test_these_are_refused_in_words_that_name_the_field(hint, value, told):
    with pytest.raises((StateError, TypeError), match=rf"^Bag\.{told}"):
        session_with(hint, value).snapshot()


def test_a_number_that_compiled_code_spoils_is_refused_when_it_is_saved():
    @system
    def spoil(moths: Records[Moth]) -> None:
        moths[0].hp = math.inf - moths[0].hp * math.inf

    session = session_of(spoil)
    session.world.spawn(Moth(hp=1.0))
    session.step()
    with pytest.raises(StateError, match=r"Moth\.hp\.0 is wrong: input should be a finite number"):
        session.snapshot()


def test_spoilt_ids_are_refused_when_they_are_saved():
    session = session_of()
    session.world.spawn_many(Moth, hp=[1.0, 2.0])
    session.world.pool(Moth)["id"][1] = 0
    with pytest.raises(StateError, match="the ids of Moth"):
        session.snapshot()


def test_attached_records_are_saved_with_whatever_entity_has_them():
    session = session_of()
    session.world.spawn(Moth(hp=1.0), Burn(per_tick=1.0), Label("all three"))
    session.world.spawn(Burn(per_tick=2.0))
    session.world.spawn(Moth(hp=3.0), Burn(per_tick=3.0))
    loaded = reloaded(session)
    for entity in (1, 2, 3):
        assert {*map(repr, loaded.world.components(entity))} == {
            *map(repr, session.world.components(entity))
        }
    snapshot = session.snapshot()
    with pytest.raises(StateError, match="a Burn belongs to no entity"):
        Session(session.rules, {}, replace(snapshot, entities=snapshot.entities[:2]))


@pytest.mark.parametrize(
    "change",
    [
        lambda world: setattr(world.get(1, Moth), "hp", 2.0),
        lambda world: setattr(world.get(1, Label), "text", "other"),
        lambda world: setattr(world.single(Score), "is_on", True),
        lambda world: world.add(1, Burn(per_tick=0.0)),
        lambda world: world.despawn(2),
        lambda world: setattr(world, "tick", 1),
        lambda world: setattr(world, "next_id", 9),
        lambda world: setattr(world, "commands", 1),
    ],
)
def test_all_that_changes_a_snapshot_changes_the_hash(change):
    session = session_of()
    session.world.spawn(Moth(hp=1.0), Label("one"))
    session.world.spawn()
    before = session.snapshot(), session.state_hash()
    change(session.world)
    assert session.snapshot() != before[0]
    assert session.state_hash() != before[1]
