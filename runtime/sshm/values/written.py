"""The day on which a text was written, from a record or a table's cell."""

import re
from contextlib import suppress
from datetime import date

from sshm.features.folding import fold_characters
from sshm.values import en, zh_dates

_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})(?:[0-9]{4}|[0-9]{6}|[t ].*)?")


def written_on(given: object) -> date | None:
    """`None` unless it holds a whole date. 03/04/2024 is none, since its order is unknown."""
    if isinstance(given, date):
        given = given.isoformat()
    text = fold_characters(str(given).strip()[:60]) if isinstance(given, (str, int)) else ""
    with suppress(ValueError):
        if compact := _COMPACT.fullmatch(text):
            return date(*map(int, compact.groups()))
        for each in (*zh_dates.dates(text), *en.dates(text)):
            if each.year and each.year > 99 and each.month and each.day:
                return date(each.year, each.month, each.day)
    return None
