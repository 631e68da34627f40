"""Hides rewards in a new board, and steers the supply of knives and other items."""

from collections.abc import Iterable

import numpy as np

from components.sweep.board import NO_REWARD, Buried, Cells, Mark
from config.schemas import Config
from config.schemas.sweep.reward import RewardKind, RewardPool, RewardRow
from ecs.arrays import IntGrid, Ints
from ecs.kernel import kernel
from ecs.rng import MAX_SEED, Draws
from ecs.splitmix import chance

_DAMAGING = (RewardKind.DAMAGE_ITEM, RewardKind.INSTANT_AOE)
_TAKEN = -1


class Supply:
    """Buries rewards in the closed cells of a new board, or of a fork's.

    Cells are numbered line by line, and rewards by their place among the rows that have a weight.
    """

    def __init__(self, config: Config, draws: Draws, cells: Cells, mines: IntGrid) -> None:
        self._rules, self._draws = config.reward_config, draws
        self._cells, self._mines = cells, mines
        self._rows = [row for row in config.reward.values() if row.weight]
        self._clear_pool = config.biome[cells.biome].pool_tag if cells.biome else ""
        self._item_was_found = item_was_found(cells, config)
        self._damage_found = sum(config.reward[name].category in _DAMAGING for name in cells.found)
        free = (mines == 0) & (cells.marks != Mark.OPEN.value)
        self._room = np.where(free, cells.fog, _TAKEN).ravel()
        """For each cell, 1 if it is under fog, 0 if it is in the clear, or _TAKEN if it is not
        free."""
        self._rewards = np.full(len(self._room), NO_REWARD, np.int64)

    def bury(self, boards_before: int, items_given: int) -> Buried:
        """A fight's first board holds a knife, and each later one may hold an item."""
        if boards_before:
            items_given += self._item_was_found or self._may_hide_item(items_given)
        elif not self._item_was_found:
            pool = self._pool(RewardPool.ACTIVE_INJECT)
            self._hide(n for n in pool if _is_knife(self._rows[n], self._rules.p_min))
        self._scatter()
        foggy = bool(self._cells.fog.any())
        pools = self._clear_pool, RewardPool.CLEAR_DEFAULT
        own, usual = (self._suited(self._pool(pool), foggy) for pool in pools)
        prize = self._rows[self._draw(own or usual)]
        used = sorted({*self._rewards.tolist()} - {NO_REWARD})
        places = np.searchsorted(used, self._rewards)
        places[self._rewards == NO_REWARD] = NO_REWARD
        rewards, names = places.reshape(self._mines.shape), [self._rows[n].reward_id for n in used]
        return Buried(self._mines, rewards, names, prize.reward_id, items_given)

    def _may_hide_item(self, items_given: int) -> bool:
        """Hide an item by chance, and return whether it did.

        On a fork's board, the more cells have been dug without finding one, the less likely it is.
        """
        odds, dug = self._rules.active_p0, self._cells.dug
        for _ in range(min(items_given, 100)):
            odds *= self._rules.active_decay
        ruled_out = dug and odds * dug / (dug + int((self._room != _TAKEN).sum()))
        if hides := self._draws.fraction() * (1 - ruled_out) < odds - ruled_out:
            self._hide(self._pool(RewardPool.ACTIVE_INJECT))
        return hides

    def _scatter(self) -> None:
        """Fill free cells at random.

        If too few then hold damage for `k_dmg`, bury the rest one by one.
        """
        pool, rules = self._pool(RewardPool.SAFE_CELL), self._rules
        weights = np.zeros((2, len(self._rows)), np.int64)
        for foggy in (False, True):
            for number in self._suited(pool, foggy):
                weights[int(foggy), number] = self._rows[number].weight
        damaging = np.array([row.category in _DAMAGING for row in self._rows], np.int64)
        laid = int(damaging[self._rewards[self._rewards != NO_REWARD]].sum())
        wanted = rules.k_dmg - laid - self._damage_found
        seed, ends = self._draws.integer(0, MAX_SEED), weights.cumsum(axis=1)
        room, odds, redraws = self._room, rules.cell_reward_chance, rules.n_draft
        found = draft_rewards(room, ends, damaging, odds, wanted, redraws, seed, self._rewards)
        harmful = [number for number in pool if damaging[number]] or [
            number for number in self._pool(RewardPool.ACTIVE_INJECT) if damaging[number]
        ]
        if found < wanted:
            room[(self._rewards != NO_REWARD) & (damaging[self._rewards] == 1)] = _TAKEN
        for _ in range(min(wanted - found, int((room != _TAKEN).sum()))):
            self._hide(harmful)

    def _hide(self, choices: Iterable[int]) -> None:
        """Bury one of these rewards, if possible in a cell whose fog allows its tier."""
        rows, free = list(choices), self._room != _TAKEN
        if not free.any():
            return
        allowed = free if self._suited(rows, True) else self._room == 0
        cells = np.flatnonzero(allowed if allowed.any() else free)
        cell = cells[self._draws.integer(0, len(cells) - 1)]
        self._rewards[cell] = self._draw(self._suited(rows, self._room[cell] == 1) or rows)
        self._room[cell] = _TAKEN

    def _pool(self, pool: str) -> list[int]:
        return [number for number, row in enumerate(self._rows) if row.pool_tag == pool]

    def _suited(self, rows: list[int], foggy: bool) -> list[int]:
        return [n for n in rows if not foggy or self._rows[n].tier >= self._rules.t_fog_min]

    def _draw(self, rows: list[int]) -> int:
        return self._draws.weighted(rows, [self._rows[number].weight for number in rows])


def item_was_found(cells: Cells, config: Config) -> bool:
    return any(config.reward[name].pool_tag == RewardPool.ACTIVE_INJECT for name in cells.found)


def _is_knife(row: RewardRow, least_power: int) -> bool:
    return row.category is RewardKind.DAMAGE_ITEM and row.power >= least_power


@kernel
def draft_rewards(
    room: Ints,
    ends: IntGrid,
    damaging: Ints,
    odds: float,
    wanted: int,
    redraws: int,
    seed: int,
    rewards: Ints,
) -> int:
    """Fill the free cells afresh until `wanted` of them hold damage, and return how many do.

    `ends` has the running totals of the rewards' weights: one line for clear cells, and one for
    fog.
    """
    found = 0
    for draft in range(1 + redraws):
        found = 0
        for cell in range(len(room)):
            if room[cell] == _TAKEN:
                continue
            draw, rewards[cell] = 2 * (draft * len(room) + cell), NO_REWARD
            if chance(seed, draw) < odds:
                line = ends[room[cell]]
                rewards[cell] = np.searchsorted(line, int(chance(seed, draw + 1) * line[-1]) + 1)
                found += damaging[rewards[cell]]
        if found >= wanted:
            break
    return found
