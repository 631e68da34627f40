"""A song as a WAV file, so that its writer can hear it without playing the game."""

import wave
from pathlib import Path

from render.engine.sound.levels import RATE
from render.engine.sound.mixer import Cue, Mixer
from render.engine.sound.recording import record
from render.engine.sound.song import PERIL, Layer, Song


def write_wav(song: Song, path: str | Path) -> None:
    """The song plays once through, with a layer more in each quarter, and then begins again."""
    recording, mixer = record(song), Mixer()
    with Path(path).open("wb") as stream, wave.open(stream, "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for layer in (*Layer, PERIL):
            mixer.cue = Cue(recording, layer.danger, 1.0)
            file.writeframes(mixer.read(recording.shape[1] // len(Layer)).tobytes())
