import components.run
from config.schemas import Config
from ecs.game import Game, Pacing
from systems.run.audit import audit_run
from systems.run.nodes import enter_node, settle_node, start_run

RUN = Game[Config](
    name="run",
    components=components.run,
    setup=lambda world, config: None,
    commands=(start_run, enter_node),
    pacing=Pacing.TURN_BASED,
    systems=(),
    resume=(settle_node,),
    audit=audit_run,
)
