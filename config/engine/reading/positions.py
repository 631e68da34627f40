"""Finds each key and value in a TOML text. tomllib keeps no positions."""

import tomllib
from collections import Counter
from typing import NamedTuple

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from config.engine.diagnostics import KeyPath


class Span(NamedTuple):
    line: int
    column: int
    start: int
    end: int


class Positions:
    def __init__(self, text: str) -> None:
        self._text = text
        self._keys: dict[KeyPath, Span] = {}
        self._values: dict[KeyPath, Span] = {}
        self._rows: Counter[KeyPath] = Counter()
        self._unopened: dict[KeyPath, Node] = {}
        """Inline tables and arrays. A large file has millions of values, and few are asked for."""
        self._items: dict[KeyPath, list[Node]] = {}
        # With one byte to a character, the parser's offsets are also the text's.
        source = text.encode("ascii", "replace")
        root = Parser(Language(tree_sitter_toml.language())).parse(source).root_node
        self._note_pairs((), root)
        for node in root.named_children:
            if node.type in ("table", "table_array_element"):
                self._note_pairs(self._open_table(node), node)

    def __contains__(self, path: KeyPath) -> bool:
        self._open_along(path)
        return path in self._keys

    def key(self, path: KeyPath) -> Span | None:
        """Of a key or a heading, or of the nearest around it that the text has."""
        self._open_along(path)
        while path and path not in self._keys:
            path = path[:-1]
        return self._keys.get(path)

    def value(self, path: KeyPath) -> Span | None:
        self._open_along(path)
        return self._values.get(path) or self.key(path)

    def _open_along(self, path: KeyPath) -> None:
        for depth, step in enumerate(path):
            parent = path[:depth]
            node = self._unopened.pop(parent, None)
            if node and node.type == "array":
                self._items[parent] = [n for n in node.named_children if n.type != "comment"]
            elif node:
                self._note_pairs(parent, node)
            items = self._items.get(parent, [])
            if isinstance(step, int) and step < len(items) and (*parent, step) not in self._keys:
                self._note_pair((*parent, step), items[step], items[step])

    def _open_table(self, node: Node) -> KeyPath:
        heading = node.named_children[0]
        *parents, name = self._names(heading)
        path: KeyPath = ()
        for parent in parents:
            path = (*path, parent)
            if path in self._rows:
                path = (*path, self._rows[path] - 1)
        path = (*path, name)
        if node.type == "table_array_element":
            self._rows[path] += 1
            path = (*path, self._rows[path] - 1)
        self._note_key(path, heading)
        return path

    def _note_pairs(self, path: KeyPath, table: Node) -> None:
        for pair in table.named_children:
            if pair.type == "pair":
                key, value, *_ = pair.named_children
                self._note_pair((*path, *self._names(key)), key, value)

    def _note_pair(self, path: KeyPath, key: Node, value: Node) -> None:
        self._note_key(path, key)
        if value.start_point[0] == value.end_point[0]:
            self._values[path] = _span(value)
        if value.type in ("inline_table", "array"):
            self._unopened[path] = value

    def _note_key(self, path: KeyPath, node: Node) -> None:
        span = _span(node)
        while path and path not in self._keys:
            self._keys[path], path = span, path[:-1]

    def _names(self, key: Node) -> list[str]:
        if key.type == "dotted_key":
            return [name for part in key.named_children for name in self._names(part)]
        text = self._text[key.start_byte : key.end_byte]
        return list(tomllib.loads(f"{text} = 0")) if key.type == "quoted_key" else [text]


def _span(node: Node) -> Span:
    row, column = node.start_point
    return Span(row + 1, column + 1, node.start_byte, node.end_byte)
