"""A song: a round of chords, and the voices that play over it."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from config.engine.phrases import counted
from render.engine.sound.instruments import Instrument
from render.engine.sound.notation import (
    Chord,
    chord_of,
    count_bars,
    pitch_of,
    pitches_of,
    words_in,
)

_ON_THE_BAR, _ON_A_BEAT, _OFF_THE_BEAT = 1.0, 0.85, 0.7
"""How hard a note is played, by where it falls."""


class Layer(IntEnum):
    """When a voice is heard. Each layer adds to those before it."""

    CALM = 0
    TENSE = 1
    FIGHT = 2
    PERIL = 3

    @property
    def danger(self) -> float:
        """The danger at which it is heard in full: 0, 1/3, 2/3 or 1."""
        return self / Layer.PERIL

    def towards(self, other: "Layer", share: float) -> float:
        """The danger that lies a share of the way from this layer's to another's."""
        return self.danger + (other.danger - self.danger) * min(max(share, 0), 1)


CALM, TENSE, FIGHT, PERIL = Layer


class Voice(NamedTuple):
    """One instrument's line. It is repeated until the song's chords end."""

    instrument: Instrument
    bars: str
    """Notes such as `F#4`, the chord's notes `1 3 5 8 10 12`, the whole chord `*`, or hits `x`."""
    layer: Layer = Layer.CALM
    low: str = "G3"
    """The lowest note that a chord may have, and the pitch of a hit."""
    level: float = 1.0
    octaves: int = 0
    """How far the whole line is moved up."""


class Note(NamedTuple):
    pitch: int
    start: float
    """In seconds, as `length` is."""
    length: float
    level: float


@dataclass(frozen=True, eq=False)
class Song:
    """It loops. Make each one once, since its recording is kept by identity."""

    tempo: float
    """Beats a minute."""
    chords: str
    """The chords' names, in bars, as in `Am | F G`. They set the song's length."""
    voices: tuple[Voice, ...]
    beats: int = 4
    """The number of beats in a bar."""

    def __post_init__(self) -> None:
        """Report a mistake where the song is written, and not once it is due to play."""
        if not (self.tempo > 0 and self.beats > 0):
            raise ValueError("a song's tempo and beats must be above 0")
        with _blaming("chords"):
            starts, chords = self._changes()
        if starts[:1] != [0]:
            raise ValueError("a song's chords must begin with a chord, such as Am")
        for number, voice in enumerate(self.voices, start=1):
            with _blaming(f"voice {number}"):
                self._check(voice, chords[0])

    @property
    def seconds(self) -> float:
        return count_bars(self.chords) * self.beats * 60 / self.tempo

    def notes_of(self, voice: Voice) -> Iterator[Note]:
        starts, chords = self._changes()
        bars, low, words = count_bars(self.chords), pitch_of(voice.low), [*words_in(voice.bars)]
        bar_seconds = self.seconds / bars
        for first_bar in range(0, bars, count_bars(voice.bars)):
            for word in words:
                start = first_bar + word.start
                chord = chords[bisect_right(starts, start + 1e-9) - 1]
                level = voice.level * self._stress(word.start)
                for pitch in pitches_of(word.text, chord, low):
                    moved = pitch + 12 * voice.octaves
                    yield Note(moved, start * bar_seconds, word.length * bar_seconds, level)

    def _changes(self) -> tuple[list[float], list[Chord]]:
        """The bar at which each chord starts, and the chords."""
        words = list(words_in(self.chords))
        return [word.start for word in words], [chord_of(word.text) for word in words]

    def _check(self, voice: Voice, chord: Chord) -> None:
        if not isinstance(voice.instrument, Instrument):
            raise ValueError(f"{voice.instrument!r} is no instrument; write one such as sound.BELL")
        if voice.layer not in list(Layer):
            raise ValueError(f"{voice.layer!r} is no layer; write one such as sound.TENSE")
        with _blaming("low"):
            low = pitch_of(voice.low)
        for text in dict.fromkeys(word.text for word in words_in(voice.bars)):
            pitches_of(text, chord, low)
        bars, own = count_bars(self.chords), count_bars(voice.bars)
        if bars % own:
            fault = f"its {own} bars do not go evenly into the {counted(bars, 'bar')} of the chords"
            raise ValueError(f"{fault}; a | stands between two bars")

    def _stress(self, start: float) -> float:
        beat = round(start % 1 * self.beats, 6)
        return _OFF_THE_BEAT if beat % 1 else _ON_A_BEAT if beat else _ON_THE_BAR


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    """Puts the name of a part of the song before any mistake that is found in it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{part}: {error}") from None
