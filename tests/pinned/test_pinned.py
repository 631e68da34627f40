import hashlib
import json

import pytest

from tests import pinned as runner
from tests.pinned import NAMES, PIN, STORED, in_one_advance, pinned, play, v1_tables
from tests.processes import python

# A new stored file adds a line to it. A line that is there never changes.
CHECKSUMS = STORED / "SHA256SUMS"


def sights(game, names=NAMES):
    return [seen[game] for name in names for *_, seen in pinned(name)["sights"] if game in seen]


def ids(table, field):
    return {row[field] for row in v1_tables()[table]["rows"]}


@pytest.mark.parametrize("name", NAMES)
def test_a_pinned_run_shows_what_it_showed(name):
    stepped, advanced = play(name), play(name, in_one_advance)
    assert stepped.world.tick == pinned(name)["report"]["ticks"]
    assert advanced.state_hash() == stepped.state_hash()


def test_pinned_runs_end_on_the_same_hashes_with_the_jit_off():
    names = ("save-venom", "save-defense-boss", "save-expedition-wave")
    code = f"from tests.pinned import play; print(*(play(name).state_hash() for name in {names}))"
    assert python(code, NUMBA_DISABLE_JIT=1).split() == [play(name).state_hash() for name in names]


def test_no_stored_file_has_changed():
    lines = CHECKSUMS.read_text(encoding="utf-8").splitlines()
    files = [path for path in STORED.rglob("*") if path.is_file() and path != CHECKSUMS]
    assert {name: digest for digest, name in map(str.split, lines)} == {
        path.relative_to(STORED).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
    }


def test_a_small_change_of_the_rules_is_noticed(monkeypatch):
    tables = v1_tables()
    tables["defense_enemy"]["rows"][0]["speed"] += 0.001
    monkeypatch.setattr(runner, "v1_tables", lambda: tables)
    with pytest.raises(AssertionError, match=r"enemies\[0\]\.place.* in 0\.1\.0, and is"):
        play("defense")


def test_every_mode_is_pinned_as_a_run_a_save_and_a_replay():
    replays = json.loads((PIN / "replays" / "reports.json").read_text(encoding="utf-8"))
    runs = [pinned(name) for name in NAMES]
    for reports in (
        [run["report"] for run in runs if "save" in run],
        [run["report"] for run in runs if "seed" in run and run["report"]["outcome"] != "stopped"],
        replays.values(),
    ):
        assert {each["mode"] for each in reports} == ids("modes", "mode_id")


def test_every_tag_part_accessory_and_enemy_of_defense_is_in_a_battle():
    battles = sights("defense")
    towers = [tower for battle in battles for tower in battle["towers"] if tower["damage"]]
    assert {tag for tower in towers for tag in tower["tags"]} == ids("tag", "tag_id")
    assert {each for t in towers for each in t["accessories"]} == ids("accessory", "accessory_id")
    for place, slot in enumerate(("muzzle", "bearing", "base")):
        assert {tower["parts"][place] for tower in towers} == ids(f"defense_{slot}", f"{slot}_id")
    assert len({source for tower in towers for source in tower["damage"]}) == 10
    kinds = {enemy["kind"] for battle in battles for enemy in battle["enemies"]}
    assert kinds == ids("defense_enemy", "enemy_id")


def test_every_item_is_used():
    used = set()
    for run in map(pinned, NAMES):
        held = {sent: seen["run"]["items"] for _, sent, seen in run["sights"]}
        for sent, (_, command, fields) in enumerate(run["commands"]):
            if command == "defense.UseBattleItem":
                used.add(held[sent][fields["place"]])
            elif command in ("sweep.UseItem", "sweep.UseAid"):
                used.add(fields["item"])
    tables = v1_tables()
    logged = {name for fight in sights("sweep") for *_, name in fight["log"]}
    effects = {row["effect_id"]: row["display_name"] for row in tables["status_effect"]["rows"]}
    carried = {item for fight in sights("sweep") for item in fight["items"]}
    at_once = {
        row["reward_id"]
        for row in tables["reward"]["rows"]
        if effects.get(row.get("effect_id"), row["display_name"]) in logged
    }
    wanted = ids("item", "item_id") | ids("aux_item", "item_id") | ids("reward", "reward_id")
    assert used | (at_once - carried) == wanted


def test_every_enemy_and_status_of_sweep_and_every_lucky_result_is_met():
    fights, throws = sights("sweep"), [each["throw"] for each in sights("dice") if "throw" in each]
    assert {fight["enemy"] for fight in fights} == ids("enemy", "enemy_id")
    statuses = {effect for fight in fights for _, effect, _ in fight["statuses"]}
    assert statuses == ids("status_effect", "effect_id")
    assert {throw["lucky"] for throw in throws} - {None} == ids("lucky_result", "result_key")


def test_the_saves_hold_all_that_can_be_under_way_in_a_wave():
    saves = [pinned(name)["sights"][0][2] for name in NAMES if name.startswith("save-")]
    battles = [seen["defense"] for seen in saves if seen.get("defense", {}).get("shots")]
    enemies = [enemy for battle in battles for enemy in battle["enemies"]]
    for state in ("frost", "venom", "shields", "burning"):
        assert any(enemy[state] for enemy in enemies)
    assert any(enemy["pace_kept"] == 0 for enemy in enemies)
    assert any(enemy["kind"] == "monolith" and enemy["phase"] == 1 for enemy in enemies)
