import json

import numpy as np

from render.engine import sound
from tests.processes import python

OF_THE_GAMES = """
import json
from render.run.games import games
print(json.dumps([tone for game in games().values() for tone in game.sounds.values()]))
"""


def test_every_sound_is_short_audible_and_free_of_clicks(display):
    tones = [each for each in vars(sound).values() if isinstance(each, sound.Tone)]
    tones += [sound.Tone(*each) for each in json.loads(python(OF_THE_GAMES, DISPLAY=display))]
    for wave in map(sound.samples, tones):
        assert 0.02 < np.abs(wave).max() <= 1
        assert (wave[0], wave[-1], len(wave) < 22_050) == (0, 0, True)
