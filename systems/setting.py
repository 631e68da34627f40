"""What a run is played under: its mode's features, its difficulty, its talents and its theme."""

from components.run.progress import Run, Segment
from config.schemas import Config, Mode
from config.schemas.run.features import Feature
from config.schemas.run.meta import Difficulty
from config.schemas.run.theme import ThemeRow
from ecs.world import World


def mode_row(world: World, config: Config) -> Mode:
    return config.modes[world.single(Run).mode]


def is_on(world: World, config: Config, feature: Feature) -> bool:
    return feature in mode_row(world, config).features


def difficulty_of(world: World, config: Config) -> Difficulty:
    return config.meta.difficulty[world.single(Run).difficulty or config.meta.usual_difficulty]


def talent_total(world: World, config: Config, name: str) -> int:
    """The sum of one field over the run's talents."""
    talents = config.meta.talent
    return sum(getattr(talents[each], name) for each in world.single(Run).talents)


def theme_of(world: World, config: Config) -> ThemeRow | None:
    theme = world.single(Run).theme
    return config.theme[theme] if theme else None


def is_last_node(world: World, config: Config) -> bool:
    return world.single(Run).nodes_cleared + 1 == mode_row(world, config).length


def segment_of(world: World, config: Config) -> Segment:
    """The nodes that this run plays: all of its mode's, unless it began from a scenario."""
    return (
        world.single(Segment) if world.has(Segment) else Segment(0, mode_row(world, config).length)
    )


def nodes_played(world: World) -> int:
    """How many nodes were cleared, not counting any that a scenario skipped."""
    skipped = world.single(Segment).skipped if world.has(Segment) else 0
    return world.single(Run).nodes_cleared - skipped
