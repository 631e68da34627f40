"""The order in which mods are applied: each after those that it needs, and otherwise as given."""

from collections.abc import Iterator, Sequence

from config.engine.diagnostics import Category, ConfigError, Diagnostic, KeyPath, Problem
from config.engine.mods.files import MANIFEST_FILE
from config.engine.mods.mod import Mod
from config.engine.phrases import nearest, shown
from config.engine.tools.flags import MOST_MODS


def in_order(mods: Sequence[Mod]) -> list[Mod]:
    """The mods in the order of applying. Raises a ConfigError that names each unmet need."""
    if len(mods) > MOST_MODS:
        message = f"this is one mod more than the limit of {MOST_MODS}; leave some out"
        raise ConfigError(_at(each, (), Category.TOO_LARGE, message) for each in mods[MOST_MODS:])
    by_id = {mod.mod_id: mod for mod in reversed(mods)}
    if found := [each for mod in mods for each in _faults(mod, by_id)]:
        raise ConfigError(found)
    ordered: list[Mod] = []

    def place(mod: Mod, waiting: list[Mod]) -> None:
        if mod in waiting:
            raise ConfigError([_circle(waiting[waiting.index(mod) :])])
        if mod not in ordered:
            needed = {need.mod_id for need in mod.manifest.needs}
            for other in (each for each in mods if each.mod_id in needed):
                place(other, [*waiting, mod])
            ordered.append(mod)

    for mod in mods:
        place(mod, [])
    return ordered


def _faults(mod: Mod, by_id: dict[str, Mod]) -> Iterator[Diagnostic]:
    if (first := by_id[mod.mod_id]) is not mod:
        message = f"the mod in {first.place} is also {shown(mod.mod_id)}; use one of the two"
        yield _at(mod, ("mod_id",), Category.DUPLICATE_KEY, message)
    for index, need in enumerate(mod.manifest.needs):
        if not (other := by_id.get(need.mod_id)):
            guess = nearest(need.mod_id, by_id.keys() - {mod.mod_id})
            advice = f"did you mean {shown(guess)}?" if guess else "add that mod, or turn it on"
            message = f"{mod.mod_id} needs {need}, which is not among the mods in use; {advice}"
        elif not need.is_met_by(other.manifest.version):
            message = f"{mod.mod_id} needs {need}, and not {other}; get a version that fits"
        else:
            continue
        yield _at(mod, ("needs", index), Category.DANGLING_REFERENCE, message)


def _circle(mods: list[Mod]) -> Diagnostic:
    chain = ", which needs ".join(each.mod_id for each in (*mods[1:], mods[0]))
    message = f"the needs are circular: {mods[0].mod_id} needs {chain}; remove one of these needs"
    return _at(mods[0], ("needs",), Category.CROSS_FIELD, message)


def _at(mod: Mod, path: KeyPath, category: Category, message: str) -> Diagnostic:
    return mod.files[MANIFEST_FILE].diagnose(Problem(category, path, message))
