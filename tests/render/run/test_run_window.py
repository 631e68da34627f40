"""A whole run in the real window, once by mouse and once by keyboard."""

import pytest

from components.run.inventory import Part, Purse
from components.run.progress import Chronicle
from ecs.replay import REPLAY
from ecs.runs import open_save
from ecs.storage.files import read_document
from render.engine.drawing import theme
from systems.product import PRODUCT
from systems.run.inventory import on_bench
from tests.folders import written
from tests.processes import tessera_json
from tests.render.harness.player import FIRST_CARD, MAIN_BUTTON, SUMMARY_BUTTON, playing
from tests.systems.defense.arena import tables, wave
from tests.systems.run.trip import EVENTS, TIERS

NEW_RUN, WORKSHOP, START_WAVE, SPOT = (520, 558), (970, 688), (770, 680), (228, 300)
SPARES, SECOND_BENCH = [(180, 520), (600, 520), (1020, 520)], (560, 350)
OPTION, PICKS, PAY = (540, 230), [(280, 220), (480, 220)], (940, 542)
FIRST_WARE, LEAVE = (150, 428), (100, 688)


@pytest.fixture
def root(tmp_path):
    config = tables(
        nodes=["battle", "event", "shop", "boss"],
        mode={"gold": 50, "spares": ["plain"]},
        enemy={"hp": 10},
        battle={"gold": 100, "parts": 2},
        waves=[wave()],
        rules=TIERS,
        others={"event": {"rows": [EVENTS["exchange"]]}},
    )
    return written(tmp_path / "tables", config)


def test_clicks_lead_from_the_menu_through_workshop_battle_event_and_shop(display, root, tmp_path):
    save, replay = tmp_path / "save", tmp_path / "replay"
    flags = ["--data-root", root, "--speed", 4, "--save", save, "--record", replay]
    with playing(display, *flags) as player:
        player.wait_for_colour(*NEW_RUN, theme.ACCENT)
        player.click(*NEW_RUN)
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        player.press("Up", "Return")  # on a node that lies ahead, so it starts nothing
        player.click(*WORKSHOP)
        player.drag(SPARES[0], SECOND_BENCH)
        for place in (SPARES[1], SECOND_BENCH, SPARES[2], SECOND_BENCH, LEAVE, MAIN_BUTTON):
            player.click(*place)
        for place in ((1190, 135), SPOT, START_WAVE):
            player.click(*place)
        player.click_lowest(theme.ACCENT, 220)  # the first of three parts
        player.wait_for(
            "the choice to close", lambda: not player.sees(theme.ACCENT, 220, 0, 1, 720)
        )
        player.click_lowest(theme.ACCENT, 540)
        for place in (MAIN_BUTTON, OPTION, *PICKS, PAY):
            player.click(*place)
        player.wait_for_colour(*FIRST_CARD, theme.NIGHT)
        player.click_lowest(theme.ACCENT, 540)
        for place in (MAIN_BUTTON, FIRST_WARE, LEAVE):
            player.click(*place)
        player.press("Escape", "q")
        report = player.report(complaints="inexact_row")
    sent = [
        each.get("command", "").partition(".")[2]
        for each in read_document(replay, REPLAY)["journal"]
    ]
    assert " ".join(filter(None, sent)) == (
        "StartRun FitPart FitPart FitPart EnterNode PlaceTower CallWave TakePart LeaveNode "
        "EnterNode ChooseOption LeaveNode EnterNode Buy LeaveNode"
    )
    world = open_save(save, PRODUCT.rules).world
    assert (report["nodes_cleared"], list(on_bench(world, 1).values())) == (3, [4, 5, 6])
    assert world.single(Chronicle).notes == ["Flawless", "The Exchange", ""]
    assert (world.single(Purse).gold, len(world.query(Part))) == (50 + 130 - 10, 6 + 3 - 1 + 1)
    assert tessera_json("replay", replay, "--headless")["state_hash"] == report["state_hash"]


def test_keys_alone_reach_the_summary_and_the_menu_starts_another_run(display, root):
    with playing(display, "--data-root", root, "--speed", 16, "--seed", 2**62) as player:
        player.click(5, 5)
        player.wait_for_colour(*NEW_RUN, theme.ACCENT)
        player.press("Return")
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        player.press("Return", "n")
        player.wait_for("the spoils", lambda: player.sees(theme.GOLD, 400, 200, 480, 300))
        player.press("Return", "Return", "l", "Return", "1", "l", "Return", "n")
        player.wait_for_colour(*SUMMARY_BUTTON, theme.ACCENT)
        player.wait_for("a victory", lambda: player.sees(theme.ACCENT, 560, 20, 160, 40))
        player.press("Return")
        player.wait_for_colour(*NEW_RUN, theme.ACCENT)
        player.press("Down", "Return")
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        player.press("Escape", "q")
        report = player.report(complaints="inexact_row")
    assert (report["outcome"], report["nodes_cleared"]) == ("stopped", 0)
    assert report["seed"] != 2**62
