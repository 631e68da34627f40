"""The keys that are down."""

LEFT_BUTTON = -2
"""Of the mouse. It is held as a key is."""


class Held:
    """A key counts as held for at least one frame, however quickly it was tapped."""

    def __init__(self) -> None:
        self._down: dict[int, int] = {}
        self.keys: dict[int, int] = {}
        """Each with its place, which is the key that a US keyboard has there."""

    def press(self, key: int, place: int) -> None:
        self._down[key] = self.keys[key] = place

    def release(self, key: int) -> None:
        self._down.pop(key, None)

    def release_all(self) -> None:
        self._down, self.keys = {}, {}

    def end_frame(self) -> None:
        self.keys = dict(self._down)
