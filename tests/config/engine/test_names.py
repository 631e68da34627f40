"""Ids in any script."""

import pytest

from config.schemas import Config
from config.schemas.dice.faces import face_from
from headless import api
from tests.folders import categories, change, editing
from tests.processes import tessera_json

WORDS = {
    "Hindi": "क़िला",
    "Thai": "น้ำแข็ง",
    "Tamil": "கோட்டை",
    "Arabic with vowels": "قَلْعَة",
    "Persian": "می\u200cرود",
    "Sinhala": "ශ්\u200dරී",
    "Chinese": "城堡",
}


@pytest.mark.parametrize("word", WORDS.values(), ids=WORDS)
def test_an_id_in_any_script_is_found_as_it_is_typed(folder, word):
    change(folder, "aux_item", item_id=word)
    change(folder, "variation", counter_item_ids=[word])
    name, *_ = Config.load(folder).aux_item
    first = next(iter(Config.load().variation))
    settings = [
        f"aux_item.{word}.display_name=Found",
        f"variation.{first}.counter_item_ids=[{word}]",
    ]
    assert api.load_tables(folder, settings).aux_item[name].display_name == "Found"
    assert face_from(word) == name


@pytest.mark.parametrize("word", ["a b", "a.b", "\u0301a", "a\u200db", "a\u200bb", "🏰", "a" * 41])
def test_what_is_no_word_is_no_id(folder, word):
    change(folder, "aux_item", item_id=word)
    assert categories(folder) == ["out_of_range"]


def test_a_mode_is_found_though_its_letters_are_held_in_another_form(folder):
    with editing(folder, "modes") as data:
        next(row for row in data["rows"] if row["mode_id"] == "dice")["mode_id"] = WORDS["Thai"]
    played = tessera_json("--headless", "--data-root", folder, "--mode", WORDS["Thai"], "--seed", 1)
    play = api.start(WORDS["Thai"], 1, tables=api.load_tables(folder))
    assert play.finish()["state_hash"] == played["state_hash"]
