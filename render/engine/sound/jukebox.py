"""Plays the song that the screen asks for, without holding up a frame.

A song is recorded on a thread of its own, and pyglet's audio thread reads the mixer.
"""

import logging
import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.silent.adaptation import SilentDriver

from config.engine.player.settings import SETTINGS
from render.engine.sound.levels import RATE
from render.engine.sound.mixer import Cue, Mixer
from render.engine.sound.recording import Recording, record
from render.engine.sound.song import Song

_OPENING_FRAMES = 10
"""The window draws this many frames before any work is spent on music."""
_DRAINED_SECONDS = 1.5
"""After so much silence the device has none of the music left, since pyglet reads 0.9 s ahead."""

_recorded = lru_cache(maxsize=3)(record)
"""A minute of music takes 21 MB."""


def open_studio() -> ThreadPoolExecutor:
    """The thread on which songs are recorded."""
    return ThreadPoolExecutor(1, "music", _give_way)


def _give_way() -> None:
    """Let the frames come first where cores are few. Only Linux has a niceness for each thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)


class _Stream(media.StreamingSource):  # type: ignore[misc]
    def __init__(self, mixer: Mixer) -> None:
        self.audio_format = AudioFormat(channels=2, sample_size=16, sample_rate=RATE)
        self._mixer = mixer

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        data = self._mixer.read(num_bytes // self.audio_format.bytes_per_frame).tobytes()
        return AudioData(data, len(data))


class _Player(media.Player):  # type: ignore[misc]
    @property
    def time(self) -> float:
        """The device's own time.

        pyglet drops or repeats samples to keep a device in step with this clock. That suits a
        video, but in music it clicks.
        """
        return (self._audio_player and self._audio_player.get_time()) or 0.0


class Jukebox:
    def __init__(self, *, is_heard: bool) -> None:
        """Unless it `is_heard` and there is a sound device, it does no work at all."""
        self._is_on = is_heard and not isinstance(media.get_audio_driver(), SilentDriver | None)
        self._mixer, self._studio = Mixer(), open_studio()
        self._song: Song | None = None
        self._recording: Future[Recording] | None = None
        self._player: _Player | None = None
        self._frames = 0

    def follow(self, song: Song | None, danger: float) -> None:
        """Call it once a frame. With no song, the music fades out and the device is let go."""
        self._frames += 1
        if self._is_on and self._frames > _OPENING_FRAMES:
            try:
                self._follow(song, danger)
            except Exception as error:  # drivers fail in many ways, and the game needs none
                logging.getLogger("tessera").warning(f"there will be no music: {error!r}")
                self._is_on, self._mixer.cue = False, Cue()

    def stop(self) -> None:
        if player := self._player:
            self._player = None
            player.delete()

    def _follow(self, song: Song | None, danger: float) -> None:
        volume = SETTINGS.volume / 100 * SETTINGS.music_volume / 100
        recording = self._ready(song) if song and volume else None
        self._mixer.cue = Cue(recording, danger, volume)
        if recording is not None and not self._player:
            self._player = _Player()
            self._player.queue(_Stream(self._mixer))
            self._player.play()
        elif recording is None and self._mixer.silent_seconds > _DRAINED_SECONDS:
            self.stop()

    def _ready(self, song: Song) -> Recording | None:
        """The song's recording, or None while it is being made."""
        if song is not self._song or not self._recording:
            if self._recording:
                self._recording.cancel()
            self._song, self._recording = song, self._studio.submit(_recorded, song)
        return self._recording.result() if self._recording.done() else None
