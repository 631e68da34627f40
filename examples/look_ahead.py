"""A bot for Sweep that tries its moves on forks before it makes one.

    tessera compare --mode sweep --runs 20 --bot casual --bot-after examples/look_ahead.py:careful

It takes the casual player's advice, which is sometimes a slip or a guess. A fork has other mines
that agree with all that can be seen, so a move that goes wrong in any fork is a gamble.
If the advice goes wrong in one, it makes more, and takes the nearest move that is sound in all.
"""

from headless import api

FORKS = 8


def careful(view: api.View) -> object | None:
    advice = view.advice("casual")
    if not isinstance(advice, api.Dig | api.Flag):
        return advice
    first, *others = range(FORKS * view.tick, FORKS * (view.tick + 1))
    forks = [view.fork(seed=first)]
    if not goes_wrong(forks[0], advice):
        return advice
    forks += map(view.fork, others)
    moves = [move for move in view.legal() if isinstance(move, api.Dig | api.Flag)]
    moves.sort(key=lambda move: distance(move.cell, advice.cell))
    sound = (move for move in moves if not any(goes_wrong(fork, move) for fork in forks))
    return next(sound, advice)


def goes_wrong(fork: api.Play, move: object) -> bool:
    trial = fork.clone()  # so that the fork serves for the next move too
    trial.send(move)
    if isinstance(move, api.Flag):
        trial.send(api.EndRound())  # which judges it
    return trial.read(api.Fight).mistakes > fork.read(api.Fight).mistakes


def distance(one: tuple[int, int], other: tuple[int, int]) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
