import re
import tomllib

import pytest

from components.defense.towers import Targeting
from components.dice.trace import FallbackReason, FaultCode, FilterType
from components.sweep.log import Deed, Source
from config.schemas import Config
from config.schemas.dice.lucky import TriggerSource
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Attack, Element, Slot
from config.schemas.run.tags import EffectKind
from config.schemas.sweep.enemy import Armor, Beat
from config.schemas.sweep.settlement import EffectPool
from ecs.game import Outcome
from tests.doctoring import places
from tests.processes import PROJECT

TEXT = tomllib.loads((PROJECT / "config/text/en.toml").read_text(encoding="utf-8"))
CHINESE = tomllib.loads((PROJECT / "config/text/zh.toml").read_text(encoding="utf-8"))
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for folder in ("render", "systems")
    for path in (PROJECT / folder).rglob("*.py")
)


def blanks(texts):
    return {
        (section, key): set(re.findall(r"{(\w+)", text))
        for section in texts.keys() - {"names"}
        for key, text in texts[section].items()
    }


def test_chinese_has_every_text_with_the_same_blanks():
    assert blanks(CHINESE) == blanks(TEXT)


def test_chinese_has_every_name_and_description_of_the_shipped_tables():
    shown = {
        value
        for path, value in places(Config.load().to_data())
        if path[-1] in ("display_name", "description") and value
    }
    assert len(shown) > 200
    assert shown - CHINESE["names"].keys() == set()


def test_every_key_in_the_source_has_a_text():
    keys = re.findall(rf'"({"|".join(TEXT)})\.(\w+)"', SOURCE)
    assert len(keys) > 50
    assert [key for key in keys if key[1] not in (*TEXT[key[0]], "json", "lock")] == []
    assert set(re.findall(r'(?:words|Refusal)\(f?"(\w+)\.', SOURCE)) <= TEXT.keys()


@pytest.mark.parametrize(
    ("section", "choices"),
    [
        ("attack", Attack),
        ("attack_tip", Attack),
        ("element", Element),
        ("armour", Armor),
        ("beat_tip", Beat),
        ("pool", EffectPool),
        ("source", Source),
        ("step", Deed),
        ("effect", EffectKind),
        ("filter", FilterType),
        ("lucky", TriggerSource),
        ("trace", FallbackReason),
        ("trace", FaultCode),
        ("trace", TriggerSource),
        ("harbour", Outcome),
        ("enter", NodeKind),
        ("node", NodeKind),
        ("node_tip", NodeKind),
        ("one", Slot),
        ("part", Attack),
        ("several", Slot),
        ("slot", Slot),
        ("slot_tip", Slot),
        ("slots", Slot),
        ("outcome", Outcome),
        ("targeting", Targeting),
        ("targeting_tip", Targeting),
    ],
)
def test_every_choice_has_a_text(section, choices):
    assert {choice.name.lower() for choice in choices} <= TEXT[section].keys()
