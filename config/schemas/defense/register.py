"""The kinds of node that Defense plays."""

from config.schemas.run.modes import NodeKind

ENTRY = (NodeKind.BATTLE, NodeKind.ELITE, NodeKind.BOSS)
