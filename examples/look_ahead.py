"""A bot for Sweep that tries its moves on forks before it makes one.

    tessera compare --mode sweep --bot casual --bot-after examples/look_ahead.py:careful

It takes the casual player's advice, which is sometimes a slip or a guess. A fork has other mines
that agree with all that can be seen, so a move that goes wrong in any fork is a gamble.
"""

from headless import api

FORKS = 6


def careful(view: api.View) -> object | None:
    advice = view.advice("casual")
    if not isinstance(advice, api.Dig | api.Flag):
        return advice
    forks = [view.fork(seed=FORKS * view.tick + number) for number in range(FORKS)]
    if not any(goes_wrong(fork, advice) for fork in forks):
        return advice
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
