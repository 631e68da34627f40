"""What Defense brings to the run without a window."""

from headless.run.registry import GameEntry

ENTRY = GameEntry(
    bots="headless.defense.bots.players",
    notes="headless.defense.notes:NOTES",
    preview="headless.defense.preview:map_",
    trace="headless.defense.trace:DefenseTracer",
    scenes="headless.defense.bench.scenes:SCENES",
    benchmarks={
        "draw": "headless.defense.bench.draw:DRAW",
        "frame": "headless.defense.bench.frame:FRAME",
        "music": "headless.defense.bench.music:MUSIC",
        "scale": "headless.defense.bench.scale:SCALE",
        "abilities": "headless.defense.bench.abilities:ABILITIES",
        "paths": "headless.defense.bench.paths:PATHS",
    },
)
