"""Writes each song to a folder, as a WAV file and as a picture of its waveform and spectrum.

Run it as `python -m tests.render.songs FOLDER`.
"""

import argparse
import wave
from pathlib import Path

import numpy as np

from render.defense.music import MARCH, MOUNTAIN, PLAINS, VOLCANO
from render.dice.music import HARBOUR
from render.engine.sound import write_wav
from render.engine.sound.levels import FULL_SCALE, RATE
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


def draw(path, rate=RATE):
    from matplotlib.figure import Figure

    with wave.open(str(path)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16).reshape(-1, 2)
    left, figure = samples[:, 0] / FULL_SCALE, Figure((18, 8), layout="tight")
    above, below = figure.subplots(2, sharex=True, height_ratios=(1, 4))
    strips = left[: len(left) // 512 * 512].reshape(-1, 512)
    above.fill_between(np.arange(len(strips)) * 512 / rate, strips.min(1), strips.max(1))
    below.specgram(left + 1e-9, NFFT=2048, Fs=rate, noverlap=1280, cmap="magma", vmin=-100)
    below.set(yscale="log", ylim=(40, RATE / 2), xlabel="seconds", ylabel="hertz")
    figure.savefig(path.with_suffix(".png"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    (folder := parser.parse_args().folder).mkdir(parents=True, exist_ok=True)
    for name, song in SONGS.items():
        write_wav(song, path := folder / f"{name}.wav")
        draw(path)
        print(f"{path}: {song.seconds:.0f} s")
