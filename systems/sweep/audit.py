"""What a loaded fight must satisfy before a rule, or a kernel, may see it."""

from collections.abc import Iterator

from components.run.hero import Lineup, Pack
from components.run.progress import NodeResult, Run
from components.sweep.board import Buried, Cells
from components.sweep.fight import HERO, Fight, Round, Status
from components.sweep.log import Log
from config.schemas import Config
from config.schemas.sweep.enemy import MOST_STANDING
from ecs.world import World
from systems.run.audit import missing_rows
from systems.sweep.board.audit import audit_board
from systems.sweep.board.sight import safe_cells_left
from systems.sweep.combat.fighters import body, foes, living


def audit_pack(world: World, config: Config) -> Iterator[str]:
    pack = world.single(Pack)
    yield from missing_rows(config, (("reward", item) for item in pack.items))
    yield from missing_rows(config, (("aux_item", item) for item in pack.aids))
    dealt = world.single(Lineup).enemies.values() if world.has(Lineup) else ()
    yield from missing_rows(config, (("bestiary", name) for name in dealt))
    if not all(config.reward[item].is_item for item in pack.items):
        yield "the hero carries a reward that is no item"


def audit_fight(world: World, config: Config) -> Iterator[str]:
    fight, fighting = world.single(Fight), world.in_node
    over = world.single(Round).ending or not (living(world) and body(world, HERO).hp)
    if fighting and (world.has(NodeResult) or over or world.single(Run).outcome):
        yield "the fight and the run disagree on whether it has ended"
    steps, statuses = world.single(Log).steps, [status for _, status in world.query(Status)]
    named = [fight.target, *(s.owner for s in statuses), *(n for s in steps for n in (s.who, s.by))]
    are_known = all(HERO <= number < len(foes(world)) for number in named)
    if len(set(fight.foes)) < len(fight.foes) or not are_known:
        yield "it names an enemy that is not in the fight"
    yield from missing_rows(
        config, (("bestiary", f.kind) for f in foes(world) if f.kind is not None)
    )
    if len(living(world)) > MOST_STANDING:
        yield "too many enemies stand at once"
    if any(status.effect_id not in config.status_effect for status in statuses):
        yield "a status is not in its tables"
    yield from audit_board(world.single(Cells), world.single(Buried), config)
    if fighting and safe_cells_left(world.single(Cells)) < 1:
        yield "the board has been cleared"
