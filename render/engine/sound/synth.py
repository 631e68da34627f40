"""Every sound, as a few notes of one waveform."""

import io
import wave
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 22_050

_ATTACK_SECONDS, _DECAY = 0.004, 5


class Tone(NamedTuple):
    hertz: tuple[float, ...]
    """Its notes, one after the other."""
    seconds: float
    """Of each."""
    loudness: float
    glide: float = 1
    """What a note's pitch is multiplied by as it fades."""
    grit: float = 0
    """The share of it that is a harsh, clanging overtone."""


TONES = {
    "click": Tone((900,), 0.035, 0.2),
    "refusal": Tone((220, 185), 0.07, 0.3, grit=0.15),
    "shot": Tone((760,), 0.06, 0.1, glide=0.5),
    "kill": Tone((430,), 0.11, 0.2, glide=0.45, grit=0.35),
    "hurt": Tone((120,), 0.3, 0.55, glide=0.6, grit=0.5),
    "build": Tone((392, 587), 0.07, 0.35),
    "coins": Tone((1319, 1760), 0.07, 0.25),
    "wave": Tone((294, 294, 392), 0.12, 0.35),
    "rumble": Tone((70,), 0.6, 0.55, glide=0.7, grit=0.8),
    "dig": Tone((520,), 0.06, 0.3, glide=1.4),
    "dice": Tone((310, 420, 350, 460), 0.05, 0.25, grit=0.7),
    "lucky": Tone((659, 784, 988, 1319), 0.08, 0.35),
    "won": Tone((523, 659, 784, 1047), 0.13, 0.4),
    "lost": Tone((392, 330, 262, 196), 0.17, 0.4),
}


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


def wav(tone: Tone) -> io.BytesIO:
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((samples(tone) * 32767).astype("<i2").tobytes())
    file.seek(0)
    return file
