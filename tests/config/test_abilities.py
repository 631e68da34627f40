"""What the check says of a battle's abilities, and how version 1's fields become rows."""

import shutil

import pytest

from config.engine.collector import Collector
from config.engine.overrides import apply_overrides
from config.engine.tools.authoring import migrate_folder
from config.schemas import Config
from tests.folders import diagnostics, edit
from tests.pinned import STORED

SHIPPED = Config.load()
SUMMON = 'do = [{ action = "summon", enemy = "drone" }]'
ENERGY = 'do = [{ action = "energy", amount = 1 }]'


def add(folder, holder, *lines):
    """Returns the lines of the holder's list, and of the ability's first field after its name."""
    table = folder / "ability.toml"
    text = table.read_text(encoding="utf-8") + '\n[[rows]]\nability_id = "new"\n'
    table.write_text(text + "\n".join(lines) + "\n", encoding="utf-8")
    name, field = {
        "enemy": ("defense_enemy", 'enemy_id = "drone"'),
        "tower": ("defense_muzzle", 'muzzle_id = "repeater"'),
        "land": ("theme", 'theme_id = "plains"'),
    }[holder]
    return edit(folder, name, field, f'abilities = ["new"]\n{field}'), text.count("\n") + 1


@pytest.mark.parametrize(
    ("holder", "lines", "says"),
    [
        ("enemy", ['when = { event = "death" }', SUMMON], "never end: drone > drone"),
        ("enemy", ['when = { event = "timer", seconds = 1 }', SUMMON], "never end"),
        ("enemy", ['when = { event = "leak" }', "only_if = [{ chance = 1 }]", SUMMON], "never end"),
        ("enemy", ['when = { event = "hit" }', ENERGY], "happens only to a tower"),
        ("tower", ['when = { event = "death" }', ENERGY], "happens only to an enemy"),
        ("land", ['when = { event = "used" }', ENERGY], "happens only to an item"),
        (
            "tower",
            ['when = { event = "pulse" }', 'do = [{ action = "jump", cells = 1 }]'],
            "jump acts on an enemy, and not on a tower",
        ),
        (
            "land",
            ['when = { event = "pulse" }', 'to = { who = "enemies", within_cells = 2 }', ENERGY],
            "stands nowhere",
        ),
    ],
)
def test_what_its_holder_could_never_play_is_refused_where_it_is_held(folder, holder, lines, says):
    line, _ = add(folder, holder, *lines)
    [found] = diagnostics(folder)
    assert (found.line, says in found.message) == (line, True), found.message


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (['when = { event = "hitt" }', ENERGY], 'did you mean "hit"'),
        (['to = { who = "target" }', 'when = { event = "built" }', ENERGY], "is nobody"),
        (["only_if = [{ helth_below = 1 }]", 'when = { event = "hit" }', ENERGY], "health_below"),
        ([ENERGY, 'when = { event = "always" }'], "cannot be done all the time"),
        (
            [
                'do = [{ action = "apply", status = "disabled", seconds = 1 }]',
                'when = { event = "death" }',
            ],
            "does nothing to an enemy",
        ),
        (['do = [{ action = "change_hit", bonus = 1 }]', 'when = { event = "hit" }'], "before_hit"),
        (
            ['do = [{ action = "energy", amount = "lots" }]', 'when = { event = "hit" }'],
            "first = { lots",
        ),
    ],
)
def test_a_row_that_could_never_act_is_refused_at_its_own_line(folder, lines, says):
    _, line = add(folder, "land", *lines)
    [found] = diagnostics(folder)
    assert (found.file, found.line, says in found.message) == ("ability.toml", line, True), found


@pytest.mark.parametrize(
    ("setting", "spelling"),
    [
        ("defense_enemy.cluster.splits.count=2", "ability.cluster_splits.do.0.count"),
        ("item.battery.energy=2", "ability.battery_energy.do.0.amount"),
        ("accessory.scope.range_percent=2", "ability.scope_range.do.0.percent"),
    ],
)
def test_setting_a_retired_field_gives_the_new_spelling(setting, spelling):
    _, taken, [warning] = apply_overrides(SHIPPED, [setting], Collector())
    assert (taken, spelling in warning.message) == ([], True)
    assert len(apply_overrides(SHIPPED, [f"{spelling}=2"], Collector())[1]) == 1


def test_a_folder_of_version_1_is_rewritten_with_its_comments_and_plays_the_same(tmp_path):
    folder = shutil.copytree(STORED / "v1-tables", tmp_path / "tables")
    edit(folder, "defense_enemy", "hp = 70", "hp = 70  # tough")
    before = Config.load(folder)
    migrate_folder(Config, folder)
    assert (Config.load(folder), migrate_folder(Config, folder)) == (before, None)
    assert "hp = 70  # tough" in (folder / "defense_enemy.toml").read_text(encoding="utf-8")
    assert '\n\n[[rows]]\nability_id = "cluster_splits"\n' in (folder / "ability.toml").read_text(
        "utf-8"
    )
    assert dict(before.ability) == {name: SHIPPED.ability[name] for name in before.ability}


def test_an_old_item_and_an_old_accessory_may_have_the_same_id(tmp_path):
    folder = shutil.copytree(STORED / "v1-tables", tmp_path / "tables")
    edit(folder, "item", 'item_id = "shockwave"', 'item_id = "whetstone"')
    config = Config.load(folder)
    [of_item], [of_accessory] = (t["whetstone"].abilities for t in (config.item, config.accessory))
    assert config.ability[of_item].do[0].share == 0.35
    assert config.ability[of_accessory].do[0].percent == 14


def test_an_old_file_in_a_new_folder_keeps_its_own_numbers(tmp_path):
    folder = shutil.copytree(STORED / "v1-tables", tmp_path / "tables")
    migrate_folder(Config, folder)
    shutil.copy(STORED / "v1-tables/defense_enemy.toml", folder)
    edit(
        folder,
        "defense_enemy",
        'splits = { enemy = "mite", count = 4',
        'splits = { enemy = "mite", count = 7',
    )
    assert Config.load(folder).ability["cluster_splits"].broods == [("mite", 7)]
