"""What effects and music agree on: the sample rate, and each one's share of the full scale."""

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
"""Samples a second."""
FULL_SCALE = 32_767
"""The greatest 16-bit sample."""

MUSIC_PEAK, EFFECTS_PEAK = 0.4, 0.58
"""The device adds music and effects together, so their peaks must come to less than 1."""

Samples = NDArray[np.float32]
