"""Plays sounds, and only a few at once however many are asked for."""

import logging
import time
from functools import cache
from typing import Any

import pyglet

from config.engine.player.settings import SETTINGS
from render.engine.sound.synth import TONES, wav

_MOST_AT_ONCE = 6
_LEAST_GAP_SECONDS = 0.09
"""Between two of the same sound."""


class Speaker:
    def __init__(self) -> None:
        self._started: dict[str, float] = {}
        self._voices: list[tuple[float, Any]] = []
        """Each with the time at which it ends."""
        self._is_broken = False

    def play(self, name: str) -> None:
        now, tone = time.monotonic(), TONES[name]
        if (
            self._is_broken
            or not SETTINGS.volume
            or now < self._started.get(name, -1) + _LEAST_GAP_SECONDS
        ):
            return
        self._voices = [voice for voice in self._voices if voice[0] > now]
        if len(self._voices) < _MOST_AT_ONCE:
            self._started[name] = now
            try:
                self._voices.append(
                    (now + tone.seconds * len(tone.hertz), _source(name, SETTINGS.volume).play())
                )
            except Exception as error:  # drivers fail in many ways, and the game needs none
                logging.getLogger("tessera").warning(f"there will be no sound: {error!r}")
                self._is_broken = True


SPEAKER = Speaker()


@cache
def _source(name: str, volume: int) -> Any:
    tone = TONES[name]
    quieter = tone._replace(loudness=tone.loudness * volume / 100)
    return pyglet.media.load(f"{name}.wav", wav(quieter), streaming=False)
