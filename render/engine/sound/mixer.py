"""Makes the stream of music, and glides through every change so that none clicks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.engine.sound.levels import RATE, Samples
from render.engine.sound.recording import Recording
from render.engine.sound.song import Layer

_FADE_SECONDS = 1.5
"""The time from full volume to silence, or back."""
_SWELL_SECONDS, _EBB_SECONDS = 1.2, 4.0
"""The time for a layer to come in, and to go. It goes slowly, so a lull keeps the drums."""


class Cue(NamedTuple):
    """What should be heard."""

    recording: Recording | None = None
    danger: float = 0.0
    volume: float = 0.0
    """From 0 to 1."""


class Mixer:
    """The window's thread sets `cue`, and the device's thread calls `read`."""

    def __init__(self) -> None:
        self.cue = Cue()
        self.silent_seconds = 0.0
        """How much silence has been read since the last sound."""
        self._recording: Recording | None = None
        self._position = 0
        self._volume = self._layer = 0.0

    def read(self, count: int) -> NDArray[np.int16]:
        """The next samples, by sample and ear. One song fades out before the next one starts."""
        cue = self.cue
        layer = Layer.PERIL * min(cue.danger, 1) if cue.danger > 0 else 0
        if not self._volume:
            self._layer = layer
            if cue.recording is not self._recording:
                self._recording, self._position = cue.recording, 0
        volume = cue.volume if cue.recording is self._recording else 0
        if self._recording is None or not (self._volume or volume):
            self.silent_seconds += count / RATE
            return np.zeros((count, 2), np.int16)
        volumes = _glide(self._volume, volume, count, _FADE_SECONDS)
        pace = _SWELL_SECONDS if layer > self._layer else _EBB_SECONDS
        layers = _glide(self._layer, layer, count, pace)
        places = np.arange(self._position, self._position + count)
        self._position = (self._position + count) % self._recording.shape[1]
        self._volume, self._layer, self.silent_seconds = float(volumes[-1]), float(layers[-1]), 0.0
        shares = np.maximum(1 - np.abs(layers - np.arange(len(Layer))[:, None]), 0) * volumes
        loops = self._recording.take(places, axis=1, mode="wrap")
        blend: NDArray[np.int16] = (loops * shares[..., None]).sum(axis=0).astype(np.int16)
        return blend


def _glide(start: float, goal: float, count: int, seconds: float) -> Samples:
    """So many samples of a value that moves towards its goal, by 1 in so many seconds."""
    reach = np.arange(1, count + 1, dtype=np.float32) / (seconds * RATE)
    return np.minimum(start + reach, goal) if goal > start else np.maximum(start - reach, goal)
