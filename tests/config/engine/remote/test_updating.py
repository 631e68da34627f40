"""A player's side, against a real server."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from config.engine.mods import installed
from config.engine.mods.files import zip_of
from config.engine.remote import fetching, index, keys, updating
from config.engine.remote.index import Entry, Index
from config.engine.remote.store import Store
from ecs.storage.home import player_folder
from tests.config.engine.remote import serving
from tests.config.engine.remote.designer import (
    SHIPPED_PRIZE,
    UPDATE,
    WAGER,
    prize_in_force,
)
from tests.folders import contents
from tests.processes import PROJECT, environment


def failure(designer, home):
    """The one line of an update that fails, and leaves serial 1 in force, byte for byte."""
    before = contents(home)
    (line,) = designer.refusal("update").splitlines()
    assert (contents(home), prize_in_force()) == (before, 1)
    return line


def sign(designer, *zips, **fields):
    """An index that `publish` would refuse to write."""
    entries = [Entry.of("rich", "2", data) for data in zips]
    for entry, data in zip(entries, zips, strict=True):
        (designer.site / entry.file).write_bytes(data)
    body = Index(**{"game": WAGER.name, "serial": 9, "mods": entries} | fields)
    (designer.site / "index.json").write_bytes(index.signed(body, keys.read_key(designer.key)))


def test_an_update_is_fetched_once_and_a_withdrawn_mod_leaves(designer, server, following):
    assert prize_in_force() == 1
    first, second = designer.done("update"), designer.done("update")
    assert (first["changed"], second["changed"], second["serial"]) == (True, False, 2)
    assert server.asked == ["/index.json", f"/{first['mods'][0]['file']}", "/index.json"]
    assert prize_in_force() == 2
    designer.publish(mod_id="other", prize=SHIPPED_PRIZE)
    assert designer.done("update")["arrived"] == [f"other 1.{SHIPPED_PRIZE}"]
    designer.done("withdraw", "rich", *designer.signing)
    last = designer.done("update")
    assert (last["changed"], last["arrived"], prize_in_force()) == (True, [], SHIPPED_PRIZE)


@pytest.mark.parametrize(
    ("kind", "fault", "says"),
    [
        (".json", serving.not_found, "index.json answers 404 Not Found"),
        (".zip", serving.not_found, ".zip answers 404 Not Found"),
        (".json", serving.cut_short, "index.json was cut short"),
        (".zip", serving.cut_short, ".zip was cut short"),
        (".zip", serving.altered, "not the file that the designer signed"),
        (".json", serving.login_page, "not an index of mods"),
        (".json", serving.endless, "larger than the 65,536 bytes"),
        (".zip", serving.endless, ".zip is larger than"),
        (".json", serving.redirects_in_a_circle, "too many times"),
        (".json", serving.compresses, "compresses index.json"),
    ],
)
def test_a_faulty_server_changes_nothing(designer, server, following, home, kind, fault, says):
    server.faults[kind] = fault
    assert says in failure(designer, home)
    server.faults.clear()
    assert (designer.done("update")["changed"], prize_in_force()) == (True, 2)


@pytest.mark.parametrize(
    "fault", [serving.silent, serving.drips_headers, serving.drips_body, serving.stalls_halfway]
)
def test_the_deadline_is_for_the_whole_request(
    designer, server, following, home, fault, monkeypatch
):
    monkeypatch.setattr(fetching, "DEADLINE_SECONDS", 0.3)
    monkeypatch.setattr(fetching, "SLOWEST_BYTES_A_SECOND", 1 << 30)
    server.faults[".json"] = fault
    assert "did not send index.json within 0.3 seconds" in failure(designer, home)


def test_a_server_that_is_down_or_speaks_no_tls_is_named(designer, server, following, home):
    with socket.socket() as deaf:  # it holds the port, and does not listen
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        designer.done("subscribe", f"http://{host}", "--key", designer.public_key)
        assert f"{host} cannot be reached" in failure(designer, home)
    designer.done(
        "subscribe", server.address.replace("http", "https"), "--key", designer.public_key
    )
    assert "no secure connection" in failure(designer, home)


@pytest.mark.parametrize(
    ("name", "value"), [("all_proxy", "gopher://127.0.0.1"), ("SSL_CERT_FILE", "missing.pem")]
)
def test_unusable_network_settings_are_named(designer, following, home, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert "proxy or certificate settings" in failure(designer, home)


def test_a_site_that_has_moved_is_followed(designer, server, following):
    shutil.copytree(designer.site, designer.folder / "copy")
    (designer.folder / "copy").rename(designer.site / "moved")

    def moved(handler):
        server.faults.clear()
        handler.begin(301, Location=f"/moved{handler.path}")

    server.faults[".zip"] = moved
    designer.done("update")
    assert (server.asked[-1].startswith("/moved/"), prize_in_force()) == (True, 2)


def test_a_wrong_key_keeps_the_last_update_and_its_serial(designer, server, following, home):
    other = designer.done("keygen", designer.folder / "other.key")["public_key"]
    designer.done("subscribe", server.address, "--key", other)
    assert "not signed with the key that you subscribed with" in failure(designer, home)
    designer.done("subscribe", server.address, "--key", designer.public_key)
    sign(designer, serial=1)
    assert "serial 1 again, with other mods" in failure(designer, home)


def test_a_new_key_starts_its_own_serials(designer, server, following):
    designer.done("update")
    shutil.rmtree(designer.site)
    designer.key.unlink()
    new_key = designer.done("keygen", designer.key)["public_key"]
    designer.publish(prize=3)
    designer.done("subscribe", server.address, "--key", new_key)
    assert (designer.done("update")["serial"], prize_in_force()) == (1, 3)


def test_an_older_serial_is_refused(designer, following, home):
    old = (designer.site / "index.json").read_bytes()
    designer.publish(prize=1)
    designer.done("update")
    (designer.site / "index.json").write_bytes(old)
    assert "offers serial 2, and you already have 3" in failure(designer, home)


def test_an_edited_index_is_refused_but_one_with_other_line_ends_is_not(designer, following, home):
    sound = (path := designer.site / "index.json").read_bytes()
    path.write_bytes(sound.replace(b'"serial": 2', b'"serial": 3'))
    assert "not signed" in failure(designer, home)
    path.write_bytes(b"\xef\xbb\xbf" + sound.replace(b"\n", b"\r\n"))
    assert designer.done("update")["serial"] == 2


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"7", b"[" * 60_000, b"\xff", b'{"format":"tessera.index","signature":1}'],
    ids=lambda data: repr(data[:9]),
)
def test_any_other_file_is_no_index(designer, following, home, data):
    (designer.site / "index.json").write_bytes(data)
    assert "not an index of mods" in failure(designer, home)


def test_a_signed_update_must_still_fit_the_game(designer, server, following, home, monkeypatch):
    mod = designer.mod(prize=-5)
    sign(designer, zip_of({file.name: file.read_bytes() for file in mod.iterdir()}))
    assert f".zip{os.sep}table.toml:1:9: prize" in failure(designer, home)
    sign(designer, b"no zip")
    assert "not a zip" in failure(designer, home)
    sign(designer, game="chess")
    assert "another game, chess" in failure(designer, home)
    with monkeypatch.context() as later:
        later.setattr(index, "VERSION", index.VERSION + 1)
        sign(designer)
    assert "newer version" in failure(designer, home)
    huge = Entry.of("rich", "2", b"!").model_copy(update={"size": 1 << 40})
    sign(designer, mods=[huge])
    assert "over the limit of 64 MiB" in failure(designer, home)
    assert server.asked[-1] == "/index.json"
    sign(designer, mods=[huge.model_copy(update={"size": 1, "file": "../outside.zip"})])
    assert "not an index of mods" in failure(designer, home)


KILLED_AT_RENAME = """
import os, signal, sys, run
def die(event, details):
    if event == "os.rename" and str(details[1]).endswith("subscription.json"):
        os.kill(os.getpid(), signal.SIGTERM)
sys.addaudithook(die)
run.main()
"""


def test_a_kill_while_it_writes_is_mended_by_the_next_update(designer, following, home):
    command = [sys.executable, "-c", KILLED_AT_RENAME, *UPDATE[2:]]
    status = subprocess.run(command, cwd=PROJECT, env=environment()).returncode
    assert (abs(status), prize_in_force()) == (signal.SIGTERM, 1)
    assert list(home.rglob("*.tmp"))
    designer.done("update")
    assert (prize_in_force(), list(home.rglob("*.tmp"))) == (2, [])


def test_to_unsubscribe_during_a_download_is_not_undone(designer, following, monkeypatch):
    store, fetch = Store(player_folder(WAGER)), updating.fetch
    monkeypatch.setattr(updating, "fetch", lambda *asked: (store.unsubscribe(), fetch(*asked))[1])
    assert "changed the subscription meanwhile" in designer.refusal("update")
    assert (store.is_subscribed, prize_in_force()) == (False, SHIPPED_PRIZE)


def test_damage_in_the_players_folder_is_mended_or_named(designer, server, following):
    store = Store(player_folder(WAGER))
    designer.done("update")
    store.zips()[0].write_bytes(b"damaged")
    assert prize_in_force() == SHIPPED_PRIZE
    assert (designer.done("update")["changed"], prize_in_force()) == (True, 2)
    (store.folder / "subscription.json").write_text("{")
    assert prize_in_force() == SHIPPED_PRIZE
    assert "run tessera mod subscribe again" in designer.refusal("update")
    designer.done("subscribe", server.address, "--key", designer.public_key)
    assert (designer.done("update")["changed"], prize_in_force()) == (True, 2)


def test_only_the_last_two_updates_are_kept(designer, following, home):
    for prize in (3, 4, 5):
        designer.publish(prize=prize)
        designer.done("update")
    assert sorted(path.name[:8] for path in home.rglob("*.zip")) == ["rich-1-4", "rich-1-5"]


def test_an_event_starts_and_ends_with_no_server(designer, server, following, monkeypatch):
    def prize_on(day):
        monkeypatch.setattr(installed, "now", lambda: datetime(2027, 1, day, tzinfo=UTC))
        return prize_in_force()

    prize_on(1)
    dates = "starts = 2027-01-09T00:00:00Z\nends = 2027-01-11T00:00:00Z\n"
    designer.publish(mod_id="weekend", manifest=dates, prize=7)
    designer.done("update")
    server.asked.clear()
    assert ([prize_on(day) for day in (8, 9, 10, 11)], server.asked) == ([2, 7, 7, 2], [])


def test_a_sites_mod_is_used_before_a_copy_and_goes_only_by_unsubscribing(designer, following):
    assert "tessera mod unsubscribe" in designer.refusal("remove", "rich", status=2)
    designer.done("install", designer.mod(prize=9))
    assert prize_in_force() == 1
    assert [designer.done("unsubscribe")["changed"] for _ in range(2)] == [True, False]
    assert prize_in_force() == 9
    assert [path.name for path in Store(player_folder(WAGER)).folder.glob("[!.]*")] == []


def test_no_socket_is_opened_without_a_subscription(designer, server, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)  # to call it would be an error
    designer.publish()
    assert designer.done("update")["serial"] is None
    designer.done("subscribe", server.address, "--key", designer.public_key)
    designer.done("unsubscribe")
    assert (designer.done("update")["serial"], server.asked) == (None, [])


@pytest.mark.parametrize("tail", ["a/b", "a/b/", "a/b/index.json", "a/b// "])
def test_an_address_and_a_key_may_be_typed_in_several_ways(designer, server, tail):
    key = f" {designer.public_key[:32].upper()}\n{designer.public_key[32:]} "
    answer = designer.done("subscribe", server.address + tail, "--key", key)
    assert (answer["site"], answer["public_key"]) == (f"{server.address}a/b/", designer.public_key)


@pytest.mark.parametrize(
    "url",
    ["site", "localhost:8000", "file:///site", "http://", "http://a:b", "http://[", "http://u:p@a"],
)
def test_what_is_no_address_is_refused(designer, home, url):
    assert "address" in designer.refusal("subscribe", url, "--key", designer.public_key, status=2)
    assert contents(home) == {}


def test_a_private_key_is_not_taken_for_the_public_one_nor_repeated(designer, server):
    secret = designer.key.read_text().splitlines()[1]
    for key in (designer.key, secret):
        told = designer.refusal("subscribe", server.address, "--key", key, status=2)
        assert ("must be the designer's public key" in told, secret in told) == (True, False)
