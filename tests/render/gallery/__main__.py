"""Draws every screen in each language, and prints any text that is cut short or untranslated.

With a folder, it also saves them there, at two sizes. With `--manual`, only the manual's pictures.
"""

import re
import sys
from pathlib import Path

from config.engine.player.settings import SETTINGS
from render.engine.drawing.canvas import Canvas
from tests.render.gallery import window
from tests.render.gallery.boards import dice_tables, fights
from tests.render.gallery.menus import front_pages, menus, overlays
from tests.render.gallery.runs import (
    builds,
    endings,
    expedition,
    foes,
    games,
    tips,
    tower_builds,
    visits,
)

IN_THE_MANUAL = ("battle", "workshop", "sweep", "dice", "expedition")
ENGLISH = re.compile(r"(?<![-\w])(?!English|Tessera)[A-Za-z][a-z]{3}", re.ASCII)
SCREENS = games, foes, builds, tower_builds, visits, endings, tips, expedition, menus
SCREENS += fights, dice_tables, front_pages, overlays


def faults(name=""):
    """The text that is cut short or untranslated in the screen that is showing.

    A screen whose name begins with "files" quotes paths, mods or errors, which are in English.
    """
    found, draw = set(), Canvas.text
    window.ui.memos.clear()

    def checked(canvas, text, area, style=None, *rest, **named):
        rest = (style, *rest) if style else rest
        if text and style and canvas.width_of(text, style) > area.width + 0.5:
            found.add(f"cut short: {text}")
        if SETTINGS.language != "en" and ENGLISH.search(text) and not name.startswith("files"):
            found.add(f"untranslated: {text}")
        return draw(canvas, text, area, *rest, **named)

    Canvas.text = checked
    window.compose()
    Canvas.text = draw
    return sorted(found)


def main(folder=None, only_the_manual=None):
    if only_the_manual:
        for name in (each for each in games() if each in IN_THE_MANUAL):
            window.save_screenshot(Path(folder) / f"{name}.png")
        return
    for size in [(1280, 720), (1920, 1080)][: 2 if folder else 1]:
        window.set_size(*size)
        window.flip()
        window.dispatch_events()
        for name in (name for screens in SCREENS for name in screens()):
            for SETTINGS.language in ("zh", "en"):
                for fault in faults(name):
                    print(f"{name}: {fault}")
                if folder:
                    window.save_screenshot(
                        Path(folder) / f"{size[1]}-{SETTINGS.language}-{name}.png"
                    )
            window.on_draw()


if __name__ == "__main__":
    main(*sys.argv[1:])
