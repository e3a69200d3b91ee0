"""Count a table's events by type and status, and its commonest parties."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from sshm.document import STATUS
from sshm.views.workbook.cells import Cell

_TYPES = ("event", "predicate")  # the first of these columns that the table has
_CORE_ROLES = ("A0", "A1", "A2")
_MOST_PARTIES = 20  # for each role
_LONGEST_PARTY = 30  # characters; a longer phrase is a clause


class Summary:
    """Two tables side by side. `columns` are the last in each row; any before are the source's."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._columns = columns
        self._type = next(name for name in _TYPES if name in columns)
        self._totals = Counter[Cell]()
        self._by_status: dict[Cell, Counter[Cell]] = defaultdict(Counter)
        roles = [name for name in columns if name in _CORE_ROLES or f"{name}_name" in columns]
        self._parties = {role: Counter[str]() for role in roles}

    def add(self, cells: Sequence[Cell]) -> None:
        row = dict(zip(self._columns, cells[-len(self._columns) :], strict=True))
        if not (kind := row[self._type]):
            return
        self._totals[kind] += 1
        if status := row.get(STATUS):
            self._by_status[status][kind] += 1
        for role, counts in self._parties.items():
            name, phrase = row.get(f"{role}_name"), row[role]
            if name or (phrase and len(str(phrase)) <= _LONGEST_PARTY):
                counts[str(name or phrase)] += 1

    def rows(self) -> Iterator[list[Cell]]:
        statuses = sorted(self._by_status, key=lambda each: -self._by_status[each].total())
        header: list[Cell] = [self._type, "total", *statuses]
        yield [*header, None, "role", "party", "events"]
        types = (
            [kind, total, *(self._by_status[status][kind] for status in statuses)]
            for kind, total in self._totals.most_common()
        )
        parties = (
            [role, party, count]
            for role, counts in self._parties.items()
            for party, count in counts.most_common(_MOST_PARTIES)
        )
        for left, right in zip_longest(types, parties):
            yield [*(left or [None] * len(header)), None, *(right or ())]
