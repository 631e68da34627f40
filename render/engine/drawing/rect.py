"""Areas of the canvas, and ways to divide them."""

from typing import NamedTuple

from render.engine.drawing.theme import GAP

Point = tuple[float, float]


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def x(self) -> float:
        """The x of its middle."""
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect.around(self.x, self.y, self.width - 2 * across, self.height - 2 * down)

    def cut_left(self, width: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        """Return the piece cut off, and the rest. The other three cuts do the same."""
        rest = Rect(self.left + width + gap, self.top, self.width - width - gap, self.height)
        return Rect(self.left, self.top, width, self.height), rest

    def cut_right(self, width: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        rest, piece = self.cut_left(self.width - width - gap, gap)
        return piece, rest

    def cut_top(self, height: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        rest = Rect(self.left, self.top + height + gap, self.width, self.height - height - gap)
        return Rect(self.left, self.top, self.width, height), rest

    def cut_bottom(self, height: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        rest, piece = self.cut_top(self.height - height - gap, gap)
        return piece, rest

    def columns(self, count: int, gap: float = GAP) -> list["Rect"]:
        step = (self.width + gap) / count
        return [self._replace(left=self.left + n * step, width=step - gap) for n in range(count)]

    def grid(self, across: int, down: int, gap: float = GAP) -> list["Rect"]:
        return [cell for row in self.rows(down, gap) for cell in row.columns(across, gap)]

    def centred(self, count: int, widest: float, gap: float = GAP) -> list["Rect"]:
        """Columns no wider than `widest`, together in the middle."""
        width = min(count * (widest + gap) - gap, self.width)
        return Rect.around(self.x, self.y, width, self.height).columns(count, gap) if count else []

    def rows(self, count: int, gap: float = GAP) -> list["Rect"]:
        step = (self.height + gap) / count
        return [self._replace(top=self.top + n * step, height=step - gap) for n in range(count)]
