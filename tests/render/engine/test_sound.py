import json
from types import SimpleNamespace

import numpy as np

from config.engine.player.settings import SETTINGS
from render.engine import sound
from render.engine.sound import effects
from render.engine.sound.levels import EFFECTS_PEAK, RATE
from tests.processes import python

OF_THE_GAMES = """
import json
from render.run.games import games
print(json.dumps([tone for game in games().values() for tone in game.sounds.values()]))
"""


def test_every_sound_is_short_audible_and_free_of_clicks(display):
    tones = [each for each in vars(sound).values() if isinstance(each, sound.Tone)]
    tones += [sound.Tone(*each) for each in json.loads(python(OF_THE_GAMES, DISPLAY=display))]
    for wave in map(effects.samples, tones):
        assert 0.02 < np.abs(wave).max() <= 1
        assert (wave[0], wave[-1], len(wave) < 22_050) == (0, 0, True)


def test_a_din_of_effects_never_passes_their_share_of_the_scale(monkeypatch):
    now, device, volumes = [0.0], np.zeros(4 * RATE), []

    def source(tone, volume):
        wave, start = np.abs(effects.samples(tone)) * volume / 100, int(now[0] * RATE)
        device[start : start + len(wave)] += wave
        return SimpleNamespace(play=lambda: volumes.append(volume))

    monkeypatch.setattr(effects, "_source", source)
    monkeypatch.setattr(effects, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(SETTINGS, "volume", 100)
    speaker = effects._Speaker()
    for frame in range(120):
        now[0] = frame / 60
        for tone in (sound.RUMBLE, sound.HURT, sound.WON, sound.Tone((440,), 0.2, loudness=3)):
            speaker.play(tone)
    assert (volumes[0], len(volumes) > 10) == (100, True)
    assert 0.5 < device.max() <= EFFECTS_PEAK
