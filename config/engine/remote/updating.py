"""From a site to the player's folder. Nothing is replaced until everything has been checked."""

import os
from typing import NamedTuple

from config.engine.diagnostics import ConfigError, Severity
from config.engine.mods.mod import Mod, read_mod, read_zipped_mod
from config.engine.phrases import byte_size
from config.engine.remote.calendar import check_every_date
from config.engine.remote.failure import UpdateError
from config.engine.remote.fetching import fetch
from config.engine.remote.index import (
    INDEX_FILE,
    LARGEST_INDEX_BYTES,
    LARGEST_SITE_BYTES,
    Entry,
    Index,
    verified,
)
from config.engine.remote.store import Store, Subscription
from ecs.errors import FileError
from ecs.product import Product


class Updated(NamedTuple):
    in_force: Index
    changed: bool
    """Whether the next run will differ."""
    arrived: list[Entry]
    """The mods that are new, or in another version."""


def update(game: Product, store: Store) -> Updated | None:
    """Fetch and install any update. None if there is no subscription. Raises only UpdateError."""
    try:
        subscription = store.read()
        return _update(game, store, subscription) if subscription else None
    except FileError as error:
        raise UpdateError("files", reason=error) from None


def _update(game: Product, store: Store, subscription: Subscription) -> Updated:
    site, key = subscription.site, subscription.public_key
    index = verified(fetch(site, INDEX_FILE, LARGEST_INDEX_BYTES), key)
    _judge(game, index, subscription)
    lacking = [each for each in index.mods if not each.found_in(store.folder)]
    wanted = Subscription(site=site, public_key=key, index=index, signed_by=key)
    if lacking or wanted != subscription:
        zips = {each.file: _download(site, each) for each in lacking}
        _check(game, store, index, zips)
        store.put_in_force(subscription, wanted, zips)
    arrived = [each for each in index.mods if each in lacking or each not in subscription.mods]
    return Updated(index, bool(arrived) or index.mods != subscription.mods, arrived)


def _judge(game: Product, index: Index, subscription: Subscription) -> None:
    """Refuse an index for another game, a huge one, or an old one, which anyone could serve
    again."""
    if index.game != game.name:
        raise UpdateError("other_game", game=index.game)
    if (held := subscription.index) and subscription.signed_by == subscription.public_key:
        if index.serial < held.serial:
            raise UpdateError("older", offered=index.serial, held=held.serial)
        if index.serial == held.serial and index != held:
            raise UpdateError("reused", offered=index.serial)
    if index.size > LARGEST_SITE_BYTES:
        raise UpdateError("too_much", limit=byte_size(LARGEST_SITE_BYTES))


def _download(site: str, entry: Entry) -> bytes:
    data = fetch(site, entry.file, entry.size)
    if not entry.describes(data):
        raise UpdateError("altered", file=entry.file)
    return data


def _check(game: Product, store: Store, index: Index, zips: dict[str, bytes]) -> None:
    """Check the mods again here, since the player's game may be another version than the
    designer's."""

    def mod_in(file: str) -> Mod:
        if file in zips:
            return read_zipped_mod(game.tables, zips[file], file)
        return read_mod(game.tables, store.folder / file)

    try:
        check_every_date(game.tables, [mod_in(each.file) for each in index.mods])
    except ConfigError as error:
        first = next(each for each in error.diagnostics if each.severity is Severity.ERROR)
        place = first.place.removeprefix(f"{store.folder}{os.sep}")
        raise UpdateError("bad_mod", reason=f"{place}: {first.fault}") from None
    except Exception as error:  # a game's own rule may trip over what a mod gives it
        raise UpdateError("bad_mod", reason=repr(error)) from None
