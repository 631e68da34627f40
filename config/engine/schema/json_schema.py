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
        rows = {"type": "array", "minItems": 1, "items": body}
        body = {
            "type": "object",
            "description": body.get("description", ""),
            "properties": {"rows": rows},
            "required": ["rows"],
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


def _tidied(node: Any) -> Any:
    """With each unit moved into its description, and without nulls, which TOML cannot write."""
    if isinstance(node, list):
        return [_tidied(each) for each in node if each != {"type": "null"}]
    if not isinstance(node, dict):
        return node
    if isinstance(unit := node.get("unit"), str):
        kept = {key: value for key, value in node.items() if key not in _NOT_JSON_SCHEMA}
        node = kept | {"description": node["description"] + f" ({unit})" * bool(unit)}
    return {key: _tidied(value) for key, value in node.items() if value is not None}
