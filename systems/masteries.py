"""Masteries: what the carried towers gain when enough of their parts have the same tag."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from components.run.inventory import Assembly
from config.schemas import Config
from systems.parts import stacks_of, tags_of


def parts_by_tag(config: Config, towers: Iterable[Assembly]) -> Counter[str]:
    """How many of the towers' parts have each tag."""
    return Counter(tag for tower in towers for part in tower.parts for tag in tags_of(config, part))


def mastered(config: Config, counts: Mapping[str, int]) -> list[str]:
    """The tags of which there are enough parts, in the order of their names."""
    masteries = ((tag, config.tag_config[tag].mastery) for tag in sorted(counts))
    return [tag for tag, mastery in masteries if mastery and counts[tag] >= mastery.parts]


def with_masteries(config: Config, carried: Mapping[int, Assembly]) -> dict[int, Assembly]:
    """The carried towers as they go into battle: each has the masteries of its own tags."""
    tags = mastered(config, parts_by_tag(config, carried.values()))
    return {
        bench: replace(tower, masteries=tuple(t for t in tags if t in stacks_of(config, tower)))
        for bench, tower in carried.items()
    }


def mastery_abilities(config: Config, tags: Iterable[str]) -> tuple[str, ...]:
    masteries = (config.tag_config[tag].mastery for tag in tags)
    return tuple(name for mastery in masteries if mastery for name in mastery.abilities)
