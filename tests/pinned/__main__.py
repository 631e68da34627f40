"""`python -m tests.pinned [NAME...]` plays the pinned runs, or those named, without pytest.

Each is played one tick at a time, and again with each gap between commands in one `advance`.
"""

import sys

from tests.pinned import NAMES, in_one_advance, play


def main(names):
    if unknown := [name for name in names if name not in NAMES]:
        return f"there is no pinned run {unknown[0]!r}; there are {', '.join(NAMES)}"
    failures = 0
    for name in names or NAMES:
        try:
            hashes = {play(name).state_hash(), play(name, in_one_advance).state_hash()}
            assert len(hashes) == 1, f"{name}: an advance ends in another state than single ticks"
            print(f"{name}: the same, and ends on {hashes.pop()}", flush=True)
        except AssertionError as error:
            failures += 1
            print(error, flush=True)
    return f"{failures} of the pinned runs differ" if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
