"""Writes each song to a folder, as a WAV file and as a picture of its waveform and spectrum.

Each is played once through, with the danger raised by a layer at each quarter, and then into its
second round. Run it as `python -m tests.render.songs FOLDER`.
"""

import sys
import time
import wave
from pathlib import Path

import numpy as np

from render.defense.music import MARCH, MOUNTAIN, PLAINS, VOLCANO
from render.dice.music import HARBOUR
from render.engine.sound import Layer
from render.engine.sound.levels import FULL_SCALE, RATE
from render.engine.sound.mixer import Cue, Mixer
from render.engine.sound.recording import record
from render.menu.music import MENU
from render.sweep.music import DELVE

SONGS = {
    "menu": MENU,
    "defense": MARCH,
    "plains": PLAINS,
    "volcano": VOLCANO,
    "mountain": MOUNTAIN,
    "sweep": DELVE,
    "dice": HARBOUR,
}


def rising(recording):
    mixer, quarters = Mixer(), []
    for layer in (*Layer, Layer.PERIL):
        mixer.cue = Cue(recording, layer.danger, 1.0)
        quarters.append(mixer.read(recording.shape[1] // len(Layer)))
    return np.concatenate(quarters)


def write_wav(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())


def draw(path, samples, rate=RATE):
    from matplotlib.figure import Figure

    left, figure = samples[:, 0] / FULL_SCALE, Figure((18, 8), layout="tight")
    above, below = figure.subplots(2, sharex=True, height_ratios=(1, 4))
    strips = left[: len(left) // 512 * 512].reshape(-1, 512)
    above.fill_between(np.arange(len(strips)) * 512 / rate, strips.min(1), strips.max(1))
    below.specgram(left + 1e-9, NFFT=2048, Fs=rate, noverlap=1280, cmap="magma", vmin=-100)
    below.set(yscale="log", ylim=(40, RATE / 2), xlabel="seconds", ylabel="hertz")
    figure.savefig(path)


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for name, song in SONGS.items():
        started = time.process_time()
        recording = record(song)
        cost, peak = time.process_time() - started, np.abs(recording).max() / FULL_SCALE
        print(f"{name}: {song.seconds:.0f} s, recorded in {cost:.2f} s, peak {peak:.2f}")
        write_wav(folder / f"{name}.wav", samples := rising(recording))
        draw(folder / f"{name}.png", samples)
