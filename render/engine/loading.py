"""Compiles the kernels, one a frame, so that play never has to wait for one."""

from config.engine.player.words import words
from ecs.kernel import Kernel
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import MIDDLE, WHOLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.ui import Ui


class LoadingScreen:
    def __init__(self, kernels: list[Kernel]) -> None:
        self._kernels = kernels
        self._done = 0
        self._first_frame = True

    @property
    def finished(self) -> bool:
        return self._done == len(self._kernels)

    def update(self, seconds: float) -> None:
        if not (self._first_frame or self.finished):
            self._kernels[self._done].compile()
            self._done += 1
        self._first_frame = False

    def compose(self, ui: Ui) -> None:
        ui.scene("loading")
        emblem, title, meter, note = Rect.around(WHOLE.x, WHOLE.y - 20, 440, 250).rows(4)
        icons.emblem(ui.canvas, emblem.x, emblem.y - 24, 110)
        ui.canvas.text(words("window.title"), title, theme.TITLE, align=MIDDLE)
        share = self._done / max(len(self._kernels), 1)
        ui.meter(Rect.around(meter.x, meter.y, 320, 8), share, theme.ACCENT)
        ui.paragraph(words("window.loading"), note, align=MIDDLE)
