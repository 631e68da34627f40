"""Mods of abilities: the example, changes to words, and mods from before there were any."""

import pytest

from config.api import ConfigError, local
from config.engine.mods.mod import read_mod
from config.engine.mods.stack import apply_mods
from config.engine.mods.writing import write_difference
from config.engine.player.settings import SETTINGS
from config.engine.player.words import texts_of, use_mods, use_text, words
from config.schemas import Config
from tests.processes import PROJECT

SHIPPED = Config.load()


def modded(path):
    stack = apply_mods(SHIPPED, [read_mod(Config, path)])
    assert stack.warnings == []
    return stack.config


def ability(config, name):
    return config.ability[name].model_dump(mode="json")


def test_the_example_adds_an_enemy_an_ability_and_a_map_in_both_languages(mod, monkeypatch):
    config = modded(PROJECT / "examples/mods/jammers")
    battle, jammer = config.defense_battle[1, 0], config.defense_enemy["jammer"]
    assert battle.waves[:-1] == SHIPPED.defense_battle[1, 0].waves
    assert battle.waves[-1].squads[0].enemy == "jammer"
    use_text(Config), use_mods(config.applied_mods)
    rows = jammer, config.ability[jammer.abilities[0]], config.defense_map[battle.maps[0]]
    assert [local(row.display_name) for row in rows] == ["Jammer", "Jam", "The Antenna"]
    assert "beware of jammers" in words("main.motto")
    assert "main.motto" in texts_of(Config.folder, "en")  # so the game really shows that text
    monkeypatch.setattr(SETTINGS, "language", "zh")
    assert [local(row.display_name) for row in rows] == ["干扰者", "干扰", "天线"]


@pytest.mark.parametrize(
    ("given", "merged"),
    [({"within_cells": 3}, {"who": "wounded", "within_cells": 3}), ({"who": "base"},) * 2],
)
def test_a_word_is_changed_in_part_unless_it_becomes_another(mod, tmp_path, given, merged):
    config = modded(mod("a", {"ability": {"rows": [{"ability_id": "mender_heals", "to": given}]}}))
    assert ability(config, "mender_heals")["to"] == merged
    write_difference(SHIPPED, config, tmp_path / "again")
    assert modded(tmp_path / "again") == config


def old_enemies(mod, **splits):
    rows = [{"enemy_id": name, "splits": each} for name, each in splits.items()]
    return mod("old", {"defense_enemy": {"rows": rows}}, schema_version=1)


def test_a_mod_of_version_1_gets_abilities_for_its_splits_beside_those_that_a_row_has(mod):
    darts = {"enemy": "dart", "count": 2}
    config = modded(old_enemies(mod, mender=darts, cluster=darts))
    assert config.defense_enemy["mender"].abilities == ("mender_heals", "mender_splits")
    assert config.defense_enemy["cluster"].abilities == ("cluster_splits",)
    for name in ("mender_splits", "cluster_splits"):
        assert ability(config, name)["do"] == [{"action": "summon"} | darts]


def test_a_mistake_in_what_a_migration_made_points_at_the_mods_version(mod):
    with pytest.raises(ConfigError, match=r'mod.toml:4.* older fields: .* no row "dort"'):
        modded(old_enemies(mod, mender={"enemy": "dort", "count": 2}))
