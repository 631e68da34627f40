"""The page's walk from a designer's edit to a player's run, in the real window."""

import re
from contextlib import suppress

from ecs.errors import FileError
from ecs.runs import open_save
from headless.engine.commands.dispatch import run_command
from render.engine.drawing import theme
from systems.product import PRODUCT
from tests.processes import PROJECT
from tests.render.harness.player import MAIN_BUTTON, playing

BANNER_EDGE = (600, theme.MARGIN - 2, 30, 5)


def test_an_update_reaches_the_next_run_of_an_open_window(
    display, server, home, tmp_path, monkeypatch, capsys
):
    page = (PROJECT / "docs/remote-updates.md").read_text(encoding="utf-8")
    file, change = re.search(r"```toml\n# (\S+)\n(.*?)```", page, re.DOTALL).groups()
    new, keygen, publish, subscribe, _ = re.findall(r"^tessera (mod .*)", page, re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.key").unlink()  # of the fixtures' designer
    assert run_command(PRODUCT, new.split()) == 0
    (tmp_path / file).write_text(change)
    assert [run_command(PRODUCT, line.split()) for line in (keygen, publish)] == [0, 0]
    public_key = capsys.readouterr().out.split()[-1]
    subscribe = subscribe.replace("http://127.0.0.1:8000", server.address)
    assert run_command(PRODUCT, subscribe.replace("PUBLIC", public_key).split()) == 0

    def saved_run():
        with suppress(FileError):
            return open_save(home / "saves/auto-1.save", PRODUCT.rules)

    with playing(display) as player:
        player.wait_for("the good news", lambda: player.sees(theme.ACCENT, *BANNER_EDGE))
        player.click(5, 5)
        player.press("3")
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        player.click(*MAIN_BUTTON)
        player.wait_for("the run's save", saved_run)
    run = saved_run()
    assert (run.config.defense_enemy["drone"].hp, run.debug) == (60, False)
    assert PRODUCT.tables.load().defense_enemy["drone"].hp != 60
