"""The groups of keys that mean the same on every screen."""

from arcade import key

ENTER_KEYS = (key.ENTER, key.NUM_ENTER)
ARROWS = {key.RIGHT: (1, 0), key.DOWN: (0, 1), key.LEFT: (-1, 0), key.UP: (0, -1)}
BACK_KEYS = (key.ESCAPE, key.BACKSPACE)
"""The keys that go back. A right click counts as a press of Backspace."""
MIDDLE_CLICK, LEFT_BUTTON = -1, -2
"""Key codes for the mouse, so that a middle click can be pressed and the left button held."""
ZOOM_KEYS = (key.PLUS, key.EQUAL, key.NUM_ADD), (key.MINUS, key.NUM_SUBTRACT)
"""The keys that zoom in, and those that zoom out. The mouse wheel presses these too."""
NUMBER_KEYS = [(getattr(key, f"KEY_{n}"), getattr(key, f"NUM_{n}")) for n in range(1, 10)]
ANY_KEY = range(1 << 62)
