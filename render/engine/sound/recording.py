"""Turns a song into samples: one seamless stereo loop for each layer."""

import math

import numpy as np
from numpy.typing import NDArray

from render.engine.sound.instruments import sound_note, white_noise
from render.engine.sound.levels import FULL_SCALE, MUSIC_PEAK, RATE, Samples
from render.engine.sound.song import Layer, Song, Voice

Recording = NDArray[np.int16]
"""By layer, sample and ear. A layer's loop holds the voices of the layers before it too."""

_SWELL = 1.22
"""How much louder each layer's loop is than the one before it."""
_HALL_SECONDS, _HALL_DELAY_SECONDS = 2.0, 0.02
_HALL_DECAY, _HALL_DAMPING = 3.5, 9.0
"""How fast the hall's echo dies away, and how much faster its highs do."""
_BLOCK = 1 << 17
"""The echo is worked out for so many samples at a time, which must outlast the hall."""


def record(song: Song) -> Recording:
    """No sample passes `MUSIC_PEAK`, and so neither does any blend of two layers' loops."""
    length = max(round(song.seconds * RATE), 1)
    ringing = max((voice.instrument.release for voice in song.voices), default=0) + _HALL_SECONDS
    room, hall = length + math.ceil(ringing * RATE) + 2, np.fft.rfft(_hall(), _BLOCK)
    loops, so_far = [], np.zeros((2, length), np.float32)
    for layer in Layer:
        if voices := [voice for voice in song.voices if voice.layer == layer]:
            so_far += _wrapped(_perform(song, voices, room, hall), length)
        loudness = math.sqrt(np.square(so_far).mean())
        loops.append(so_far * (_SWELL**layer / (loudness or 1)))
    peak = max(float(np.abs(loop).max()) for loop in loops)
    recording = np.empty((len(Layer), length, 2), np.int16)
    for loop, recorded in zip(loops, recording, strict=True):
        loop *= MUSIC_PEAK * FULL_SCALE / (peak or 1)
        recorded[:, 0], recorded[:, 1] = loop
    return recording


def _perform(song: Song, voices: list[Voice], room: int, hall: np.ndarray) -> Samples:
    """The voices once through, by ear and sample, with all that rings on after the last bar."""
    ears, to_hall = np.zeros((2, room), np.float32), np.zeros(room, np.float32)
    for voice in voices:
        line, angle = _line(song, voice, room), (voice.instrument.pan + 1) * math.pi / 4
        ears[0] += line * math.cos(angle)
        ears[1] += line * math.sin(angle)
        to_hall += line * voice.instrument.reverb
    step = _BLOCK - round(_HALL_SECONDS * RATE)
    for start in range(0, room, step):  # convolution by overlap and add
        echo = np.fft.irfft(np.fft.rfft(to_hall[start : start + step], _BLOCK) * hall)
        ears[:, start : start + _BLOCK] += echo[:, : room - start]
    return ears


def _line(song: Song, voice: Voice, room: int) -> Samples:
    line, sounded = np.zeros(room, np.float32), dict[tuple[int, float], Samples]()
    for note in song.notes_of(voice):
        if (alike := (note.pitch, note.length)) not in sounded:
            sounded[alike] = sound_note(voice.instrument, *alike)
        start, wave = round(note.start * RATE), sounded[alike]
        line[start : start + len(wave)] += wave * note.level
    return line


def _wrapped(ears: Samples, length: int) -> Samples:
    """Lay what rings on after the loop's end over its start, so that the loop has no seam."""
    loop = ears[:, :length]
    for start in range(length, ears.shape[1], length):
        tail = ears[:, start : start + length]
        loop[:, : tail.shape[1]] += tail
    return loop


def _hall() -> Samples:
    """How a hall answers a clap, in each ear: noise that dies away, its highs first."""
    time = np.arange(round(_HALL_SECONDS * RATE)) / RATE
    white = white_noise(2 * len(time)).reshape(2, -1)
    dull = np.array([np.convolve(ear, np.hanning(9) / 4, "same") for ear in white])
    echo = (dull + 0.4 * white * np.exp(-_HALL_DAMPING * time)) * np.exp(-_HALL_DECAY * time)
    echo *= time > _HALL_DELAY_SECONDS
    answer: Samples = (0.45 * echo / np.linalg.norm(echo, axis=1, keepdims=True)).astype(np.float32)
    return answer
