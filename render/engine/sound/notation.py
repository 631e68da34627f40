"""Reads music that is written as text.

Bars are separated by `|`. A bar's time is shared equally among its words, so `C4 E4 G4` is a
triplet. `.` is a rest, and `-` holds whatever came before it.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_REST, _HOLD = ".", "-"
_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_SIGNS = {"": 0, "#": 1, "b": -1}
_NAME = re.compile(r"([A-G])([#b]?)(.*)")
_CHORDS = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "6": (0, 4, 7, 9),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
    "dim": (0, 3, 6),
}
"""By the ending of a chord's name, its notes in semitones above the root."""
_CHORD_NOTES = {"1": (0, 0), "3": (1, 0), "5": (2, 0), "8": (0, 1), "10": (1, 1), "12": (2, 1)}
"""By the number that stands for it, which of the chord's notes it is and how many octaves up."""
_WHOLE_CHORD, _HIT = "*", "x"


class Word(NamedTuple):
    text: str
    start: float
    """In bars, as `length` is."""
    length: float


class Chord(NamedTuple):
    root: int
    """In semitones above C."""
    steps: tuple[int, ...]


def count_bars(text: str) -> int:
    return text.count("|") + 1


def words_in(text: str) -> Iterator[Word]:
    """The words that sound, each as long as the holds after it make it."""
    held: Word | None = None
    for number, bar in enumerate(text.split("|")):
        if not (words := bar.split()):
            raise ValueError(f"bar {number + 1} is empty; remove a |, or write {_REST} for a rest")
        for place, word in enumerate(words):
            if word == _HOLD:
                held = held and Word(held.text, held.start, held.length + 1 / len(words))
                continue
            if held:
                yield held
            start = number + place / len(words)
            held = None if word == _REST else Word(word, start, 1 / len(words))
    if held:
        yield held


@cache
def pitch_of(name: str) -> int:
    """A note's MIDI number, in which C4 is 60."""
    if not (found := _NAME.fullmatch(name)) or found[3] not in list("012345678"):
        raise ValueError(f'"{name}" is not a note; write one such as C4, F#5 or Bb2')
    return _LETTERS[found[1]] + _SIGNS[found[2]] + 12 * (int(found[3]) + 1)


@cache
def chord_of(name: str) -> Chord:
    if not (found := _NAME.fullmatch(name)) or found[3] not in _CHORDS:
        endings = ", ".join(filter(None, _CHORDS))
        raise ValueError(
            f'"{name}" is not a chord; write a root such as Bb, alone or with {endings}'
        )
    return Chord(_LETTERS[found[1]] + _SIGNS[found[2]], _CHORDS[found[3]])


def pitches_of(word: str, chord: Chord, low: int) -> list[int]:
    """What a word plays over a chord. The chord's root lies in the octave from `low` upwards."""
    if word == _HIT:
        return [low]
    if word == _WHOLE_CHORD:
        # All lie within one octave, so that each moves little to the next chord's. A chord of four
        # leaves its root to the bass, since it would grate against the seventh.
        return [low + (chord.root + step - low) % 12 for step in chord.steps[-3:]]
    if word in _CHORD_NOTES:
        place, octaves = _CHORD_NOTES[word]
        return [low + (chord.root - low) % 12 + chord.steps[place] + 12 * octaves]
    try:
        return [pitch_of(word)]
    except ValueError as error:
        others = " ".join([*_CHORD_NOTES, _WHOLE_CHORD, _HIT, _HOLD, _REST])
        raise ValueError(f"{error}, or one of {others} with spaces between") from None
