"""Songs, from their notation to the stream that the device reads."""

import re
import wave
from functools import cache

import numpy as np
import pytest

from render.engine import sound
from render.engine.sound import FLUTE, PAD, Instrument, Layer, Song, Voice
from render.engine.sound.instruments import sound_note
from render.engine.sound.levels import EFFECTS_PEAK, FULL_SCALE, MUSIC_PEAK, RATE
from render.engine.sound.mixer import Cue, Mixer
from render.engine.sound.notation import pitch_of
from render.engine.sound.recording import record
from tests.processes import PROJECT

SINE = Instrument({1: 1}, attack=0.05, release=0.3)


def played(bars, chords="C", **voice):
    """Each note's pitch, start and length, at one bar a second."""
    song = Song(240, chords, (Voice(FLUTE, bars, **voice),))
    return [(n.pitch, round(n.start, 3), round(n.length, 3)) for n in song.notes_of(*song.voices)]


@cache
def hum(*notes):
    """A loop of a second, with one held sine wave in each layer."""
    voices = (Voice(SINE, note, layer) for note, layer in zip(notes, Layer, strict=False))
    return record(Song(240, "C", tuple(voices)))


def strength(samples, hertz):
    wave = np.exp(2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return abs((samples[:, 0] * wave * np.hanning(len(samples))).mean())


def test_a_bar_is_shared_among_its_words_and_a_hold_crosses_the_bar_line():
    assert played("C4 . F#4 - | - Bb3 A4", "C | C") == [
        (60, 0, 0.25),
        (66, 0.5, 0.833),
        (58, 1.333, 0.333),
        (69, 1.667, 0.333),
    ]


@pytest.mark.parametrize(
    ("bars", "chords", "names"),
    [
        ("1 3 5 8 10 12", "Am", "A3 C4 E4 A4 C5 E5"),
        ("1 3", "C | G F", "C4 E4 G3 A4"),
        ("*", "F | Dmaj7", "F4 A3 C4 F#4 A3 C#4"),
        ("x", "E", "G3"),
    ],
)
def test_a_voice_repeats_and_follows_the_chords(bars, chords, names):
    assert [pitch for pitch, *_ in played(bars, chords)] == [*map(pitch_of, names.split())]


@pytest.mark.parametrize(
    ("tempo", "chords", "bars", "told"),
    [
        (90, "C", "H4", 'voice 1: "H4" is not a note'),
        (90, "C", "C", 'voice 1: "C" is not a note'),
        (90, "Cmin", "1", '"Cmin" is not a chord'),
        (90, "C | G | C", "1 | 5", "its 2 bars do not go evenly into the 3"),
        (90, "C | G", "1 |", "voice 1: bar 2 is empty"),
        (90, ". C", "1", "must begin with a chord"),
        (0, "C", "1", "above 0"),
        (90, "C | G |", "1", "chords: bar 3 is empty; remove a"),
        (90, "C", "x.x.", "or one of 1 3 5 8 10 12 . x - . with spaces between"),
        (90, "C G", "1 | 5", "into the 1 bar of"),
    ],
)
def test_a_mistake_is_named_where_the_song_is_written(tempo, chords, bars, told):
    with pytest.raises(ValueError, match=told):
        Song(tempo, chords, (Voice(PAD, bars),))


@pytest.mark.parametrize(
    ("voice", "told"),
    [
        (Voice("bell", "1"), "voice 1: 'bell' is no instrument; write one such as sound.BELL"),
        (Voice(PAD, "1", "tense"), "'tense' is no layer"),
        (Voice(PAD, "1", 0.5), "0.5 is no layer"),
        (Voice(PAD, ".", low="D"), 'voice 1: low: "D" is not a note'),
    ],
)
def test_a_mistake_in_a_voices_other_fields_is_named_too(voice, told):
    with pytest.raises(ValueError, match=told):
        Song(90, "C", (voice,))


def test_a_wav_file_has_the_song_and_a_quarter_more_and_swells(tmp_path):
    song = Song(60, "C", (Voice(SINE, "A4"), Voice(SINE, "E5", Layer.TENSE)))
    sound.write_wav(song, tmp_path / "song.wav")
    with wave.open(str(tmp_path / "song.wav")) as file:
        assert (file.getnframes(), file.getnchannels()) == (5 * RATE, 2)
        seconds = np.frombuffer(file.readframes(5 * RATE), np.int16).reshape(5, -1, 2)[..., 0]
    fifth = np.abs(np.fft.rfft(seconds))[:, 659]  # E5, in hertz
    assert fifth[0] * 100 < fifth[2]


def test_every_instrument_starts_and_ends_at_rest_and_plays_in_tune():
    for instrument in (each for each in vars(sound).values() if isinstance(each, Instrument)):
        note = sound_note(instrument, pitch_of("A4"), 0.5)
        assert (note[0], note[-1], np.abs(note).max() > 0.1) == (0, 0, True)
        if instrument.overtones and not instrument.drop:
            loudest = np.abs(np.fft.rfft(note, RATE * 2)).argmax() / 2
            assert loudest == pytest.approx(440, abs=1)


def test_each_layer_is_louder_and_the_loudest_leaves_room_for_the_effects():
    recording = hum("A2", "E3", "A3", "E4")
    loudness = [loop.std() for loop in recording]
    assert loudness == sorted(set(loudness))
    assert np.abs(recording).max() / FULL_SCALE == pytest.approx(MUSIC_PEAK, abs=1e-4)
    assert MUSIC_PEAK + EFFECTS_PEAK < 1


def test_a_song_with_nothing_in_its_calm_layer_is_silent_there():
    recording = record(Song(240, "C", (Voice(SINE, "1", Layer.FIGHT),)))
    assert [bool(loop.any()) for loop in recording] == [False, False, True, True]


@pytest.mark.parametrize(
    ("danger", "layers"), [(0, 1), (1 / 3, 2), (2 / 3, 3), (1, 4), (9, 4), (-1, 1), (np.nan, 1)]
)
def test_danger_brings_in_one_layer_at_each_third(danger, layers):
    mixer = Mixer()
    mixer.cue = Cue(hum("A2", "E3", "A3", "E4"), danger, 1)
    heard = mixer.read(3 * RATE)[-RATE:]
    sounding = [strength(heard, hertz) > 30 for hertz in (110, 164.8, 220, 329.6)]
    assert sounding == [True] * layers + [False] * (4 - layers)


def test_no_loop_or_change_clicks_and_a_new_song_waits_for_the_last_to_fade():
    """A sine wave of amplitude A bends by at most A (2 pi f / RATE)^2 from sample to sample."""
    first, second, mixer, stream = hum("A2", "E3", "A3", "E4"), hum("C3"), Mixer(), []
    cues = [(first, 0, 1), (first, 1, 1), (first, 0, 0.2), (first, 0.5, 1), (second, 1, 1), ()]
    for cue in cues:
        mixer.cue = Cue(*cue)
        stream.append(np.concatenate([mixer.read(count) for count in (6615, 777, 9000) * 3]))
    bend = np.abs(np.diff(np.concatenate(stream).astype(int), 2, axis=0)).max()
    assert bend < MUSIC_PEAK * FULL_SCALE * (2 * np.pi * 330 / RATE) ** 2
    assert strength(stream[4][:RATE], 110) > 30 > strength(stream[4][:RATE], 130.8)
    assert strength(stream[4][-9000:], 130.8) > 30 > strength(stream[4][-9000:], 110)
    assert not stream[5][-9000:].any()


def test_the_manuals_song_is_a_song():
    page = (PROJECT / "docs/music.md").read_text(encoding="utf-8")
    names = {"sound": sound}
    exec(re.search(r"^SONG = .*?^\)", page, re.DOTALL | re.MULTILINE)[0], names)
    assert names["SONG"].seconds == 4 * 4 * 60 / 100
