"""Parts made for a preview: as JSON, one in words, or many as a distribution."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from components.run.inventory import Part
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.rng import Draws, RngService
from render.parts.wording import describe_part
from systems.parts import row_of
from systems.run.making import deal_slots, make_part, roll_quality

_BAR = 40


def make_parts(
    config: Config, rng: RngService, count: int, quality: int | None, depth: int
) -> list[Part]:
    draws, (loot, _) = Draws(rng.derive_at("parts", 1)), config.loot.locate(1, depth)
    slots = deal_slots(draws, count)
    return [make_part(config, draws, slot, quality or roll_quality(draws, loot)) for slot in slots]


def as_json(config: Config, part: Part) -> dict[str, Any]:
    return {
        "slot": part.slot,
        "kind": part.kind,
        "quality": part.quality,
        "tags": part.tags,
        "innate_tags": row_of(config, part).innate_tags,
        "durability": part.durability,
    }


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
