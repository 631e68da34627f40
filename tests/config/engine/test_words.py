import re

import pytest

from components.defense.towers import Targeting
from components.dice.trace import FallbackReason, FaultCode, FilterType
from components.sweep.log import Deed, Source
from config.engine.checking.checks import texts_in
from config.engine.player.describing import gaps_in_text
from config.engine.player.settings import SETTINGS
from config.engine.player.words import explain, local, texts_of, words
from config.schemas import Config
from config.schemas.dice.lucky import TriggerSource
from config.schemas.run.abilities import Element, Stacking, StatusFlag
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Attack, Slot
from config.schemas.sweep.enemy import Armor, Beat
from config.schemas.sweep.settlement import EffectPool
from ecs.api import Refusal, SessionError
from ecs.game import Outcome
from headless import api
from tests.processes import PROJECT

ENGLISH, CHINESE = (texts_of(Config.folder, language) for language in ("en", "zh"))
SECTIONS = {key.partition(".")[0] for key in ENGLISH}
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for folder in ("ecs", "render", "systems")
    for path in (PROJECT / folder).rglob("*.py")
)


def blanks(texts):
    return {
        key: set(re.findall(r"{(\w+)", text))
        for key, text in texts.items()
        if not key.startswith("rows.") and key != "window.title"  # a title need not be translated
    }


def test_chinese_has_every_text_with_the_same_blanks():
    assert blanks(CHINESE) == blanks(ENGLISH)


def test_chinese_has_every_name_and_description_of_the_shipped_tables():
    keys = {f"rows.{key}" for key in texts_in(Config.load())}
    assert len(keys) > 200
    assert keys == {key for key in CHINESE if key.startswith("rows.")}


def test_no_text_tells_things_apart_by_their_colour():
    """The colour-blind palette changes them. Only that setting, and a story, may name one."""
    tables = {f"rows.{key}": text for key, text in texts_in(Config.load()).items()}
    in_english = r"(?i)\b(red|green|blue|yellow|purple|orange|gr[ae]y|pink|white)\b"
    for texts, colours in ((ENGLISH | tables, in_english), (CHINESE, "[红绿蓝黄紫橙灰粉白][色区]")):
        told = (key for key in texts if re.search(r"^(?!rows)|^rows.quality|\.lesson$", key))
        naming = {key for key in told if re.search(colours, texts[key])}
        assert naming <= {"settings.colour_blind_about"}


def test_in_chinese_no_mode_has_the_name_of_the_bonus():
    modes = [text for key, text in CHINESE.items() if key.startswith("rows.modes.")]
    assert CHINESE["lucky.title"] not in modes


def test_a_tables_text_is_translated_by_its_place_unless_a_designer_has_changed_it(monkeypatch):
    monkeypatch.setattr(SETTINGS, "language", "zh")
    tables = api.load_tables(settings=["modes.sweep.display_name=Defense"])
    assert local(tables.modes["defense"].display_name) == "塔防"
    assert local(tables.modes["sweep"].display_name) == "Defense"


def test_a_missing_text_is_named_with_the_blanks_that_it_may_have():
    told = "text/en.toml lacks no.such, or it has a bad blank. Its blanks may be: {count}"
    assert explain(Refusal("no.such", {"count": 1})) == told
    with pytest.raises(SessionError, match=told):
        words("no.such", count=1)


def test_every_key_in_the_source_has_a_text():
    keys = re.findall(rf'"((?:{"|".join(SECTIONS)})\.\w+)"', SOURCE)
    assert len(keys) > 50
    assert [
        key for key in keys if key not in ENGLISH and not key.endswith((".json", ".lock"))
    ] == []
    assert set(re.findall(r'(?:words|Refusal)\(f?"(\w+)\.', SOURCE)) <= SECTIONS


def test_every_sort_of_tip_has_a_heading():
    sorts = set(re.findall(r'Topic\(\s*f?"(\w+)\.', SOURCE))
    assert {"enemy", "boss", "ground", "beat", "charm", "node"} <= sorts
    assert {f"tip.{sort}" for sort in sorts} <= ENGLISH.keys()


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
        ("battle_status", Stacking),
        ("battle_status.damage", Element),
        ("battle_status.flag", StatusFlag),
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
    assert {f"{section}.{choice.name.lower()}" for choice in choices} <= ENGLISH.keys()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_word_of_every_vocabulary_has_a_text_that_says_all_its_fields(language):
    assert list(gaps_in_text(Config, language)) == []
