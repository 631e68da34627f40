"""How pools take in new rows and drop old ones. One kernel serves pools of every kind.

Each function is given the address of a pool's header, whose words `ecs/store.py` describes.
"""

from ecs.arrays import Ints
from ecs.compiled.raw import call_method, move_words, words_at
from ecs.kernel import kernel, routine
from ecs.store import (
    ADDRESS,
    ATTACHED,
    BODIES,
    CAPACITY,
    COUNT,
    DROPPED,
    DROPS,
    HEADER_WORDS,
    OWNER,
    STAGED,
    WIDTH,
    WORD_BYTES,
)

GONE, ID = range(2)
"""The first words of a pooled record. Only an entity's has the second."""


@kernel
def join_staged(address: int) -> int:
    """Put the staged rows at the end of the pool."""
    pool = _header(address)
    staged = _header(pool[STAGED])
    if staged[COUNT]:
        _append(pool, staged, 0, staged[COUNT])
        staged[COUNT] = 0
    return 0


@kernel
def drop_gone(address: int) -> int:
    """Move the rows that are gone to the pool's dropped rows, and remove what was attached."""
    pool = _header(address)
    dropped, words, width = _header(pool[DROPPED]), _words(pool), pool[WIDTH]
    dropped[COUNT] = kept = start = 0
    for row in range(pool[COUNT]):
        if words[row * width + GONE]:
            _append(dropped, pool, row, 1)
            kept, start = _keep(pool, kept, start, row), row + 1
    if start:
        pool[COUNT] = _keep(pool, kept, start, pool[COUNT])
        pool[DROPS] += 1
        if pool[ATTACHED]:
            for attached in _words(_header(pool[ATTACHED])):
                _remove(_header(attached), _words(dropped)[ID:], width)
    return 0


@kernel
def merge_staged(address: int) -> int:
    """Put staged records of living entities among the others, each in place of any with its id."""
    pool = _header(address)
    staged, width = _header(pool[STAGED]), pool[WIDTH]
    if not staged[COUNT]:
        return 0
    if not _is_ordered(staged):
        call_method(pool[OWNER], "order_staged", 0)
    ids = _words(staged)[ID:]
    for at in range(0, len(ids), width):
        if not _has_body(pool, ids[at]):
            call_method(pool[OWNER], "require_entity", ids[at])
    _remove(pool, ids, width)
    _reserve(pool, pool[COUNT] + staged[COUNT])
    end = pool[COUNT]
    for new in range(staged[COUNT] - 1, -1, -1):  # from the back, so that each row moves once
        row = _first_from(pool, ids[new * width], 0, end)
        _copy(pool, row + new + 1, pool, row, end - row)
        _copy(pool, row + new, staged, new, 1)
        end = row
    pool[COUNT] += staged[COUNT]
    staged[COUNT] = 0
    return 0


@kernel
def remove_rows(address: int, ids: Ints) -> None:
    """Remove the rows of those entities, which are in rising order, that the pool has."""
    _remove(_header(address), ids, 1)


@routine
def _remove(pool: Ints, ids: Ints, stride: int) -> None:
    words, kept, start = _words(pool), 0, 0
    for at in range(0, len(ids) if pool[COUNT] else 0, stride):
        row = _first_from(pool, ids[at], start, pool[COUNT])
        if row < pool[COUNT] and words[row * pool[WIDTH] + ID] == ids[at]:
            kept, start = _keep(pool, kept, start, row), row + 1
    pool[COUNT] = _keep(pool, kept, start, pool[COUNT])


@routine
def _keep(pool: Ints, kept: int, start: int, end: int) -> int:
    """Close the gap before the rows from `start` to `end`. Returns how many are now kept."""
    if kept != start:
        _copy(pool, kept, pool, start, end - start)
    return kept + end - start


@routine
def _first_from(pool: Ints, entity: int, low: int, high: int) -> int:
    """Of the rows from `low` to `high`, the first whose id is not below `entity`."""
    words = _words(pool)
    while low < high:
        middle = (low + high) >> 1
        if words[middle * pool[WIDTH] + ID] < entity:
            low = middle + 1
        else:
            high = middle
    return low


@routine
def _has_body(attached: Ints, entity: int) -> bool:
    """Whether some pool of `PooledEntity` records has this entity."""
    for address in _words(_header(attached[BODIES])):
        pool = _header(address)
        row = _first_from(pool, entity, 0, pool[COUNT])
        if row < pool[COUNT] and _words(pool)[row * pool[WIDTH] + ID] == entity:
            return True
    return False


@routine
def _is_ordered(store: Ints) -> bool:
    words, width, ordered = _words(store), store[WIDTH], True
    for at in range(width + ID, len(words), width):
        ordered &= words[at - width] < words[at]
    return ordered


@routine
def _append(target: Ints, source: Ints, start: int, count: int) -> None:
    _reserve(target, target[COUNT] + count)
    _copy(target, target[COUNT], source, start, count)
    target[COUNT] += count


@routine
def _copy(target: Ints, to: int, source: Ints, start: int, count: int) -> None:
    size = source[WIDTH] * WORD_BYTES
    move_words(target[ADDRESS] + to * size, source[ADDRESS] + start * size, count * source[WIDTH])


@routine
def _reserve(store: Ints, count: int) -> None:
    if count > store[CAPACITY]:
        call_method(store[OWNER], "reserve", count)


@routine
def _words(store: Ints) -> Ints:
    return words_at(store[ADDRESS], store[COUNT] * store[WIDTH])


@routine
def _header(address: int) -> Ints:
    return words_at(address, HEADER_WORDS)
