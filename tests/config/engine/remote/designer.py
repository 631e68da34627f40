"""Runs `tessera mod` in this process, for an outside game whose tables are two numbers."""

import json

from config.engine.mods.installed import InstalledMods
from tests.commands import status_of
from tests.headless.engine.lab.wager import PRODUCT as WAGER
from tests.processes import TESSERA

SHIPPED_PRIZE = WAGER.tables.load().table.prize
UPDATE = [*TESSERA, f"--game={WAGER.tables.folder}", "mod", "update", "--json"]


def prize_in_force():
    """What the player's next run gets."""
    return InstalledMods.of(WAGER).apply(WAGER.tables.load()).config.table.prize


class Designer:
    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        self.site, self.key = folder / "site", folder / "my.key"
        self.signing = ["--key", self.key, "--to", self.site]
        self.public_key = self.done("keygen", self.key)["public_key"]

    def mod(self, mod_id="rich", manifest="", prize=1):
        (folder := self.folder / "mods" / mod_id).mkdir(parents=True, exist_ok=True)
        head = f'mod_id = "{mod_id}"\ndisplay_name = "A mod"\nversion = "1.{abs(prize)}"\n'
        (folder / "mod.toml").write_text(head + manifest)
        (folder / "table.toml").write_text(f"prize = {prize}\n")
        return folder

    def publish(self, *flags, **mod):
        return self.done("publish", self.mod(**mod), *self.signing, *flags)

    def done(self, *words):
        status, printed = self._run(*words, "--json")
        assert status == 0, printed.err
        return json.loads(printed.out)

    def refusal(self, *words, status=1):
        found, printed = self._run(*words)
        assert (found, printed.out) == (status, "")
        return printed.err

    def _run(self, *words):
        return status_of("mod", *words, game=WAGER), self._capsys.readouterr()
