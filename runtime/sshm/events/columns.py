"""The columns of a table of events."""

from collections.abc import Collection

from sshm.document import DURATION, MONEY, QUANTITY, VALUE_TYPES

BEFORE_FIELDS = ("event", "status", "sentence")
AFTER_FIELDS = ("predicate", "negated", "prob")
# With those that a table of a whole file adds, no field may be called any of these.
TAKEN = (*BEFORE_FIELDS, *AFTER_FIELDS, "file", "sheet", "row", "line", "record", "error")


def columns_of(field: str, sources: Collection[str]) -> dict[str, str]:
    """A field's columns, each with the attribute of a `Filler` that it shows."""
    parts = {
        "name": any(each not in VALUE_TYPES for each in sources),
        "value": any(each in VALUE_TYPES for each in sources),
        "unit": any(each in (MONEY, QUANTITY, DURATION) for each in sources),
    }
    return {field: "text"} | {f"{field}_{part}": part for part, has in parts.items() if has}
