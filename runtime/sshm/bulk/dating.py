"""`--date-column`: give each record the day on which its text was written."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sshm.bulk.opening import Input
from sshm.bulk.reading import Item
from sshm.bulk.tables.headers import key
from sshm.bulk.tables.sheets import listed
from sshm.errors import quote


def with_dates(opened: Input, wanted: str | None) -> Input:
    if wanted is None:
        return opened
    column = _column(opened, wanted)

    def items() -> Iterator[Item]:
        for item in opened.items():
            cells = item.cells or item.record
            yield (
                item._replace(date=cells.get(column) or "") if isinstance(cells, Mapping) else item
            )

    return replace(opened, items=items)


def _column(opened: Input, wanted: str) -> str:
    names = opened.columns
    if not names:
        raise opened.source.error(None, "--date-column is for a table or for JSON records")
    if alike := [each for each in names if key(each) == key(wanted)]:
        return wanted if wanted in alike else alike[0]
    cause = f"--date-column: no column is called {quote(wanted)}; there are {listed(names)}"
    raise opened.source.error(None, cause)
