import pytest

from ecs.errors import StateError
from ecs.state import codec
from tests.orchard import Tree


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        (list[int], [None] * 1000),
        (tuple[Tree, ...], [{}] * 1000),
        (list[list[Tree]], [[0] * 30] * 30),
    ],
)
def test_checking_stops_at_the_first_bad_item(kind, data):
    with pytest.raises(StateError) as caught:
        codec.decode(kind, data, "data")
    assert caught.value.__context__.error_count() == 1
