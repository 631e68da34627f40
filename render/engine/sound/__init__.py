"""Sound effects and music, all synthesised. These are the names that a game uses.

A `Tone` is an effect, which `play` sounds at once. A `Song` is music: a screen names one, and the
window plays it. On its way there, `notation` reads its notes, `recording` turns them into samples,
`mixer` follows the danger, and `jukebox` feeds the sound device.
"""

# fmt: off
from render.engine.sound.audition import write_wav  # noqa: I001
from render.engine.sound.effects import (
    ALERT, BUILD, CHIME, CLICK, COINS, HURT, KILL, LOST, POP, REFUSAL, RUMBLE, SHOT, WON,
    Tone, play,
)
from render.engine.sound.instruments import (
    BASS, BELL, FLUTE, HARP, HORN, KICK, MARIMBA, PAD, REED, SHAKER, SNARE, TOM, Instrument,
)
from render.engine.sound.song import CALM, FIGHT, PERIL, TENSE, Layer, Song, Voice

__all__ = [  # noqa: RUF022
    "play", "Tone", "CLICK", "REFUSAL", "SHOT", "KILL", "HURT", "BUILD", "COINS", "ALERT",
    "RUMBLE", "POP", "CHIME", "WON", "LOST",
    "Song", "Voice", "Layer", "CALM", "TENSE", "FIGHT", "PERIL", "Instrument", "write_wav",
    "PAD", "BASS", "HARP", "BELL", "MARIMBA", "FLUTE", "REED",
    "HORN", "KICK", "TOM", "SNARE", "SHAKER",
]
# fmt: on
