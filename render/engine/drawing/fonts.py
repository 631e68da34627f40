"""The fonts: arcade's own for Latin letters, and one of the system's for Chinese."""

import os
import subprocess
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from arcade.resources import resolve
from PIL import ImageFont

_LATIN = ":system:fonts/ttf/Liberation/Liberation_Sans_{}.ttf"
_FIRST_WIDE = "\u2e80"
_USUAL_PLACES = (
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    "/System/Library/Fonts/STHeiti Medium.ttc",
    os.path.expandvars("%WINDIR%/Fonts/msyh.ttc"),
)


@cache
def chinese_font(bold: bool = False) -> tuple[str, int] | None:
    """The font's file and its index there. A bitmap font has too few sizes, and is not used."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        pattern = (
            f"sans:lang=zh-cn:charset=5854:outline=true:weight={'bold' if bold else 'regular'}"
        )
        command = ["fc-match", "--format", "%{file}\n%{index}\n%{lang}\n%{outline}", pattern]
        found = subprocess.check_output(command, text=True, timeout=20)
        file, index, languages, has_outlines = found.split("\n")
        if "zh-cn" in languages and has_outlines == "True":
            return file, int(index)
    return next(((path, 0) for path in _USUAL_PLACES if Path(path).exists()), None)


def font_for(character: str, pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    return _font(pixels, bold, character >= _FIRST_WIDE)


@lru_cache(maxsize=32)
def _font(pixels: int, bold: bool, wide: bool) -> ImageFont.FreeTypeFont:
    latin = str(resolve(_LATIN.format("Bold" if bold else "Regular"))), 0
    file, index = (wide and chinese_font(bold)) or latin
    return ImageFont.truetype(file, pixels, index, layout_engine=ImageFont.Layout.BASIC)
