"""Spells new values in the manner of the shipped tables."""

from typing import Any

import tomli_w

from config.engine.diagnostics import KeyPath

INDENT = "    "
_LONGEST_LIST = 72


def spelt(value: Any) -> str:
    """A value as TOML, on one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted((key,))} = {spelt(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spelt, value))}]"
    return tomli_w.dumps({"a": value}).removeprefix("a = ").removesuffix("\n")


def dotted(path: KeyPath) -> str:
    """A path as a key or a heading names it, without any indexes."""
    names = (step for step in path if isinstance(step, str))
    return ".".join(tomli_w.dumps({name: 0}).removesuffix(" = 0\n") for name in names)


def assignment(path: KeyPath, value: Any) -> str:
    """A `key = value` line. A long list is spread over one line for each entry."""
    text = spelt(value)
    if isinstance(value, list | tuple) and len(text) > _LONGEST_LIST:
        text = "[\n" + "".join(f"{INDENT}{spelt(each)},\n" for each in value) + "]"
    return f"{dotted(path)} = {text}\n"


def headed(path: KeyPath, table: dict[str, Any]) -> str:
    """One entry of the list at `path`, under its [[heading]]."""
    deep = {key: each for key, each in table.items() if _needs_headings(each)}
    lines = [assignment((key,), each) for key, each in table.items() if key not in deep]
    below = [headed((*path, key), each) for key, entries in deep.items() for each in entries]
    return "".join([f"\n[[{dotted(path)}]]\n", *lines, *below])


def is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and {type(each) for each in value} == {dict}


def _needs_headings(value: Any) -> bool:
    """Tables that hold lists of tables would be too long for a line each."""
    return is_list_of_tables(value) and any(
        is_list_of_tables(field) for each in value for field in each.values()
    )
