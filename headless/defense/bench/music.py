"""What the music costs: to record a song, to mix it, and to the frames drawn meanwhile."""

from functools import partial
from statistics import median
from time import perf_counter

from ecs.product import Product
from headless.defense.bench.frame import busiest_moment
from headless.engine.bench.benchmark import Benchmark, Result, side_by_side
from headless.engine.driver import Driver
from render.engine.launch import open_window

_ROUNDS = 5
_TAKES = 100
"""So many recordings are queued, which is more than a round of frames has time for."""
_READS_A_SECOND = 4
"""About how often pyglet asks the mixer for more."""


def measure_music(product: Product, case: str) -> Result:
    """It needs no sound device: the song is recorded and mixed, and goes nowhere."""
    window = open_window(product, on_screen=False)
    from render.defense.bench import time_play  # arcade comes after the window
    from render.defense.music import MARCH
    from render.engine.sound.jukebox import open_studio
    from render.engine.sound.levels import RATE
    from render.engine.sound.mixer import Cue, Mixer
    from render.engine.sound.recording import record

    session, quiet, busy = busiest_moment(case), [], []
    for _ in range(_ROUNDS):
        quiet.append(time_play(window, Driver(session.clone(), None))[0])
        studio = open_studio()
        for _ in range(_TAKES):
            studio.submit(record, MARCH)
        busy.append(time_play(window, Driver(session.clone(), None))[0])
        studio.shutdown(cancel_futures=True)

    mixer, start = Mixer(), perf_counter()
    mixer.cue = Cue(record(MARCH), danger=0.5, volume=1)
    recorded = perf_counter()
    for _ in range(round(MARCH.seconds * _READS_A_SECOND)):
        mixer.read(RATE // _READS_A_SECOND)
    return {
        "mixing_share": (perf_counter() - recorded) / MARCH.seconds,
        "recording_us": (recorded - start) * 1e6,
        "total_us": median(us for frames in busy for us in frames),
        "slowest_us": median(map(max, busy)),
        "quiet_us": median(us for frames in quiet for us in frames),
        "quiet_slowest_us": median(map(max, quiet)),
    }


_ROWS = {
    "recording the song us": "{recording_us:,.0f}",
    "mixing it, as a share of a core": "{mixing_share:.2%}",
    "with no music: the median frame us": "{quiet_us:,.0f}",
    "with no music: the slowest frame us": "{quiet_slowest_us:,.0f}",
    "while recording: the median frame us": "{total_us:,.0f}",
    "while recording: the slowest frame us": "{slowest_us:,.0f}",
}
_show = partial(side_by_side, "Music in the busiest second of a run", _ROWS)
MUSIC = Benchmark(measure_music, _show, cases=lambda product: ["defense"], is_apart=False)
