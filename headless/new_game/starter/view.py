"""What the player sees and hears. The engine adds the clock, the menus and the ending."""

import numpy as np

from render.api import MIDDLE, WHOLE, Rect, Screen, Ui, icons, sound, theme

from .config import Config
from .rules import TICK_RATE, Steer, length
from .state import RIM, Died, Enemy, Numbers, Ship, Shot

DOTS_X, DOTS_Y = np.mgrid[40 : WHOLE.width : 40, 40 : WHOLE.height : 40].reshape(2, -1)
NEON = {"corner": 3, "fill": 0.25, "stroke": 2.5, "glow": 18}


def direction(x: float, y: float) -> tuple[float, float]:
    return x / length(x, y), y / length(x, y)


class ArenaScreen(Screen[Config]):
    heading = (0.0, -1.0)

    def update(self, seconds: float) -> None:
        ship = self.world.single(Ship)
        x, y = self.ui.steering((ship.x, ship.y))  # by the arrows, WASD or the held mouse
        if (x, y) != (ship.steer_x, ship.steer_y):
            self.send(Steer(x, y))
        if ship.steer_x or ship.steer_y:
            self.heading = direction(ship.steer_x, ship.steer_y)

    def take_events(self) -> None:
        for died in self.world.events.of(Died):
            reach, tone = (240, sound.HURT) if died.hurt_ship else (90, sound.KILL)
            self.particles.burst((died.x, died.y), theme.of_hue(died.hue), reach, reach // 8)
            sound.play(tone)

    def compose(self, ui: Ui) -> None:
        canvas, ship, numbers = ui.canvas, self.world.single(Ship), self.world.single(Numbers)
        ahead = self.clock.into_tick  # frames come between ticks, so all is drawn a little ahead
        step = ahead * numbers.ship_step / length(ship.steer_x, ship.steer_y)
        x = np.clip(ship.x + ship.steer_x * step, RIM, WHOLE.width - RIM)
        y = np.clip(ship.y + ship.steer_y * step, RIM, WHOLE.height - RIM)
        light = np.exp(-np.hypot(DOTS_X - x, DOTS_Y - y) / 220)
        canvas.box(WHOLE.inset(2), theme.LINE, fill=0.15, stroke=2)
        canvas.shape(x, y, 1, theme.faded(theme.CYAN, 0.3), glow=380)
        canvas.shape(DOTS_X, DOTS_Y, 2 + 4 * light, theme.LINE, glow=14 * light)
        for shot in self.world.pool(Shot):
            at = shot.x + shot.step_x * ahead, shot.y + shot.step_y * ahead
            aim = direction(shot.step_x, shot.step_y)
            canvas.shape(*at, 20, theme.ENERGY, height=4, aim=aim, glow=12)
        for enemy in self.world.pool(Enemy):
            aim = direction(x - enemy.x, y - enemy.y)
            at = enemy.x + aim[0] * enemy.step * ahead, enemy.y + aim[1] * enemy.step * ahead
            size, colour = 2.4 * enemy.radius, theme.of_hue(enemy.hue)
            canvas.shape(*at, size, colour, sides=enemy.sides, aim=aim, **NEON)
        self.particles.draw(canvas)
        canvas.shape(x, y, 40, theme.ACCENT, sides=3, aim=self.heading, **NEON)
        canvas.shape(x, y, 26, theme.WHITE, height=5, aim=self.heading, glow=12)
        seconds_left = max(numbers.last_tick - self.world.tick + TICK_RATE - 1, 0) // TICK_RATE
        canvas.text(str(seconds_left), Rect(0, 20, WHOLE.width, 44), theme.TITLE, align=MIDDLE)
        icons.heart(canvas, 36, 42, 26, theme.DANGER)
        canvas.text(str(ship.health), Rect(58, 20, 90, 44), theme.TITLE)
        icons.spark(canvas, 156, 42, 28, theme.ENERGY)
        canvas.text(str(ship.kills), Rect(180, 20, 200, 44), theme.TITLE)
