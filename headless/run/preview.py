"""`tessera preview`: what the tables would give. Each game adds a preview to those of the run."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from cyclopts import App, Parameter, validators

from components.run.inventory import Part
from config.engine.tools.flags import UsageError, WholeNumber
from config.schemas import Config
from config.schemas.run.parts import Slot
from config.schemas.run.quality import BEST, WORST
from ecs.rng import Draws
from headless.run.commands import PREVIEW_HELP
from headless.run.preview_flags import NO_FLAGS, Depth, PreviewFlags, print_preview
from headless.run.preview_relics import relics
from headless.run.registry import of_each_game
from render.parts.wording import describe_part
from systems.parts import row_of
from systems.run.making import deal_slots, make_part, roll_quality

_BAR = 40

Quality = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=WORST, lte=BEST))]


def parts(*, quality: Quality = None, depth: Depth = None, flags: PreviewFlags = NO_FLAGS) -> int:
    """Make parts as a run would. One is described, and many are summed up.

    Args:
        quality: From 1, the worst, to 5, the best. If left out, it is rolled on loot.toml.
        depth: The node whose row of loot.toml is used, from 0, which is the default.
    """
    if quality and depth is not None:
        raise UsageError("--depth decides the odds of each quality; give it or --quality, not both")
    config, rng = flags.tables_and_seed()
    draws, (loot, _) = Draws(rng.derive_at("parts", 1)), config.loot.locate(1, depth or 0)
    slots = deal_slots(draws, flags.count or 1)
    made = [make_part(config, draws, slot, quality or roll_quality(draws, loot)) for slot in slots]
    if flags.json:
        return print_preview(rng, {"parts": [as_json(config, part) for part in made]})
    return print_preview(rng, as_text(config, made))


def as_json(config: Config, part: Part) -> dict[str, Any]:
    rolled = {name: getattr(part, name) for name in ("slot", "kind", "quality", "tags")}
    return rolled | {"innate_tags": row_of(config, part).innate_tags, "durability": part.durability}


def as_text(config: Config, parts: list[Part]) -> str:
    if len(parts) == 1:
        return describe_part(config, parts[0])
    qualities = {q: f"{q} {row.display_name}" for q, row in sorted(config.quality.items())}
    counts = [str(count) for count in sorted(len(part.tags) for part in parts)]
    blocks = [
        f"{len(parts):,} parts",
        _chart("Quality", (qualities[p.quality] for p in parts), len(parts), qualities.values()),
        _chart("Tags rolled on a part", counts, len(parts)),
    ]
    for slot in Slot:
        if alike := [part for part in parts if part.slot is slot]:
            tags = (tag for part in alike for tag in part.tags)
            blocks.append(_chart(f"Kinds of {slot}", sorted(p.kind for p in alike), len(alike)))
            blocks.append(_chart(f"Of each {slot}, the chance of", tags, len(alike), config.tag))
    return "\n\n".join(blocks)


def _chart(title: str, values: Iterable[str], total: int, always: Iterable[str] = ()) -> str:
    counts = Counter(dict.fromkeys(always, 0))
    counts.update(values)
    width = max(map(len, counts))
    lines = (
        f"  {name:<{width}}  {count / total:6.1%}  {'#' * round(_BAR * count / total)}".rstrip()
        for name, count in counts.items()
    )
    return "\n".join([title, *lines])


app = App(name="preview", help=PREVIEW_HELP)
app.command(parts)
app.command(relics)
for command in of_each_game("preview").values():
    app.command(command)
