"""`tessera preview relics`: what each relic for battles is worth."""

from typing import TYPE_CHECKING, Any

from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from ecs.rng import MAX_SEED
from headless.run.preview_flags import NO_FLAGS, PreviewFlags, print_preview
from systems.product import PRODUCT

if TYPE_CHECKING:
    from headless.run.weighing import Worth

_LEGEND = """\
battles       those in which it was tried; a run that already holds it is left out
enemy health  with this relic, the same battle is still won against so much more
best in       the battles in which it did better than every other relic here"""


def relics(
    *, mode: str | None = None, relic: list[str] | None = None, flags: PreviewFlags = NO_FLAGS
) -> int:
    """Weigh relics, by how much more health the enemies can have in a battle that is still won.

    The expert plays --count runs, with the mode's kits in turn, and one battle of each is used.
    Ask for 50 or more. Each takes about half a second, and a tenth more for each relic.

    Args:
        mode: A row of modes.toml that has battles; the first mode if left out.
        relic: A row of relic.toml. Give it again for more. All the mode's if left out.
    """
    from headless.engine.starting import terms_asked  # these load the compiler
    from headless.engine.terminal import progress
    from headless.run import weighing

    config, rng = flags.tables_and_seed()
    mode = terms_asked(PRODUCT, config, mode=mode)["mode"]
    if not config.modes[mode].has_battles:
        raise UsageError(f"the mode {shown(mode)} has no battles; weigh its relics with `sim`")
    known = [name for name, row in config.relic.items() if weighing.acts_in_battle(row)]
    for name in relic or ():
        if name not in config.relic:
            fault = f"there is no relic {shown(name)} (a new one needs its --mod or --data-root)"
            raise UsageError(f"{fault}; {way_out(name, known)}")
        if name not in known:
            raise UsageError(f"{shown(name)} does nothing in a battle; weigh it with `sim`")
    if not (names := [*dict.fromkeys(relic or ())] or weighing.relics_for_battles(config, mode)):
        raise UsageError(f"the mode {shown(mode)} offers no relic for battles; give --relic")
    battles, count = [], flags.count or 1
    with progress("Fighting battles", 0, count) as advance:
        for number in range(count):
            seed = (rng.master_seed + number) % (MAX_SEED + 1)
            battles.append(weighing.steps_gained(config, mode, seed, names))
            advance()
    worths = weighing.worths(battles)
    if flags.json:
        return print_preview(rng, {"mode": mode, "relics": list(map(_as_json, worths))})
    return print_preview(rng, _as_text(worths))


def _as_json(worth: "Worth") -> dict[str, Any]:
    interval = worth.percent.interval if worth.battles > 1 else [None, None]
    return worth._asdict() | {"percent": worth.percent.value, "interval": interval}


def _as_text(worths: "list[Worth]") -> str:
    if not worths:
        return "Every run already held these relics, so there was nothing to weigh."
    width = max(len(each.relic) for each in worths) + 2
    lines = [f"{'':{width}}{'battles':>7}{'enemy health':>14}{'95% interval':>20}{'best in':>9}"]
    for name, battles, (percent, low, high), times_best in worths:
        interval = f"{low:+.1f}% to {high:+.1f}%" if battles > 1 else "-"
        lines.append(f"{name:{width}}{battles:7}{percent:+13.1f}%{interval:>20}{times_best:9}")
    return "\n".join([*lines, "", _LEGEND])
