"""The layers of the source, and the names that a file of it uses."""

import ast

RULES = ("config", "ecs", "components", "systems")
EVERYWHERE = (*RULES, "headless", "render", "run.py")


def names(tree):
    """Every module that is imported, and every dotted name that is used."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)
        elif isinstance(node, ast.Attribute):
            yield ast.unparse(node)
