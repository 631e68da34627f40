"""Relics: dealing them, gaining them, and taking one of those that the spoils offer."""

from dataclasses import dataclass

from components.run.progress import Run
from components.run.visits import Spoils
from config.schemas import Config, Relic
from config.schemas.run.holdings import Rarity
from config.schemas.run.modes import ModeRow
from ecs.game import Refusal, checked
from ecs.world import World
from systems.offers import deal_offer, note_offer, note_taken
from systems.run.abilities.events import Gained
from systems.run.conditions import note_conditions
from systems.run.health import following_full_health
from systems.run.stages import Stage, why_not_now
from systems.run.triggers import happen
from systems.setting import mode_row


@dataclass(frozen=True, slots=True)
class TakeRelic:
    """Take the relic at an index of `Spoils.relics`. `LeaveNode` declines them all."""

    choice: int


def relics_of(config: Config, mode: ModeRow, pool: str | None = None) -> list[Relic]:
    """The relics that a mode can offer, from one pool or else from all of its pools."""
    pools = (pool,) if pool else mode.relic_pools
    return [row for row in config.relic.values() if row.pool in pools and mode.allows(row.needs)]


def deal_relics(
    world: World,
    config: Config,
    count: int | None = None,
    least: Rarity = Rarity.COMMON,
    pool: str | None = None,
) -> list[str]:
    """Draw relics that are not held, from one pool or else from all of the mode's pools.

    Relics below the rarity `least` are drawn only if no rarer one is left.
    """
    mode, held = mode_row(world, config), world.single(Run).relics
    rows = [row for row in relics_of(config, mode, pool) if row.key not in held]
    if not rows or count == 0:
        return []
    odds = config.feature_rules.offers
    weights = {row.key: getattr(odds, row.rarity) for row in rows}
    finer = {row.key: weights[row.key] for row in rows if row.rarity.rank >= least.rank}
    with world.rng.open_stream("relics") as draws:
        dealt = deal_offer(world, config, draws, "relic", finer, count)
        return dealt or deal_offer(world, config, draws, "relic", weights, count)


def offer_relics(
    world: World, config: Config, spoils: Spoils, least: Rarity, pool: str | None = None
) -> None:
    spoils.relics = deal_relics(world, config, least=least, pool=pool)
    note_offer(world, "relic", spoils.relics)


def gain_relic(world: World, config: Config, name: str) -> None:
    if name not in (run := world.single(Run)).relics:
        with following_full_health(world, config):
            run.relics += (name,)
        note_conditions(world, config)
        happen(world, config, Gained, only=config.relic[name])


def why_not_take_relic(world: World, config: Config, command: TakeRelic) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SPOILS):
        return refusal
    spoils = world.single(Spoils)
    is_offered = spoils.relic_taken is None and 0 <= command.choice < len(spoils.relics)
    return None if is_offered else Refusal("run.no_such_choice")


@checked(why_not_take_relic)
def take_relic(world: World, config: Config, command: TakeRelic) -> None:
    spoils = world.single(Spoils)
    spoils.relic_taken = command.choice
    note_taken(world, "relic", spoils.relics[command.choice])
    gain_relic(world, config, spoils.relics[command.choice])
