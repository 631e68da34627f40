"""Finds the line of each value in a TOML text. tomllib keeps no positions."""

import tomllib
from collections import Counter

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from config.diagnostics import KeyPath


class Lines:
    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {(): 1}
        self._rows: Counter[KeyPath] = Counter()
        tree = Parser(Language(tree_sitter_toml.language())).parse(text.encode())
        for node in tree.root_node.named_children:
            if node.type in ("table", "table_array_element"):
                self._note_pairs(self._open_table(node), node)
        self._note_pairs((), tree.root_node)

    def of(self, path: KeyPath) -> int:
        """The line of a value, or of the nearest thing around it that the text has."""
        while path not in self._lines:
            path = path[:-1]
        return self._lines[path]

    def _open_table(self, node: Node) -> KeyPath:
        *parents, name = _keys(node.named_children[0])
        path: KeyPath = ()
        for parent in parents:
            path = (*path, parent)
            if path in self._rows:
                path = (*path, self._rows[path] - 1)
        path = (*path, name)
        if node.type == "table_array_element":
            self._rows[path] += 1
            path = (*path, self._rows[path] - 1)
        self._note(path, node)
        return path

    def _note_pairs(self, path: KeyPath, table: Node) -> None:
        for pair in table.named_children:
            if pair.type == "pair":
                key, value, *_ = pair.named_children
                self._note_value((*path, *_keys(key)), value)

    def _note_value(self, path: KeyPath, value: Node) -> None:
        self._note(path, value)
        if value.type == "inline_table":
            self._note_pairs(path, value)
        elif value.type == "array":
            items = (item for item in value.named_children if item.type != "comment")
            for index, item in enumerate(items):
                self._note_value((*path, index), item)

    def _note(self, path: KeyPath, node: Node) -> None:
        row, _ = node.start_point
        for length in range(1, len(path) + 1):
            self._lines.setdefault(path[:length], row + 1)


def _keys(key: Node) -> list[str]:
    if key.type == "dotted_key":
        return [name for part in key.named_children for name in _keys(part)]
    text = (key.text or b"").decode()
    return list(tomllib.loads(f"{text} = 0")) if key.type == "quoted_key" else [text]
