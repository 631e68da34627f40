"""How pools take in new rows and drop old ones. One kernel serves pools of every kind.

Each function is given the address of a pool's header, which begins as in `ecs/state/store.py`.
"""

from ecs.arrays import Ints, prefetch
from ecs.compiled.raw import call_method, move_words, words_at
from ecs.kernel import kernel, routine
from ecs.state.store import ADDRESS, CAPACITY, COUNT, HEADER_WORDS, OWNER, WIDTH, WORD_BYTES

STAGED, DROPPED, ATTACHED, BODIES, DROPS = range(5, 10)
"""The extra words in a pool's header.

STAGED and DROPPED point to the stores of its new rows and of the rows that it last dropped. In a
pool of `PooledEntity` records, ATTACHED points to the world's list of `Attached` pools. In an
`Attached` pool, BODIES points to the list of `PooledEntity` pools. DROPS rises whenever the pool
drops rows.
"""
GONE, ID = range(2)
"""The first two words of a pooled record. Only an entity's record has an ID."""
_ROWS_AHEAD = 32
_PAST_ALL = 2**63 - 1


@kernel
def join_staged(address: int) -> int:
    """Put the staged rows at the end of the pool."""
    pool = _header(address)
    staged = _header(pool[STAGED])
    _append(pool, staged, 0, staged[COUNT])
    staged[COUNT] = 0
    return 0


@kernel
def drop_gone(address: int) -> int:
    """Move the rows that are gone to the pool's dropped rows, and remove what was attached."""
    pool = _header(address)
    dropped, words, width = _header(pool[DROPPED]), _words(pool), pool[WIDTH]
    dropped[COUNT] = kept = start = 0
    for row in range(_first_gone(words, width), pool[COUNT]):
        prefetch(words, (row + _ROWS_AHEAD) * width)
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
    """Merge staged `Attached` records in order of id. Each replaces any row with the same id."""
    pool = _header(address)
    staged, width = _header(pool[STAGED]), pool[WIDTH]
    if not staged[COUNT]:
        return 0
    if not _is_ordered(staged):
        call_method(pool[OWNER], "order_staged", 0)
    ids = _words(staged)[ID:]
    _require_owners(pool, ids, width)
    _remove(pool, ids, width)
    _reserve(pool, pool[COUNT] + staged[COUNT])
    end = pool[COUNT]
    for new in range(staged[COUNT] - 1, -1, -1):  # from the back, so that each row moves once
        row = end
        while row and _words(pool)[(row - 1) * width + ID] > ids[new * width]:
            row -= 1
        _copy(pool, row + new + 1, pool, row, end - row)
        _copy(pool, row + new, staged, new, 1)
        end = row
    pool[COUNT] += staged[COUNT]
    staged[COUNT] = 0
    return 0


@kernel
def require_owners(address: int, ids: Ints) -> None:
    """Raise LookupError unless every one of these entities exists. `ids` is in rising order."""
    _require_owners(_header(address), ids, 1)


@kernel
def remove_rows(address: int, ids: Ints) -> None:
    """Remove any rows that the pool has for these entities. `ids` is in rising order."""
    _remove(_header(address), ids, 1)


@routine
def _first_gone(words: Ints, width: int) -> int:
    """The first row that is gone, or else the count of rows, as it is in most ticks."""
    row = 0
    while row * width < len(words) and not words[row * width + GONE]:
        prefetch(words, (row + _ROWS_AHEAD) * width)
        row += 1
    return row


@routine
def _remove(pool: Ints, ids: Ints, stride: int) -> None:
    kept = start = 0
    for at in range(0, len(ids) if pool[COUNT] else 0, stride):
        row = _first_from(pool, ids[at], start)
        if _id_at(pool, row) == ids[at]:
            kept, start = _keep(pool, kept, start, row), row + 1
    pool[COUNT] = _keep(pool, kept, start, pool[COUNT])


@routine
def _keep(pool: Ints, kept: int, start: int, end: int) -> int:
    """Close the gap before the rows from `start` to `end`. Returns how many are now kept."""
    if kept != start:
        _copy(pool, kept, pool, start, end - start)
    return kept + end - start


@routine
def _first_from(pool: Ints, entity: int, row: int) -> int:
    """The first row from `row` on whose id is at least `entity`, by a galloping search."""
    stride = 1
    while _id_at(pool, row) < entity:
        if _id_at(pool, row + stride) < entity:
            row, stride = row + stride, stride * 2
        else:
            row, stride = row + (stride == 1), max(stride >> 1, 1)
    return row


@routine
def _id_at(pool: Ints, row: int) -> int:
    entity: int = _words(pool)[row * pool[WIDTH] + ID] if row < pool[COUNT] else _PAST_ALL
    return entity


@routine
def _require_owners(attached: Ints, ids: Ints, stride: int) -> None:
    """Look for each entity first in the pool of the previous one. Ask Python if no pool has it."""
    bodies = _words(_header(attached[BODIES]))
    body = row = 0
    for at in range(0, len(ids), stride):
        for _ in range(len(bodies)):
            row = _first_from(_header(bodies[body]), ids[at], row)
            if _id_at(_header(bodies[body]), row) == ids[at]:
                break
            body, row = (body + 1) % len(bodies), 0
        else:
            call_method(attached[OWNER], "require_entity", ids[at])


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
