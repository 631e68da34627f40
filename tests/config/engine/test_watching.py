import os
import shutil
import time

from config.engine.reading.watching import Watcher
from tests.folders import change

PATIENCE, QUIET = 60, 1.2


def test_a_save_in_steps_is_noticed_once_it_is_whole(folder):
    path = folder / "hero.toml"
    text = path.read_text(encoding="utf-8")
    with Watcher(folder) as watcher:
        path.unlink()
        with path.open("w", encoding="utf-8") as file:
            for line in text.splitlines(keepends=True):
                print(line, end="", file=file, flush=True)
                time.sleep(0.02)
        assert watcher.saved(PATIENCE)
        assert not watcher.saved(QUIET)


def test_litter_and_reading_are_no_save(folder):
    with Watcher(folder) as watcher:
        (folder / ".hero.toml.swp").touch()
        (folder / "._hero.toml").touch()
        (folder / "hero.toml").read_bytes()
        assert not watcher.saved(QUIET)


def test_a_folder_that_is_replaced_whole_is_still_watched(folder):
    with Watcher(folder) as watcher:
        shutil.copytree(folder.rename(folder.with_name("old")), folder)
        assert watcher.saved(PATIENCE)
        change(folder, "hero", atk=7)
        assert watcher.saved(PATIENCE)


def test_an_edit_of_the_same_size_and_time_is_noticed(folder):
    path = folder / "hero.toml"
    before = path.stat()
    with Watcher(folder) as watcher:
        path.write_bytes(path.read_bytes().replace(b"atk = 6", b"atk = 7"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert watcher.saved(PATIENCE)


def test_a_linked_table_and_a_folder_that_comes_later_are_watched(folder, tmp_path):
    real = (folder / "hero.toml").rename(tmp_path / "hero.toml")
    (folder / "hero.toml").symlink_to(real)
    with Watcher(tmp_path / "later") as watcher:
        folder.rename(tmp_path / "later")
        assert watcher.saved(PATIENCE)
        change(tmp_path, "hero", atk=7)
        assert watcher.saved(PATIENCE)
