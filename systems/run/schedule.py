import components.run
from config.schemas import Config
from ecs.game import Game, Pacing
from systems.run.audit import audit_run
from systems.run.events import choose_option
from systems.run.nodes import enter_node, leave_node, settle_node, start_run
from systems.run.shop import buy
from systems.run.spoils import take_part
from systems.run.workshop import fit_part, remove_part, set_carried, take_apart

RUN = Game[Config](
    name="run",
    components=components.run,
    setup=lambda world, config: None,
    commands=(
        start_run,
        enter_node,
        leave_node,
        fit_part,
        remove_part,
        take_apart,
        set_carried,
        take_part,
        choose_option,
        buy,
    ),
    pacing=Pacing.UNTIMED,
    systems=(),
    resume=(settle_node,),
    audit=audit_run,
)
