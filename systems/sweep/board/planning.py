"""What kind of board a place has: its size for the rank of the fight, its biome and variations."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from components.run.biomes import Biomes
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.sweep.board import BoardGenRow, Ground
from config.schemas.sweep.enemy import Rank
from config.schemas.sweep.variation import BiomeRow, VariationRow
from ecs.rng import Draws
from ecs.world import World
from systems.setting import mode_row


class Plan(NamedTuple):
    """All that is known of a fight's boards before any is made."""

    row: BoardGenRow
    biome: BiomeRow | None
    choices: list[list[VariationRow]]
    """For each kind of variation that applies, the rows from which each board draws one."""

    @property
    def variations(self) -> list[VariationRow]:
        return [each for rows in self.choices for each in rows]

    def draw_variations(self, draws: Draws) -> list[VariationRow]:
        return [draws.choice(rows) for rows in self.choices]


def draw_biomes(world: World, config: Config) -> None:
    """Shuffle the biomes as a level begins. Each place then has the first that its row allows."""
    if config.biome and mode_row(world, config).has_delves:
        with world.rng.open_stream("biome") as draws:
            world.put(Biomes(draws.shuffled(config.biome)))


def biome_at(world: World, config: Config, place: Place) -> BiomeRow | None:
    return biome_among(config, place, world.single(Biomes).order if world.has(Biomes) else [])


def biome_among(config: Config, place: Place, order: list[str]) -> BiomeRow | None:
    """The first biome in `order` that the place allows. One added since the shuffle comes last."""
    allowed = config.board_gen.locate(*place)[0].board_biome
    names = (name for name in (*order, *allowed) if name in allowed and name in config.biome)
    return next((config.biome[name] for name in names), None)


def plan_at(
    world: World,
    config: Config,
    place: Place,
    rank: Rank = Rank.ORDINARY,
    forced: Collection[str] = (),
) -> Plan:
    """`forced` are the enemy's own variations, which take the place of others of their kind."""
    return plan_in(config, place, biome_at(world, config, place), rank, forced)


def plan_in(
    config: Config,
    place: Place,
    biome: BiomeRow | None,
    rank: Rank = Rank.ORDINARY,
    forced: Collection[str] = (),
) -> Plan:
    row = config.board_gen.locate(*place)[0].for_rank(rank)
    own = biome and biome.biome_id
    tags = [tag for tag in row.board_biome if tag == own or tag not in config.biome]
    suited = [each for each in config.variation.values() if each.suits(place[0], row, tags)]
    brought = [each for name in forced if (each := config.variation[name]).fits(row)]
    choices = (
        [each for each in brought if each.kind is kind]
        or [each for each in suited if each.kind is kind]
        for kind in (*Ground, None)
    )
    return Plan(row, biome, [rows for rows in choices if rows])


def every_plan(
    config: Config, place: Place, rank: Rank = Rank.ORDINARY, forced: Collection[str] = ()
) -> Iterator[Plan]:
    """One for each biome that the place may draw."""
    tags = config.board_gen.locate(*place)[0].board_biome
    biomes: list[BiomeRow | None] = [config.biome[tag] for tag in tags if tag in config.biome]
    return (plan_in(config, place, biome, rank, forced) for biome in biomes or [None])
