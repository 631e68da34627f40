"""Where each value stands in a text, checked against what the parser reads there."""

import pytest
import tomli

from config.engine.reading.positions import Positions
from config.schemas import Config
from tests.doctoring import places

AWKWARD = r'''
"a = [" = 'x # y' # [not] = "this"
b . "c\x2e" . '' = 1979-05-27 07:32
text = """
[[rows]] "" \
  """"
deep = [[1, -2.5e3], [], [{ a.b = "]", c = { # }
    d = [true , 07:32,], "\e" = 'é英',
} }]]
[[ rows ]]
[[rows.waves]]
n = 1
[[rows]]
[rows.heat]
n = 2
[[rows.waves]]
[[rows.waves]]
n = 0x10'''
SHIPPED = (Config.shipped() / "event.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", [AWKWARD, SHIPPED], ids=["awkward", "shipped"])
def test_each_value_is_found_where_it_is_written(text):
    positions = Positions(text)
    for path, value in places(tomli.loads(text)):
        if isinstance(value, dict | list):
            continue
        entry, key = positions.entry(path), positions.key(path)
        assert tomli.loads(f"a = {text[entry.value_start : entry.end]}") == {"a": value}
        assert text.split("\n")[key.line - 1][key.column - 1 :].startswith(
            text[key.start : key.end]
        )
