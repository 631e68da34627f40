"""What is kept of one run. It is all text and whole numbers, so it is the same on any machine."""

from dataclasses import dataclass, field

FAILED = "failed"
WIN_RATE = "win_rate"

FIGURES = {
    WIN_RATE: "Win rate",
    "nodes_cleared": "Nodes cleared",
    "ticks": "Ticks",
    "kills": "Kills",
    "gold_won": "Gold won",
    "parts_gained": "Parts gained",
    "base_health_lost": "Base health lost",
    "extra_waves": "Extra waves banked",
    "rounds": "Rounds of Sweep",
    "clears": "Boards cleared",
    "perfect_clears": "Perfect boards",
    "mistakes": "Mistakes",
    "throws": "Throws",
    "lucky_dice": "Lucky Dice",
    "coins": "Coins won",
    "buildings": "Buildings finished",
}
"""All that is counted for each run. Scripts rely on the names."""

SERIES = {
    "base_health": "Base health after each battle, %",
    "hero_health": "Hero's health after each fight, %",
    "gold": "Gold after each node",
}


@dataclass(slots=True)
class RunRecord:
    """A thing, such as a part, is named `table.row`."""

    seed: int
    outcome: str = FAILED
    error: str = ""
    state_hash: str = ""
    figures: dict[str, int] = field(default_factory=dict)
    route: list[str] = field(default_factory=list)
    """The kind of each node played."""
    series: dict[str, dict[str, int]] = field(default_factory=dict)
    """By name, then by the number of the node, from 1."""
    damage: dict[str, int] = field(default_factory=dict)
    """By part and by tag, what the towers that had it dealt."""
    tag_damage: dict[str, int] = field(default_factory=dict)
    """What each tag itself added."""
    offered: dict[str, int] = field(default_factory=dict)
    """In how many nodes each thing could have been picked."""
    picked: dict[str, list[int]] = field(default_factory=dict)
    """The nodes in which it was."""
    lucky: dict[str, int] = field(default_factory=dict)
    lucky_coins: dict[str, int] = field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return self.outcome == FAILED

    @property
    def won(self) -> bool:
        return bool(self.figure(WIN_RATE))

    def figure(self, name: str) -> int:
        return self.figures.get(name, 0)
