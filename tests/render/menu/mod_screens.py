"""Run by a test: mods in our menu and in the plain one. A folder's name asks for screenshots."""

import shutil
import sys
from pathlib import Path
from threading import Event
from unittest.mock import patch

from config.engine.database import ConfigDB
from config.engine.mods.installed import InstalledMods
from config.engine.player.settings import SETTINGS
from config.engine.player.words import use_mods, use_text, words
from ecs.runs import new_run
from ecs.storage.home import Home
from headless.api import EnterNode
from headless.engine.driver import Driver, play_out
from headless.engine.finding import ROOT, find_product
from render.engine.launch import open_window
from systems.product import PRODUCT
from systems.run.making import assemble_set
from tests.mods import write_mod

window = open_window(PRODUCT, on_screen=False)

from render.engine.drawing.canvas import Canvas  # noqa: E402
from render.engine.drawing.rect import Rect  # noqa: E402
from render.engine.lobby import Lobby, Player  # noqa: E402
from render.engine.settings import change, load_settings, settings_trouble  # noqa: E402
from render.run.holdings import holding_card  # noqa: E402
from tests.render.harness.hands import press  # noqa: E402

FRENCH = {"language_name": "Français", "mods": {"title": "Modules", "turn_off": "Désactiver"}}
DICE = PRODUCT.tables.load().modes["dice"].model_dump(mode="json", exclude_none=True)
POOR = {
    "dice_game": {"rows": [{"game_id": "duo", "rolls": 3}]},
    "modes": {"rows": [DICE | {"mode_id": "last", "display_name": "Last Roll"}]},
    "text/zh": {
        "mod": {"display_name": "最后一掷", "description": "幸运骰只有三次机会。"},
        "rows": {"modes": {"last": {"display_name": "最后一掷"}}},
    },
}


def open_menu(product):
    """As the command line opens it."""
    database = ConfigDB(product.tables, installed=InstalledMods.of(product))
    database.load_tables()
    use_text(product.tables), use_mods(database.config.applied_mods), load_settings(product)
    driver = Driver(new_run(product.rules, database.config, 1), None)
    driver.session.recording = True
    player = Player(driver.adopt, Home(product), database)
    window.product = product
    window.showing = lobby = Lobby(product, window.ui, driver, player, list)
    lobby.to_menu()
    return lobby


def texts(name=""):
    """Those on screen, none of which may be cut short."""
    found, draw = [], Canvas.text
    window.ui.memos.clear()

    def noted(canvas, text, area, *rest, **named):
        assert not rest or canvas.width_of(text, rest[0]) <= area.width + 0.5, text
        found.append(text)
        return draw(canvas, text, area, *rest, **named)

    Canvas.text = noted
    window.compose()
    Canvas.text = draw
    if name and sys.argv[1:]:
        language = SETTINGS.language
        for SETTINGS.language in dict.fromkeys(["zh", language]):
            window.save_screenshot(Path(sys.argv[1], f"{name}-{SETTINGS.language}.png"))
    return "\n".join(found)


def mods_come_and_go_with_no_restart():
    lobby, folder = open_menu(PRODUCT), InstalledMods.of(PRODUCT).folder
    press(window, "M")
    assert "You have no mods" in texts("none")
    write_mod(folder, "poor", POOR, description="Lucky Dice gives you only three rolls.")
    write_mod(folder, "soon", starts="2999-01-01T12:00:00Z")
    write_mod(folder, "wrong", {"hero": {"atk": 0}})
    lobby.update(1)
    assert "The mod Wrong is left out: atk must be" in (page := texts("page"))
    assert "Starts 2999-01-0" in page
    press(window, "KEY_1")
    assert not lobby.tables().applied_mods
    press(window, "KEY_1", "ESCAPE", "PAGEDOWN")
    assert {"Last Roll", "Mods  ·  1"} <= set(texts("menu").split("\n"))
    lobby.start({"mode": "last"})
    lobby.update(0), lobby.stop_loading()
    assert not lobby.source.session.send(EnterNode())
    lobby.update(4), lobby.to_menu()
    shutil.rmtree(folder / "poor"), shutil.rmtree(folder / "wrong")
    lobby.update(1)
    assert {"Modded run under way", "Continue Last Roll"} <= set(texts("kept").split("\n"))
    press(window, "KEY_1")
    assert window.ui.notice == words("mods.run_gone")
    lobby.resume(lobby.runs[0])
    play_out(Driver(lobby.source.session, PRODUCT.bots["expert"]), Event())
    lobby.update(4), lobby.to_menu(), lobby.close()
    open_menu(PRODUCT)
    press(window, "H")
    assert "Modded" in texts("history").split("\n")
    assert Home(PRODUCT).profile.history[0].mods == ("Poor 1.0.0",)


def a_mod_adds_a_language_to_an_outside_game():
    starter = find_product(str(ROOT / "headless" / "new_game"))
    folder = InstalledMods.of(starter).folder
    write_mod(folder, "french", {"text/fr": FRENCH})
    open_menu(starter)
    texts("plain")
    press(window, "O")
    assert "Français" in texts("settings")
    change(window.ui, "language", "fr")
    lobby = open_menu(starter)
    press(window, "M")
    assert "Désactiver" in texts()
    press(window, "KEY_1")
    assert "Turn on" in texts()
    lobby = open_menu(starter)
    assert (settings_trouble(), words("mods.title")) == ("", "Mods")
    lobby.installed.turn("french", on=True)
    write_mod(folder, "german", {"text/de": {"language_name": "Deutsch"}})
    lobby.update(1)
    press(window, "O")
    assert {"Français", "→"} <= set(texts("languages").split("\n"))


def a_kit_with_too_much_to_show_says_so():
    config, card = PRODUCT.tables.load(), Rect(0, 0, 270, 338)
    tower = assemble_set(config, next(iter(config.defense_tower.values())))
    kits = config.to_data()["kit"]["rows"]
    for count, is_cut in ((1, False), (12, True)):
        kit = {"kit_id": "own", "display_name": "Own", "description": "Carries much."}
        kit |= {"picture": kits[0]["picture"], "tag_odds": dict.fromkeys([*config.tag][:count], 50)}
        config = config.replacing({"kit": {"rows": [*kits, kit]}})
        with patch.object(window.ui.canvas, "text", wraps=window.ui.canvas.text) as drawn:
            holding_card(window.ui, card, config, config.kit["own"], [tower] * count)
        shown = {call.args[0] for call in drawn.call_args_list}
        signs = words("holding.more") in shown, "+9" in shown, "Carries much." not in shown
        assert signs == (is_cut,) * 3


a_kit_with_too_much_to_show_says_so()
mods_come_and_go_with_no_restart()
a_mod_adds_a_language_to_an_outside_game()
