"""Whose damage it was: a tower's, shared out among its parts and tags."""

from collections.abc import Iterator, Mapping

from components.defense.towers import Does
from components.run.inventory import Assembly, Part
from config.schemas import Config
from config.schemas.run.tags import EffectKind
from systems.defense.towers.tag_effects import dose_of, doses_of
from systems.parts import stacks_of, table_of, tags_of


def things_in(config: Config, *parts: Part) -> list[str]:
    """The kinds and the tags of some parts, once each."""
    kinds = [f"{table_of(part.slot)}.{part.kind}" for part in parts]
    tags = [f"tag.{tag}" for part in parts for tag in tags_of(config, part)]
    return list(dict.fromkeys(kinds + tags))


def added_by_tags(
    config: Config, tower: Assembly, damage: Mapping[Does, float]
) -> Iterator[tuple[str, float]]:
    """Tags with one effect share its damage equally. A slow or a freeze deals none."""
    stacks = stacks_of(config, tower)
    tags = {kind: [t for t in stacks if config.tag_config[t].effect is kind] for kind in EffectKind}
    dealt: dict[EffectKind, float] = {
        kind: damage.get(Does[kind.name], 0.0) for kind in tags if kind is not EffectKind.STOKE
    }
    if not tags[EffectKind.BURN] and not tags[EffectKind.STOKE]:  # the burn is a pyre's own
        tags[EffectKind.BURN] = tags[EffectKind.SPREAD] + tags[EffectKind.BURST]
    if tags[EffectKind.STOKE]:
        burns = (dose_of(config, tag, stacks[tag]).burn_per_second for tag in tags[EffectKind.BURN])
        stoked = max(dose.burn_per_second for dose in doses_of(config, (*stacks.elements(),), 1.0))
        unstoked = dealt[EffectKind.BURN] * max(burns, default=0.0) / stoked
        dealt |= {EffectKind.BURN: unstoked, EffectKind.STOKE: dealt[EffectKind.BURN] - unstoked}
    for kind, amount in dealt.items():
        yield from ((f"tag.{tag}", amount / len(tags[kind])) for tag in tags[kind])
