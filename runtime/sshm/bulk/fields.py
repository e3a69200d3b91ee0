"""The fields of JSON records, other than their text, as the columns of a table."""

import json
import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any

REST = "other_fields"  # one JSON object, for the fields that have no column

_MOST_COLUMNS = 200
# What the analyser reads, and what it wrote if a result is sent back.
_TEXT = {"text", "sentence", "tokens", "lemmas", "heads", "predicates", "wrapped", "error"}
_RESULTS = ("words", "sentences")


def columns_of(records: Iterable[Any], are_all: bool = True) -> list[str]:
    """`id`, and then the fields in the order in which they first appear."""
    names = {"id": None}
    for record in records:
        names.update(dict.fromkeys(_fields(record)))
        if len(names) > _MOST_COLUMNS:
            return columns_of([dict.fromkeys(list(names)[:_MOST_COLUMNS])], are_all=False)
    return list(names if are_all else names | {REST: None})


def cells_of(record: Any, columns: Collection[str]) -> dict[str, Any]:
    fields = _fields(record)
    if rest := {name: value for name, value in fields.items() if name not in columns}:
        fields[REST] = rest | ({REST: fields[REST]} if REST in fields else {})
    return {name: _cell(fields.get(name)) for name in columns}


def _fields(record: Any) -> dict[str, Any]:
    if not isinstance(record, Mapping):
        return {}
    if any(isinstance(record.get(key), list) for key in _RESULTS):
        return {"id": record.get("id")}
    return {name: value for name, value in record.items() if name not in _TEXT}


def _cell(value: Any) -> Any:
    if isinstance(value, (dict, list)):
        return json.dumps(value, ensure_ascii=False)
    return None if isinstance(value, float) and math.isnan(value) else value
