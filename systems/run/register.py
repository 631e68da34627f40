"""The run as the runtime sees it: a game that lasts while the others come and go."""

import components.run
from config.schemas import Config
from ecs.game import Game, Pacing
from ecs.rng import Stream
from systems.run import (
    audit,
    conditions,
    events,
    forge,
    nodes,
    relics,
    reworking,
    shop,
    spoils,
    starting,
    workshop,
)
from systems.run.candidates import candidates
from systems.run.sights import SIGHTS
from systems.run.triggers import RUNNER

RUN = Game[Config](
    name="run",
    components=components.run,
    setup=lambda world, config: None,
    commands=(
        starting.start_run,
        nodes.enter_node,
        nodes.leave_node,
        workshop.fit_part,
        workshop.remove_part,
        workshop.take_apart,
        workshop.set_carried,
        spoils.take_part,
        events.choose_option,
        shop.buy,
        shop.buy_good,
        shop.sell,
        shop.pay_to_restock,
        forge.repair,
        forge.repair_all,
        forge.merge_parts,
        forge.move_tag,
        reworking.raise_quality,
        reworking.reroll_tags,
        workshop.fit_accessory,
        starting.choose_theme,
        relics.take_relic,
    ),
    pacing=Pacing.UNTIMED,
    systems=(),
    resume=(nodes.settle_node,),
    refit=(conditions.note_conditions,),
    audit=audit.audit_run,
    candidates=candidates,
    sights=SIGHTS,
)


# Never change a salt, since the result of every seed depends on it.
RUN_STREAMS = (
    Stream("bot", 0x2D358DCCAA6C78A5),
    Stream("parts", 0x4B33A62ED433D4A3),
    Stream("shop", 0x6A09E667F3BCC909),
    Stream("events", 0x3C6EF372FE94F82B),
    Stream("chart", 0x428A2F98D728AE22),
    Stream("goods", 0x7137449123EF65CD),
    Stream(RUNNER.stream, 0xB5C0FBCFEC4D3B2F),
    Stream("relics", 0xD807AA98A3030242),
)
