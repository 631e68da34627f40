"""Short sounds, synthesised from a few numbers each: `play(COINS)`, or a `Tone` of your own."""

import io
import logging
import time
import wave
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyglet
from numpy.typing import NDArray

from config.engine.player.settings import SETTINGS
from render.engine.sound.levels import EFFECTS_PEAK, FULL_SCALE, RATE

_ATTACK_SECONDS, _DECAY = 0.004, 5
_MOST_AT_ONCE = 6
_LEAST_GAP_SECONDS = 0.09
"""The least time between two playings of the same sound."""
_LATE_SECONDS = 0.05
"""How long a device may take to start a sound."""


class Tone(NamedTuple):
    """A sound, as a few notes of one waveform."""

    hertz: tuple[float, ...]
    """Its notes, one after the other."""
    seconds: float
    """The length of each note."""
    loudness: float
    glide: float = 1
    """What a note's pitch is multiplied by as it fades."""
    grit: float = 0
    """The share of it that is a harsh, clanging overtone."""


CLICK = Tone((900,), 0.035, 0.2)
REFUSAL = Tone((220, 185), 0.07, 0.3, grit=0.15)
SHOT = Tone((760,), 0.06, 0.1, glide=0.5)
KILL = Tone((430,), 0.11, 0.2, glide=0.45, grit=0.35)
HURT = Tone((120,), 0.3, 0.55, glide=0.6, grit=0.5)
BUILD = Tone((392, 587), 0.07, 0.35)
COINS = Tone((1319, 1760), 0.07, 0.25)
ALERT = Tone((294, 294, 392), 0.12, 0.35)
RUMBLE = Tone((70,), 0.6, 0.55, glide=0.7, grit=0.8)
POP = Tone((520,), 0.06, 0.3, glide=1.4)
CHIME = Tone((659, 784, 988, 1319), 0.08, 0.35)
WON = Tone((523, 659, 784, 1047), 0.13, 0.4)
LOST = Tone((392, 330, 262, 196), 0.17, 0.4)


def samples(tone: Tone) -> NDArray[np.float64]:
    """From -1 to 1. Each note starts and ends at 0, so that none clicks."""
    age = np.linspace(0, 1, round(tone.seconds * RATE))
    swell = np.minimum(age * tone.seconds / _ATTACK_SECONDS, 1) * np.exp(-_DECAY * age) * (1 - age)
    phases = (2 * np.pi * np.cumsum(hertz * tone.glide**age) / RATE for hertz in tone.hertz)
    notes = (
        (1 - tone.grit) * np.sin(p) + tone.grit * np.sin(p * 2.76 + 9 * np.sin(p * 5.4))
        for p in phases
    )
    return np.concatenate([note * swell * tone.loudness for note in notes])


@cache
def _peaks(tone: Tone) -> NDArray[np.float64]:
    """For each sample, the greatest from there to the end."""
    return np.maximum.accumulate(np.abs(samples(tone))[::-1])[::-1]


@lru_cache(maxsize=256)
def _source(tone: Tone, volume: int) -> "pyglet.media.Source":
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((samples(tone) * volume / 100 * FULL_SCALE).astype("<i2").tobytes())
    file.seek(0)
    return pyglet.media.load("tone.wav", file, streaming=False)


class _Sounding(NamedTuple):
    tone: Tone
    volume: int
    started: float

    def peak_from(self, now: float) -> float:
        """The most that it can still add to what the device plays. It is 0 once it has ended."""
        peaks, played = _peaks(self.tone), int(max(now - self.started - _LATE_SECONDS, 0) * RATE)
        return float(peaks[played]) * self.volume / 100 if played < len(peaks) else 0.0


class _Speaker:
    def __init__(self) -> None:
        self._started: dict[Tone, float] = {}
        self._sounding: list[_Sounding] = []
        self._is_broken = False

    def play(self, tone: Tone) -> None:
        """Only a few sound at once, and one that would make their sum clip is played softer."""
        now = time.monotonic()
        is_too_soon = now < self._started.get(tone, -1) + _LEAST_GAP_SECONDS
        if self._is_broken or is_too_soon or not SETTINGS.volume:
            return
        self._sounding = [each for each in self._sounding if each.peak_from(now)]
        if len(self._sounding) >= _MOST_AT_ONCE:
            return
        try:
            room = EFFECTS_PEAK - sum(each.peak_from(now) for each in self._sounding)
            peak = _Sounding(tone, 100, now).peak_from(now)
            if peak and (volume := min(SETTINGS.volume, int(100 * room / peak))) > 0:
                _source(tone, volume).play()
                self._started[tone] = now
                self._sounding.append(_Sounding(tone, volume, time.monotonic()))
        except Exception as error:  # drivers fail in many ways, and the game needs none
            logging.getLogger("tessera").warning(f"there will be no sound: {error!r}")
            self._is_broken = True


play = _Speaker().play
