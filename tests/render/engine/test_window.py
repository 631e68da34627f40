import json

import pytest
from PIL import Image

from components.defense.towers import Targeting, Tower
from ecs.runs import open_save
from render.engine.drawing import theme
from render.parts.lands.palette import palette_of, scenery_of
from systems.product import PRODUCT
from tests.folders import written
from tests.processes import module, python, tessera, tessera_json
from tests.render.harness.player import FIRST_CARD, SUMMARY_BUTTON, as_pixel, playing
from tests.systems.defense.arena import tables, wave

# Places on a 1280 by 720 screen, with the arena's straight road across its middle.
START_WAVE, SPOT_4_0 = (770, 680), (228, 300)
ENERGY = (600, 24, 100, 24)


@pytest.fixture
def arena(tmp_path):
    config = tables(waves=[wave(), wave()], enemy={"hp": 10})
    return ["--mode", "plain", "--data-root", written(tmp_path / "tables", config)]


@pytest.mark.parametrize("size", [(1280, 720), (1600, 1050)])
def test_real_clicks_place_a_tower_and_see_a_kill(display, arena, size, tmp_path):
    save, replay = tmp_path / "save", tmp_path / "replay"
    with playing(display, *arena, "--save", save, "--record", replay) as player:
        if size != (1280, 720):
            player.resize(*size)
        player.enter_first_battle()
        player.click(*FIRST_CARD)
        player.click(*SPOT_4_0)
        player.wait_for_colour(*START_WAVE, theme.ACCENT)
        energy = player.look(*ENERGY)
        player.click(*START_WAVE)
        player.wait_for("the bounty", lambda: player.look(*ENERGY) != energy)
        player.press("Escape", "Escape", "q")
        report = player.report()
    [tower] = open_save(save, PRODUCT.rules).world.pool(Tower)
    assert (tower.x, tower.y, tower.kills) == (4.5, 0.5, 1)
    again = tessera_json("replay", replay, "--headless")
    assert (again["verified"], again["state_hash"]) == (True, report["state_hash"])


def test_keys_alone_build_while_paused_and_win(display, arena, tmp_path):
    with playing(display, *arena, "--save", tmp_path / "save") as player:
        player.enter_first_battle()
        player.press("space", "1", "Right", "Return", "Right", "Return", "Return", "s")
        player.press("Left", "Return", "u", "t", "l", "a", "n", "f", "f", "f")
        player.wait_for_colour(*SUMMARY_BUTTON, theme.ACCENT)
        player.press("Return")
        assert player.report()["outcome"] == "won"
    [tower] = open_save(tmp_path / "save", PRODUCT.rules).world.pool(Tower)
    assert (tower.x, tower.weapon, tower.targeting, tower.locked) == (0.5, 1, Targeting.LAST, 1)


@pytest.mark.parametrize(("speed", "ticks"), [(1, 45), (16, 900)])
def test_the_renderer_and_its_speed_change_no_hash(display, speed, ticks):
    flags = ["--seed", 7, "--bot", "expert", "--ticks", ticks]
    shown = tessera_json(*flags, "--speed", speed, DISPLAY=display)
    assert shown == tessera_json(*flags, "--headless")


def test_a_loaded_battle_plays_the_ticks_that_a_script_waits_for(display, tmp_path):
    tessera_json("--headless", "--bot", "casual", "--ticks", 30, "--save", tmp_path / "save")
    assert tessera_json("--load", tmp_path / "save", "--ticks", 2, DISPLAY=display)["ticks"] == 32


def test_a_replay_can_be_watched(display, tmp_path):
    tessera_json("--headless", "--ticks", 600, "--record", tmp_path / "replay")
    assert tessera_json("replay", tmp_path / "replay", "--speed", 16, DISPLAY=display)["verified"]


@pytest.mark.parametrize("on_screen", [True, False])
def test_a_screenshot_shows_the_battle(display, on_screen, tmp_path):
    """It has the colours of the road, the energy, and an enemy that is still on its way."""
    config = tables(enemy={"hue": 300, "hp": 10_000, "speed": 1})
    flags = ["--mode", "plain", "--data-root", written(tmp_path / "tables", config)]
    flags += ["--bot", "expert", "--speed", 16, "--ticks", 200, "--screenshot", tmp_path / "a.png"]
    tessera_json(*flags, DISPLAY=display if on_screen else None)
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (1280, 720)
        colours = {colour for _, colour in image.getcolors(1 << 20)}
    for colour in (palette_of(scenery_of(None)).road, theme.ENERGY, theme.of_hue(300)):
        assert as_pixel(colour) in colours


def test_the_colour_blind_palette_replaces_the_accent_and_the_red(display, home):
    (home / "settings.toml").write_text("colour_blind = true")
    flags = ["--bot", "expert", "--speed", 16, "--ticks", 20, "--screenshot", home / "a.png"]
    tessera_json(*flags)
    with Image.open(home / "a.png") as image:
        colours = {colour for _, colour in image.getcolors(1 << 20)}
    for old in (theme.ACCENT, theme.DANGER):
        assert as_pixel(old) not in colours
        assert as_pixel(theme.COLOUR_BLIND[old]) in colours


def test_random_input_causes_no_error_and_drawing_changes_nothing(display):
    runs, *commands = module("tests.render.run.monkey", DISPLAY=display).split()
    assert int(runs) > 1
    assert len(commands) == 16, "the ten of the run and the six of a battle that this mode has"


def test_a_machine_without_modern_gl_is_told_the_way_out(display):
    done = tessera(DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "--headless" in done.stderr


def test_bench_draw_compares_with_a_sprite_list(display):
    code = """
import json
from tests.headless.engine.bench.running import bench
print(json.dumps(bench("draw", "--scene", "small")[1]))
"""
    [result] = json.loads(python(code, DISPLAY=display))["results"]
    assert [*result["sampled"]["parts"]] == ["Python's share", "frame"]
    assert result["name"] == "draw/small"
    assert min(result["speedup"], result["baseline_us"], result["us"]) > 0


def test_keeping_the_backdrop_changes_no_picture_after_a_choice_or_a_resize(display):
    printed = module("tests.render.engine.backdrops", DISPLAY=display, LIBGL_ALWAYS_SOFTWARE=1)
    differences, shapes = zip(*map(str.split, printed.splitlines()), strict=True)
    assert max(map(int, differences)) <= 2
    assert int(shapes[0]) != int(shapes[1]) == int(shapes[2])
