"""The first fight of Sweep as a Gymnasium environment. Run it to play one at random.

An action digs a cell, flags one, uses an item or ends the round. The reward is the share of the
foes' health that a step took, less the share of the hero's that it cost, and 1 more for winning
or 1 less for losing. A refused action changes nothing.
"""

from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from headless import api

Observation = dict[str, Any]


class SweepEnv(gym.Env[Observation, np.int64]):
    def __init__(self, tables: Any = None) -> None:
        self.tables = tables or api.load_tables()
        self.play = self._start(seed=0)
        height, width = self.play.read(api.Cells).marks.shape
        cells = [(x, y) for y in range(height) for x in range(width)]
        items = [name for name, row in self.tables.reward.items() if row.is_item]
        self.commands = [
            *map(api.Dig, cells),
            *map(api.Flag, cells),
            *map(api.UseItem, items),
            api.EndRound(),
        ]
        self.action_space = gym.spaces.Discrete(len(self.commands))
        self.observation_space = gym.spaces.Dict(
            marks=gym.spaces.Box(0, max(api.Mark), (height, width), np.int64),
            numbers=gym.spaces.Box(-1, 8, (height, width), np.int64),
            fight=gym.spaces.Box(0, 1, (5,), np.float32),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.play = self._start(int(self.np_random.integers(2**63)))
        return self._observe(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        hero_before, foes_before = self._health()
        refusal = self.play.send(self.commands[action])
        (hero, foes), over = self._health(), self.play.stage != "sweep"
        reward = (foes_before - foes) - (hero_before - hero)
        if over and not refusal:
            reward += -1 if foes else 1
        info = {"action_mask": self.action_masks(), "refusal": refusal}
        return self._observe(), reward, over, False, info

    def action_masks(self) -> NDArray[np.int8]:
        legal = set(self.play.legal())
        return np.array([command in legal for command in self.commands], np.int8)

    def _start(self, seed: int) -> api.Play:
        play = api.start("sweep", seed, tables=self.tables)
        play.send(api.EnterNode())
        return play

    def _health(self) -> tuple[float, float]:
        """The hero's and the foes', as shares of the whole."""
        foes = self.play.read_all(api.Foe).values()
        left = sum(foe.hp for foe in foes) / sum(foe.full_hp for foe in foes)
        return self.play.read(api.Vitals).hp / self.tables.hero.max_hp, left

    def _observe(self) -> Observation:
        play, cells = self.play, self.play.read(api.Cells)
        points = play.read(api.Round).action_points / self.tables.action_economy.ap_per_round
        dealt = taken = 0.0  # if the round ended now
        if play.stage == "sweep":
            forecast = play.forecast
            dealt = forecast.dealt / play.foe_cards[forecast.target].hp
            taken = forecast.taken / play.read(api.Vitals).hp
        fight = np.array([*self._health(), points, dealt, taken], np.float32).clip(0, 1)
        return {"marks": cells.marks, "numbers": cells.numbers, "fight": fight}


gym.register("Tessera/Sweep-v0", lambda **settings: SweepEnv(**settings), max_episode_steps=1000)

if __name__ == "__main__":
    env, total, over = gym.make("Tessera/Sweep-v0"), 0.0, False
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    while not over:
        _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += float(reward)
    print(f"Random legal play earned {total:.2f}")
