"""A designer's side: the key, and the folder that is served."""

import os
import shutil
import stat
import sys
import zipfile
from datetime import UTC, datetime

import pytest

from config.engine.mods import installed
from config.engine.remote import keys, publishing
from tests.folders import contents

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")


def refused(designer, mod=None, *flags, status=1):
    mod, before = mod or designer.mod(), contents(designer.site)
    told = designer.refusal("publish", mod, *designer.signing, *flags, status=status)
    assert contents(designer.site) == before
    return told


@on_posix
def test_a_key_is_its_owners_alone_whatever_the_umask(designer):
    before = os.umask(0)
    try:
        designer.done("keygen", key := designer.folder / "new.key")
    finally:
        os.umask(before)
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    designer.key.chmod(0o644)
    assert "chmod 600" in refused(designer)


def test_no_key_is_left_on_a_disk_that_cannot_keep_it_private(designer, monkeypatch):
    monkeypatch.setattr(keys, "_is_open_to_others", lambda path: True)
    assert "another disk" in designer.refusal("keygen", key := designer.folder / "new.key")
    assert not key.exists()


@on_posix
def test_a_key_replaces_nothing_and_follows_no_link(designer):
    (link := designer.folder / "link").symlink_to(designer.folder / "elsewhere")
    before = contents(designer.folder)
    for path in (designer.key, link, designer.folder):
        assert "already exists" in designer.refusal("keygen", path)
    assert contents(designer.folder) == before


def test_no_key_is_made_in_a_site_or_a_mod(designer):
    designer.publish()
    for folder in (designer.site, designer.site / "inner", designer.mod()):
        folder.mkdir(exist_ok=True)
        assert "could be published" in designer.refusal("keygen", folder / "new.key")
        assert not (folder / "new.key").exists()


@on_posix
@pytest.mark.parametrize("put", [shutil.copy, os.link, os.symlink])
def test_a_site_that_holds_the_key_is_refused(designer, put):
    (designer.site / "old").mkdir(parents=True)
    put(designer.key, designer.site / "old" / "notes.txt")
    assert "notes.txt could be published" in refused(designer)


def test_the_keys_own_folder_is_no_site(designer):
    told = designer.refusal(
        "publish", designer.mod(), "--key", designer.key, "--to", designer.folder
    )
    assert "my.key could be published" in told


def test_a_key_in_a_mod_is_never_published(designer):
    shutil.copy(designer.key, (mod := designer.mod()) / "copy.key")
    zipped = shutil.make_archive(designer.folder / "whole", "zip", mod)
    for source in (mod, zipped):
        file = designer.done("publish", source, *designer.signing)["mods"][0]["file"]
        with zipfile.ZipFile(designer.site / file) as archive:
            assert archive.namelist() == ["mod.toml", "table.toml"]
    pasted = "".join(f"# {line}\n" for line in designer.key.read_text().splitlines())
    assert "mod.toml could be published" in refused(designer, designer.mod(manifest=pasted))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_that_an_editor_has_saved_again_still_signs(designer, encoding):
    designer.key.write_text(designer.key.read_text(), encoding, newline="\r\n")
    assert designer.publish()["public_key"] == designer.public_key


def test_what_is_no_key_is_named(designer):
    designer.key.write_text(designer.public_key)
    assert "is not a private key" in refused(designer)
    designer.key.unlink()
    assert "cannot read the key" in refused(designer)


def test_each_change_raises_the_serial_and_keeps_the_other_mods(designer):
    designer.publish(prize=1)
    designer.publish(mod_id="other")
    third = designer.publish(prize=2)
    listed = [(each["mod_id"], each["version"]) for each in third["mods"]]
    assert (third["serial"], listed) == (3, [("other", "1.1"), ("rich", "1.2")])
    assert "must be above 3" in refused(designer, None, "--serial", 3, status=2)
    assert designer.publish("--serial", 40)["serial"] == 40
    assert designer.done("withdraw", "other", *designer.signing)["serial"] == 41
    assert 'did you mean "rich"' in designer.refusal("withdraw", "rch", *designer.signing, status=2)


def test_an_index_that_is_not_this_keys_is_left_alone(designer):
    designer.publish()
    designer.key.unlink()
    designer.done("keygen", designer.key)
    assert "has another key" in refused(designer)
    (designer.site / "index.json").write_text('{"pages": []}')
    assert "is not an index of mods" in refused(designer)


def test_a_zip_that_has_changed_on_the_site_is_not_signed_again(designer):
    (designer.site / designer.publish(mod_id="other")["mods"][0]["file"]).write_bytes(b"!")
    assert "publish other again" in refused(designer)
    designer.publish(mod_id="other")
    assert designer.publish()["serial"] == 3


def test_a_mod_with_a_mistake_is_not_published(designer):
    assert f"rich{os.sep}table.toml:1:9" in refused(designer, designer.mod(prize=-1))
    assert not designer.site.exists()


def test_the_mods_must_fit_on_every_date_to_come(designer, monkeypatch):
    monkeypatch.setattr(installed, "now", lambda: datetime(2027, 1, 1, tzinfo=UTC))
    ends, needs = "ends = 2027-01-11T00:00:00Z\n", 'needs = ["weekend"]\n'
    designer.publish(mod_id="weekend", manifest=ends)
    told = refused(designer, designer.mod(manifest=needs))
    assert ("rich needs weekend" in told, "from 2027-01-11T00:00:00" in told) == (True, True)
    designer.publish(manifest=needs + ends)
    assert "rich needs weekend" in designer.refusal("withdraw", "weekend", *designer.signing)


@pytest.mark.parametrize(("limit", "value"), [("MOST_MODS", 1), ("LARGEST_SITE_BYTES", 400)])
def test_nothing_is_published_that_players_would_refuse(designer, monkeypatch, limit, value):
    designer.publish(mod_id="other")
    monkeypatch.setattr(publishing, limit, value)
    assert "withdraw one first" in refused(designer)
