"""The kinds of node that Sweep plays."""

from config.schemas.run.modes import NodeKind

ENTRY = (NodeKind.DELVE, NodeKind.DELVE_ELITE, NodeKind.DELVE_BOSS)
