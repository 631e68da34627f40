"""The instruments. Each is a sum of sine waves and noise, under an envelope."""

from hashlib import shake_128
from typing import NamedTuple

import numpy as np

from render.engine.sound.levels import RATE, Samples

_HIGHEST_HERTZ = 0.45 * RATE
"""An overtone above this is left out, since it would fold back as a false note."""
_VIBRATO_HERTZ, _VIBRATO_ONSET_SECONDS = 5.2, 0.4
_DROP_SECONDS = 0.03


class Instrument(NamedTuple):
    overtones: dict[float, float]
    """By multiple of the note's frequency, the level of a sine wave."""
    attack: float = 0.004
    """The seconds that a note takes to swell."""
    release: float = 0.1
    """The seconds for which it rings on after its written end."""
    decay: float = 0
    """How fast it dies away while it is held. At 1, it loses about two thirds in a second."""
    damping: float = 0
    """How much faster each higher multiple dies away, as on a plucked string."""
    vibrato: float = 0
    """The share by which a held note's frequency wavers."""
    chorus: float = 0
    """The share by which a second, softer copy of the note is out of tune."""
    drop: float = 0
    """The share by which a note starts sharp, as a drum does."""
    noise: float = 0
    """The level of hiss."""
    pan: float = 0
    """From -1 at the left to 1 at the right."""
    reverb: float = 0.3
    """How much of it echoes in the hall."""


def _harmonics(*levels: float) -> dict[float, float]:
    return dict(enumerate(levels, start=1))


PAD = Instrument(
    _harmonics(0.13, 0.08, 0.045, 0.028, 0.016, 0.01, 0.006),
    attack=0.4,
    release=0.5,
    chorus=0.004,
    reverb=0.7,
)
BASS = Instrument(
    _harmonics(0.7, 0.4, 0.18, 0.08, 0.03), attack=0.01, decay=0.9, damping=1.2, reverb=0.04
)
HARP = Instrument(
    _harmonics(0.5, 0.24, 0.13, 0.09, 0.06, 0.04, 0.03, 0.02),
    release=0.5,
    decay=3,
    damping=1.3,
    pan=-0.4,
)
BELL = Instrument(
    {1: 0.65, 2: 0.2, 3: 0.07, 4.02: 0.09, 6.1: 0.025},
    release=0.9,
    decay=1.7,
    damping=0.9,
    pan=0.2,
    reverb=0.55,
)
MARIMBA = Instrument({1: 0.95, 4: 0.25, 9.9: 0.05}, release=0.35, decay=5.5, damping=5, pan=0.3)
FLUTE = Instrument(
    _harmonics(0.4, 0.1, 0.05, 0.012),
    attack=0.05,
    release=0.14,
    decay=0.35,
    vibrato=0.005,
    noise=0.006,
    pan=0.1,
    reverb=0.5,
)
REED = Instrument(
    _harmonics(0.3, 0.09, 0.16, 0.05, 0.08, 0.02, 0.03),
    attack=0.025,
    release=0.07,
    decay=0.5,
    chorus=0.005,
    pan=-0.15,
)
HORN = Instrument(
    _harmonics(0.34, 0.26, 0.17, 0.1, 0.065, 0.04, 0.025, 0.015, 0.008),
    attack=0.06,
    release=0.16,
    decay=0.3,
    damping=0.15,
    vibrato=0.003,
    pan=-0.2,
    reverb=0.45,
)
KICK = Instrument({1: 1.0, 2: 0.35, 3.1: 0.14}, attack=0.002, decay=14, drop=1.6, reverb=0.03)
TOM = Instrument(
    {1: 0.85, 1.6: 0.3, 2.3: 0.14}, release=0.25, decay=9, damping=9, drop=0.45, noise=0.035
)
SNARE = Instrument({1: 0.4, 1.7: 0.2}, attack=0.002, decay=21, drop=0.3, noise=0.42, pan=-0.1)
SHAKER = Instrument({}, attack=0.008, release=0.04, decay=45, noise=0.34, pan=0.45, reverb=0.15)


def sound_note(instrument: Instrument, pitch: int, seconds: float) -> Samples:
    """One note, with its release. It starts and ends at 0, so that it cannot click."""
    time = np.arange(max(round((seconds + instrument.release) * RATE), 2)) / RATE
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    cycles, age = hertz * _bent(instrument, time), time.astype(np.float32)
    wave = np.zeros_like(age)
    for multiple, level in instrument.overtones.items():
        if hertz * multiple < _HIGHEST_HERTZ:
            overtone = _sine(cycles * multiple)
            if instrument.chorus:
                overtone += 0.5 * _sine(cycles * multiple * (1 + instrument.chorus))
            wave += level * overtone * np.exp(-instrument.damping * (multiple - 1) * age)
    if instrument.noise:
        wave += instrument.noise * np.diff(white_noise(len(age) + 1))  # which leaves its highs
    wave *= np.exp(-instrument.decay * age)
    wave *= _ease(age, instrument.attack) * _ease(age[::-1], instrument.release)
    return wave


def white_noise(count: int) -> Samples:
    """From -1 to 1, and the same each time."""
    return np.frombuffer(shake_128().digest(count), np.int8).astype(np.float32) / np.float32(128)


def _bent(instrument: Instrument, time: np.ndarray) -> np.ndarray:
    """Time as the note's phase feels it: hurried by the drop, and rocked by the vibrato."""
    if instrument.drop:
        time = time + instrument.drop * _DROP_SECONDS * (1 - np.exp(-time / _DROP_SECONDS))
    if instrument.vibrato:
        depth = instrument.vibrato * np.minimum(time / _VIBRATO_ONSET_SECONDS, 1)
        time = time + depth * _sine(_VIBRATO_HERTZ * time) / (2 * np.pi * _VIBRATO_HERTZ)
    return time


def _sine(cycles: np.ndarray) -> Samples:
    """Whole cycles are dropped first, since single precision would blur a long note."""
    wave: Samples = np.sin(2 * np.pi * (cycles - np.floor(cycles)).astype(np.float32))
    return wave


def _ease(age: Samples, seconds: float) -> Samples:
    """Rises smoothly from 0 to 1 over so many seconds, and never within under 2 ms."""
    share = np.minimum(age / max(seconds, 0.002), 1)
    eased: Samples = share * share * (3 - 2 * share)
    return eased
