"""A table's JSON Schema, from which an editor completes keys and shows each field's help."""

from typing import Any

from config.engine.model import Tables
from config.engine.schema.table import Row, file_of
from config.engine.versions import KEY

_NOT_JSON_SCHEMA = ("ge", "gt", "le", "lt", "unit")


def json_schema(model: type[Tables], table: str) -> dict[str, Any]:
    schema = model.schemas()[table]
    body: dict[str, Any] = _tidied(schema.model_json_schema(ref_template="#/definitions/{model}"))
    definitions = body.pop("$defs", {})
    if issubclass(schema, Row):
        _list_words(schema, body)
        rows = {"type": "array", "minItems": int(not schema.may_be_empty), "items": body}
        body = {
            "type": "object",
            "description": body.get("description", ""),
            "properties": {"rows": rows},
            "required": [] if schema.may_be_empty else ["rows"],
            "additionalProperties": False,
        }
    version = {"description": "The format of this file.", "const": model.versions().latest}
    return body | {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": file_of(table),
        "properties": {KEY: version} | body["properties"],
        "required": [KEY, *body.get("required", ())],
        "definitions": definitions,
    }


def _list_words(schema: type[Row], body: dict[str, Any]) -> None:
    """In each field that holds words, put the choice of them."""
    for name, field in body["properties"].items():
        if words := [*map(_word_schema, schema.words_for(name).values())]:
            place = field.get("items", field)
            place.pop("$ref", None)
            place["anyOf"] = words


def _word_schema(word: Any) -> dict[str, Any]:
    body: dict[str, Any] = _tidied(word.model_json_schema())
    choices = body.pop("$defs", {})
    for name, field in body["properties"].items():
        for part in (field, field.get("items", {}), *field.get("anyOf", ())):
            part |= choices.get(part.pop("$ref", "").rpartition("/")[2], {}) | part
        if word.limits(name):
            number = field.get("anyOf", [field])[0]
            number["type"] = [number["type"], "string"]
    if word.named_by:
        body["properties"][word.named_by]["const"] = word.word
    return body


def _tidied(node: Any) -> Any:
    """A schema with each unit moved into its description, and without nulls, which TOML lacks."""
    if isinstance(node, list):
        return [_tidied(each) for each in node if each != {"type": "null"}]
    if not isinstance(node, dict):
        return node
    if isinstance(unit := node.get("unit"), str):
        kept = {key: value for key, value in node.items() if key not in _NOT_JSON_SCHEMA}
        node = kept | {"description": node["description"] + f" ({unit})" * bool(unit)}
    return {key: _tidied(value) for key, value in node.items() if value is not None}
