"""A game of Lucky Dice as a Gymnasium environment. Run it to play one at random.

An action rolls, builds, takes a charm, hires guards, or makes a move in a mini-game. A charm is
taken only into a free slot. Timing is left out: the needle is stopped within `wobble` ticks of the
centre. The reward is the share of the harbour that a step built, and 1 more for finishing it. A
refused action changes nothing.
"""

from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from headless import api

Observation = dict[str, Any]


class DiceEnv(gym.Env[Observation, np.int64]):
    def __init__(self, tables: Any = None, wobble: int = 2) -> None:
        self.tables, self.wobble = tables or api.load_tables(), wobble
        self.play = self._start(seed=0)
        self.storeys = {name: len(row.prices) for name, row in self.tables.dice_building.items()}
        modes = self.tables.lucky_mode.values()
        self.targets = max(len(mode.slap_down.buildings) for mode in modes if mode.slap_down)
        self.commands = [
            *map(api.Roll, self.play.bets),
            *map(api.Build, self.storeys),
            *map(api.TakeCharm, self.tables.dice_charm),
            api.DeclineCharms(),
            api.HireGuards(),
            *map(api.Aim, range(self.targets)),
            *map(api.OpenDoor, range(max(mode.heist.doors for mode in modes if mode.heist))),
            api.LeaveHeist(),
            api.Collect(),
        ]
        self.action_space = gym.spaces.Discrete(len(self.commands))
        self.observation_space = gym.spaces.Dict(
            {name: gym.spaces.Box(0, 100, each.shape) for name, each in self._observe().items()}
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.play = self._start(int(self.np_random.integers(2**63)))
        return self._observe(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        command, reward = self.commands[action], 0.0
        refusal = self.play.send(command)
        if not refusal and isinstance(command, api.Aim):
            error = self.np_random.integers(-self.wobble, self.wobble, endpoint=True)
            due = self.play.raid_odds.targets[command.building].centre_at + error
            self.play.step(due - self.play.read(api.SlapDown).needle_ticks)
            self.play.send(api.StopNeedle())
        if not refusal and isinstance(command, api.Build):
            levels = self.play.read(api.Harbour).levels
            dealt = {name: self.storeys[name] for name in levels}
            reward = 1 / sum(dealt.values()) + (levels == dealt)
        info = {"action_mask": self.action_masks(), "refusal": refusal}
        return self._observe(), reward, self.play.stage != "dice", False, info

    def action_masks(self) -> NDArray[np.int8]:
        legal = set(self.play.legal())
        return np.array([command in legal for command in self.commands], np.int8)

    def _start(self, seed: int) -> api.Play:
        play = api.start("dice", seed, tables=self.tables)
        play.send(api.EnterNode())
        return play

    def _observe(self) -> Observation:
        """Each figure is log(1 + x), since coins run to thousands and chances only to 1."""
        play, wallet = self.play, self.play.read(api.Wallet)
        levels, held = play.read(api.Harbour).levels, play.read(api.Sitting).charms
        table, heist, raid = [0.0] * 3, [0.0] * 3, [[0.0, 0.0]] * self.targets
        if play.stage == "dice":
            table = [
                max(play.bets.values()),
                play.lucky_meter.throws_left if play.lucky_meter else 0,
                bool(play.rival_plans and play.rival_plans.raid_in is not None),
            ]
            if odds := play.heist_odds:
                heist = [odds.alarm_chance, odds.alarms_to_catch, odds.prize]
            for number, target in play.raid_odds.targets.items() if play.raid_odds else ():
                raid[number] = [target.coins, target.centre_ticks]
        figures: dict[str, Any] = {
            "table": [wallet.rolls, wallet.coins, *table],
            "built": [1 + levels.get(name, -1) for name in self.storeys],  # 0 if not dealt
            "charms": [name in held for name in self.tables.dice_charm],
            "heist": heist,
            "raid": raid,
        }
        return {name: np.log1p(each, dtype=np.float32) for name, each in figures.items()}


gym.register("Tessera/Dice-v0", lambda **settings: DiceEnv(**settings), max_episode_steps=2000)

if __name__ == "__main__":
    env, total, over = gym.make("Tessera/Dice-v0"), 0.0, False
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    while not over:
        _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += float(reward)
    print(f"Random legal play earned {total:.2f}")
