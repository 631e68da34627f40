"""The run as the runtime sees it: a game that lasts while the others come and go."""

import components.run
from config.schemas import Config
from ecs.game import Game, Pacing
from ecs.rng import Stream
from systems.run.audit import audit_run
from systems.run.events import choose_option
from systems.run.goods import fit_accessory
from systems.run.nodes import enter_node, leave_node, settle_node
from systems.run.reworking import raise_quality, repair, reroll_tags
from systems.run.shop import buy, buy_good, pay_to_restock, sell
from systems.run.spoils import take_part
from systems.run.starting import choose_theme, note_conditions, start_run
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
        buy_good,
        sell,
        pay_to_restock,
        repair,
        raise_quality,
        reroll_tags,
        fit_accessory,
        choose_theme,
    ),
    pacing=Pacing.UNTIMED,
    systems=(),
    resume=(settle_node,),
    refit=(note_conditions,),
    audit=audit_run,
)


# A salt never changes: every stored seed depends on it.
RUN_STREAMS = (
    Stream("bot", 0x2D358DCCAA6C78A5),
    Stream("parts", 0x4B33A62ED433D4A3),
    Stream("shop", 0x6A09E667F3BCC909),
    Stream("events", 0x3C6EF372FE94F82B),
    Stream("chart", 0x428A2F98D728AE22),
    Stream("goods", 0x7137449123EF65CD),
)
