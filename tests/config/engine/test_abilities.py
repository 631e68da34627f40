"""The grammar of abilities, on a toy game: its checks, its runner and its wording."""

import json
import shutil

import jsonschema
import pytest

from config.api import ConfigError, describe, gaps_in_text
from config.engine.abilities.runner import DEEPEST_CHAIN, LONGEST_CHAIN
from config.engine.mods.applied import AppliedMod
from config.engine.player.phrasing import Filled, fill
from config.engine.player.settings import SETTINGS
from config.engine.reading.toml import read_toml
from config.engine.schema.json_schema import json_schema
from config.engine.schema.reference import reference
from ecs.api import Session, read_save, write_save
from headless import api
from tests.config.engine.garden import PRODUCT, Acted, Config, Plant
from tests.folders import edit
from tests.processes import tessera_json

GAME = "tests.config.engine.garden:PRODUCT"
DAWN, GREW, EACH_PLANT = {"event": "dawn"}, {"event": "grew"}, {"who": "plants"}


def grow(amount=1, **more):
    return {"action": "grow", "amount": amount, **more}


def tables(*held, stacks=1, **habits):
    """A kind of plant for each list of habits. A habit grows by 1 at dawn, unless it says."""
    usual = {"when": DAWN, "do": [grow()]}
    rows = [{"ability_id": name} | usual | row for name, row in habits.items()]
    kinds = [
        {"kind_id": name, "display_name": "Moss [{x}|y]", "habits": names, "stacks": stacks}
        for name, names in zip(("fern", "moss", "ivy"), held, strict=False)
    ]
    return Config.load().replacing({"habit": {"rows": rows}, "kind": {"rows": kinds}})


def after(days, config, seed=1):
    session = Session(PRODUCT.rules, config, seed)
    session.advance(days)
    return session


def heights(session):
    return [plant.height for _, plant in session.world.query(Plant)]


# The checks


@pytest.fixture
def garden(tmp_path):
    return shutil.copytree(Config.shipped(), tmp_path / "garden")


def only_mistake(folder):
    with pytest.raises(ConfigError) as raised:
        Config.load(folder)
    (mistake,) = raised.value.diagnostics
    return mistake


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("when", '{ event = "dwan" }', '"dwan" is not an event here; did you mean "dawn"'),
        ("when", '"dawn"', "an event must be a table"),
        ("when", "{ every = 2 }", "event is missing"),
        ("when", '{ event = "dawn", every = 0 }', "every must be a whole number from 1"),
        ("when", '{ event = "dawn", skies = ["hail"] }', 'must be "sun", "rain" or "snow"'),
        ("when", '{ event = "grew", skies = ["sun"] }', 'there is no field "skies"'),
        ("only_if", "[{ taler_than = 5 }]", 'is not a condition here; did you mean "taller_than"'),
        ("only_if", "[{ taller_than = 5, chance = 0.5 }]", "give each its own braces"),
        ("only_if", "[{ chance = 30 }]", "for 30% write 0.3"),
        ("only_if", "{ chance = 0.5 }", "put its entries in brackets"),
        ("only_if", '[{ taller_than = 5, of = "target" }]', 'of = "target" is none here'),
        ("only_if", '[{ chance = 0.5, of = "target" }]', 'of = "target" is none here'),
        ("to", '{ who = "target" }', "is nobody when a plant meets the event dawn"),
        ("to", '{ who = "self", most = 2 }', 'there is no field "most"'),
        ("to", '{ who = "plants", most = "few" }', "give it one with first = { few = ... }"),
        ("do", "[]", "do must have 1 to 8 entries"),
        ("do", '[{ action = "grow" }, { action = "grow", amount = "step" }]', "amount is missing"),
        ("do", '[{ action = "grow", amount = "stpe" }]', 'must be a number, not "stpe"'),
        (
            "do",
            '[{ action = "grow", amount = "step" }, { action = "sow", kind = "frn" }]',
            'kind.toml has no row "frn"',
        ),
        ("first", "{ step = 10 }", "step is the amount of grow, which is from -9 to 9"),
        ("first", "{ step = 1.5 }", "which is a whole number"),
        ("per_stack", "{ steps = 1 }", "sprout has no use for steps"),
    ],
)
def test_a_mistake_in_a_row_is_told_once_at_its_line(garden, field, value, told):
    line = edit(garden, "habit", f"{field} = ", f"{field} = {value} # ")
    mistake = only_mistake(garden)
    assert (mistake.file, mistake.line) == ("habit.toml", line)
    assert told in mistake.message


@pytest.mark.parametrize(
    ("habit", "told"),
    [
        ("seed", "the event grew happens only to a plant, and not to a gnome"),
        ("sprout", "sprout could never act for a gnome: taller_than is asked of a plant"),
    ],
)
def test_an_ability_that_its_holder_could_never_use_is_refused_at_the_holder(garden, habit, told):
    line = edit(garden, "gnome", "habits = []", f'habits = ["{habit}"]')
    mistake = only_mistake(garden)
    assert (mistake.file, mistake.line, told in mistake.message) == ("gnome.toml", line, True)


@pytest.mark.parametrize("condition", ["", "only_if = [{ chance = 1 }]"])
def test_a_loop_is_refused_at_the_list_that_holds_it(garden, condition):
    edit(garden, "habit", 'when = { event = "grew", every = 100 }', 'when = { event = "grew" }')
    loop = f'{condition}\ndo = [{{ action = "grow", amount = 1 }}] #'
    edit(garden, "habit", 'do = [{ action = "sow"', loop)
    mistake = only_mistake(garden)
    assert (mistake.file, mistake.line) == ("kind.toml", 6)
    assert "without end: seed > seed" in mistake.message


# The designer's tools


def test_set_reaches_into_words_and_is_checked():
    settings = [
        "habit.seed.when.every=3",
        "habit.sprout.do.0.share=0.5",
        "habit.sprout.first.step=2",
    ]
    config = api.load_tables(settings=settings, game=GAME)
    assert heights(after(3, config)) == [2 + (2 + 1) + (2 + 2), 0, 0]
    with pytest.raises(ConfigError, match="share must be a number from 0 to 1"):
        api.load_tables(settings=["habit.sprout.do.0.share=2"], game=GAME)


def test_show_gives_rows_as_they_are_written():
    shown = json.dumps(tessera_json("config", "show", "habit", "--game", GAME))
    for row in read_toml(Config.shipped() / "habit.toml")["rows"]:
        assert json.dumps(row["when"]) in shown
        assert json.dumps(row["do"]) in shown


@pytest.mark.parametrize(
    "fields",
    [
        {"when": {"event": "dusk"}},
        {"when": {"event": "dawn", "skies": ["hail"]}},
        {"to": {"who": "self", "most": 1}},
        {"only_if": [{"chance": 2}]},
        {"do": [{"action": "grow"}]},
    ],
)
def test_the_json_schema_knows_the_words(fields):
    data, schema = read_toml(Config.shipped() / "habit.toml"), json_schema(Config, "habit")
    jsonschema.validate(data, schema)
    data["rows"][0] |= fields
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, schema)


def test_the_reference_lists_each_word_with_its_fields():
    page = reference(Config)
    assert "| **`grow`** | | | Makes a plant taller. |\n| `amount` | a whole number from -9" in page
    assert "| **`chance`** |" in page


# The runner


def test_the_order_is_by_event_then_holder_then_row():
    echo = {"when": GREW, "only_if": [{"taller_than": 0}], "do": [grow(quietly=True)]}
    config = tables(["echo", "b", "a"], ["a"], a={}, b={}, echo=echo)
    acts = [(each.holder, each.ability) for each in after(1, config).world.events.of(Acted)]
    assert acts == [(1, "b"), (1, "a"), (2, "a"), (1, "echo"), (1, "echo")]


def test_every_counts_the_occasions_that_suit_and_is_saved(tmp_path):
    config = tables(["a"], ["a"], a={"when": DAWN | {"every": 3, "skies": ["rain"]}})
    assert [heights(after(days, config)) for days in (4, 6, 12)] == [[0, 0], [1, 1], [2, 2]]
    write_save(tmp_path / "save", after(4, config))
    loaded = read_save(tmp_path / "save", PRODUCT.rules)
    loaded.advance(2)
    assert loaded.state_hash() == after(6, config).state_hash()


@pytest.mark.parametrize(
    ("condition", "grown"),
    [
        ({"taller_than": 4}, [15, 2, 2]),
        ({"taller_than": 4, "unless": True}, [13, 0, 0]),
        ({"taller_than": 4, "of": "each"}, [15, 0, 0]),
        ({"taller_than": 4, "of": "each", "unless": True}, [13, 2, 2]),
    ],
)
def test_a_condition_is_asked_of_the_holder_or_of_each_one_found(condition, grown):
    habit = {"only_if": [condition], "to": EACH_PLANT, "do": [grow(2)]}
    session = after(0, tables(["a"], [], [], a=habit))
    session.world.get(1, Plant).height = 13
    session.step()
    assert heights(session) == grown


def test_a_number_grows_with_stacks_up_to_the_end_of_its_range():
    habit = {"do": [grow("n")], "first": {"n": 1}, "per_stack": {"n": 2}}
    assert [heights(after(1, tables(["a"], stacks=n, a=habit))) for n in (3, 50)] == [[5], [9]]


def test_an_optional_field_takes_a_named_number():
    habit = {"to": EACH_PLANT | {"most": "n"}, "first": {"n": 2}}
    assert heights(after(1, tables(["a"], [], [], a=habit))) == [1, 1, 0]


def test_an_action_on_nobody_in_particular_is_done_once():
    habit = {"to": EACH_PLANT, "do": [{"action": "sow", "kind": "moss"}]}
    assert len(heights(after(1, tables(["a"], [], [], a=habit)))) == 3 + 1


def test_chance_comes_from_the_games_own_stream():
    config = tables(["a"], a={"only_if": [{"chance": 0.25}]})
    one, again, other = (after(800, config, seed) for seed in (1, 1, 2))
    assert heights(one) == heights(again) != heights(other)
    assert 160 < heights(one)[0] < 240
    assert dict(one.world.rng.counters) == {"luck": 800}


@pytest.mark.parametrize(
    ("actions", "growths"), [(1, 1 + DEEPEST_CHAIN - 1), (8, 1 + 8 * (LONGEST_CHAIN - 1))]
)
def test_a_chain_ends_at_its_limits(actions, growths):
    again = {"when": GREW, "only_if": [{"taller_than": 0}], "do": [grow()] * actions}
    assert heights(after(1, tables(["a", "again"], a={}, again=again))) == [growths]


# The wording


@pytest.mark.parametrize(
    ("habit", "told"),
    [
        ({}, "At dawn: raises itself by 1 cm."),
        (
            {"when": DAWN | {"every": 22, "skies": ["sun", "rain", "snow"]}, "do": [grow(-2)]},
            "Every 22nd dawn in sun, rain or snow: cuts itself by 2 cm.",
        ),
        (
            {"when": GREW | {"every": 12}, "to": {"who": "target"}, "do": [grow(share=0.075)]},
            "When it grows, one time in 12: raises its helper by 1 cm and 7.5%.",
        ),
        (
            {"only_if": [{"chance": 0.3}, {"taller_than": 1}, {"taller_than": 2}]},
            "At dawn, 30% of the time, if it is over 1 cm, and it is over 2 cm: "
            "raises itself by 1 cm.",
        ),
        (
            {"only_if": [{"taller_than": 9, "of": "each", "unless": True}], "to": EACH_PLANT},
            "At dawn: raises each plant by 1 cm, unless that one is over 9 cm.",
        ),
        (
            {"to": EACH_PLANT | {"most": 2}, "do": [grow(), grow(2, quietly=True)]},
            "At dawn: raises the first 2 plants by 1 cm and raises them by 2 cm, unseen.",
        ),
        (
            {"do": [{"action": "sow", "kind": kind} for kind in ("fern", "moss", "fern")]},
            "At dawn: scatters spores, sows Moss [{x}|y] and scatters spores.",
        ),
    ],
)
def test_a_row_is_told_in_a_sentence(habit, told):
    config = tables([], [], a=habit)
    assert describe(config.habit["a"], config) == told


def test_chinese_has_its_own_order_and_the_numbers_are_those_of_the_stacks(monkeypatch):
    monkeypatch.setattr(SETTINGS, "language", "zh")
    config = Config.load()
    told = describe(config.habit["sprout"], config, stacks=3)
    assert told == "黎明，除非自身高于 50 厘米：使自身长高 5 厘米。"  # noqa: RUF001


def test_gaps_in_a_language_are_found():
    assert list(gaps_in_text(Config, "en")) == []
    assert list(gaps_in_text(Config, "zh")) == [
        "habit.when.dawn lacks habit.skies.snow",
        "habit.when.grew is missing",
        "habit.do.grow does not say {quietly}",
    ]


@pytest.mark.parametrize("text", ["[a", "a]", "a|b", "{a", "[[a]"])
def test_a_text_whose_brackets_do_not_pair_up_is_refused(text):
    with pytest.raises(ValueError, match=r"not closed|outside brackets"):
        fill(text, lambda blank: Filled(""))


@pytest.mark.parametrize(
    ("text", "told"), [("at first light", "At first light"), ("[at", "At dawn")]
)
def test_a_mod_may_reword_a_word_if_its_brackets_pair_up(text, told, monkeypatch):
    mod = AppliedMod("mine", "Mine", "1", {"en": {"habit.when.dawn": text}})
    monkeypatch.setattr("config.engine.player.words._mods", (mod,))
    config = tables([], a={})
    assert describe(config.habit["a"], config).startswith(f"{told}:")
