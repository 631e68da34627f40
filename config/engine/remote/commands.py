"""The commands of `tessera mod` that publish updates and fetch them."""

import json as jsonlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from config.engine.phrases import printable, shown
from config.engine.tools.flags import BAD_DATA, Count, Game, UsageError
from config.engine.tools.printing import command, game_flag, print_result
from ecs.product import Product

if TYPE_CHECKING:
    from config.engine.remote.index import Index
    from config.engine.remote.publishing import Site
    from config.engine.remote.store import Store

LONGEST_ADDRESS = 2000


def keygen(file: Path, /, *, game: Game, json: bool = False) -> int:
    """Write a new private key, with which you sign what you publish, and print its public key.

    Args:
        file: Where it goes. Keep it outside your mods and your site. It replaces no file.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.remote.keys import create_key, public_key_of
    from config.engine.remote.publishing import refuse_published_place

    refuse_published_place(file)
    public_key = public_key_of(create_key(file))
    return print_result(
        json,
        {"public_key": public_key},
        f"Wrote the private key to {command(file)}. Keep it secret, and keep a copy.",
        "Give your players the public key:",
        f"  {public_key}",
    )


def publish(
    mod: Path, /, *, key: Path, to: Path, serial: Count = None, game: Game, json: bool = False
) -> int:
    """Add a mod to a folder that a web server serves, in place of any earlier version, and sign it.

    Args:
        mod: Its folder or zip.
        key: The file that keygen wrote.
        to: The site's folder. It is made if it is not there.
        serial: This update's number; one more than the last if left out.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.remote.index import LAST_SERIAL
    from config.engine.remote.publishing import Site

    if serial and serial > LAST_SERIAL:
        raise UsageError(f"--serial is over the limit of {LAST_SERIAL:,}")
    site = Site(game, to, key)
    return _report_site(json, game, site, site.publish(mod, serial))


def withdraw(mod_id: str, /, *, key: Path, to: Path, game: Game, json: bool = False) -> int:
    """Take a mod off a site, and so out of its subscribers' games.

    Args:
        mod_id: As in its mod.toml.
        key: The file that keygen wrote.
        to: The site's folder.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.remote.publishing import Site

    site = Site(game, to, key)
    return _report_site(json, game, site, site.withdraw(mod_id))


def subscribe(url: str, /, *, key: str, game: Game, json: bool = False) -> int:
    """Follow a designer's site. The game then checks it for updates while its window is open.

    Args:
        url: The site's address. It takes the place of any other.
        key: The designer's public key.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.remote.keys import public_key_typed

    site, public_key = _site_typed(url), public_key_typed(key)
    before = _store(game).subscribe(site, public_key)
    replaced = f", in place of {before.site}" if before and before.site != site else ""
    return print_result(
        json,
        {"site": site, "public_key": public_key},
        f"Subscribed to {site}{replaced}. The game checks it whenever you play. To check now:",
        f"  {command('tessera', 'mod', 'update', *game_flag(game))}",
    )


def update(*, game: Game, json: bool = False) -> int:
    """Fetch the latest mods of the site that you follow. They apply from your next run.

    Args:
        json: Print the result, or the error, as JSON.
    """
    from config.engine.remote import updating
    from config.engine.remote.failure import UpdateError

    try:
        updated = updating.update(game, _store(game))
    except UpdateError as error:
        print(f"tessera: {printable(str(error))}", file=sys.stderr)
        if json:
            told = {"error": str(error), "cause": error.cause, "details": error.details}
            print(jsonlib.dumps({"ok": False, **told}))
        return BAD_DATA
    if not updated:
        nothing: dict[str, Any] = {"changed": False, "arrived": [], "serial": None, "mods": []}
        return print_result(json, nothing, "You follow no site. See tessera mod subscribe --help.")
    index, changed, arrived = updated
    line = f"Your next run gets {_told(index)}." if changed else f"Up to date at {_told(index)}."
    return print_result(
        json, {"changed": changed, "arrived": list(map(str, arrived)), **_contents(index)}, line
    )


def unsubscribe(*, game: Game, json: bool = False) -> int:
    """Stop following a site, and remove the mods that came from it.

    Args:
        json: Print the result, or the error, as JSON.
    """
    store = _store(game)
    if not store.is_subscribed:
        return print_result(json, {"changed": False}, "You follow no site; nothing was changed.")
    store.unsubscribe()
    return print_result(
        json, {"changed": True}, "Unsubscribed. The site's mods leave your next run."
    )


COMMANDS: tuple[Callable[..., int], ...] = (
    keygen,
    publish,
    withdraw,
    subscribe,
    update,
    unsubscribe,
)


def _store(game: Product) -> "Store":
    from config.engine.remote.store import Store
    from ecs.storage.home import player_folder

    return Store(player_folder(game))


def _site_typed(url: str) -> str:
    """The address of the site's folder, whether or not it was given with its index's name."""
    from config.engine.remote.index import INDEX_FILE

    if len(url := url.strip()) > LONGEST_ADDRESS:
        raise UsageError(f"the address is over the limit of {LONGEST_ADDRESS:,} characters")
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not url.isprintable() or " " in parts.netloc:
        raise UsageError(f"{shown(url)} is not a web address; give one such as https://HOST/FOLDER")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise UsageError("give the address of the site's folder, with no password, ? or # in it")
    folder = parts.path.removesuffix(f"/{INDEX_FILE}").rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{folder}/"


def _report_site(json: bool, game: Product, site: "Site", index: "Index") -> int:
    of_game = ["--game", game.name] if game.named else []  # by name: players lack the folder
    following = ("tessera", "mod", "subscribe", "URL", "--key", site.public_key, *of_game)
    return print_result(
        json,
        {"public_key": site.public_key, **_contents(index)},
        f"{command(site.folder)} is now at {_told(index)}. Serve it, and have players run:",
        f"  {command(*following)}",
    )


def _told(index: "Index") -> str:
    return f"serial {index.serial} ({', '.join(map(str, index.mods)) or 'no mods'})"


def _contents(index: "Index") -> dict[str, Any]:
    return index.model_dump(include={"serial", "mods"})
