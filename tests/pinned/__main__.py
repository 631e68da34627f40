"""`python -m tests.pinned [NAME...]` plays the pinned runs, or those named, without pytest."""

import sys

from tests.pinned import NAMES, play


def main(names):
    if unknown := [name for name in names if name not in NAMES]:
        return f"there is no pinned run {unknown[0]!r}; there are {', '.join(NAMES)}"
    failures = 0
    for name in names or NAMES:
        try:
            print(f"{name}: the same, to tick {play(name).world.tick:,}", flush=True)
        except AssertionError as error:
            failures += 1
            print(error, flush=True)
    return f"{failures} of the pinned runs differ" if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
