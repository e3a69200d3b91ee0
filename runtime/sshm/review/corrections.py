"""The corrections file: a line for each sentence that a person has worked on, the latest last.

A line is a corpus sentence that holds the gold. Under `review` it has what the page needs to go
on. The file is replaced whole at every change, so no kill leaves half a line.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from sshm.analysis.records import format_line
from sshm.document import Json
from sshm.errors import CorpusError, InputError
from sshm.formats.json_lines import CORRECTIONS, CORRECTIONS_VERSION, LONGEST_LINE, version_fault
from sshm.io import atomic_output
from sshm.io.files import PathLike, open_source
from sshm.review.draft import Draft
from sshm.review.gold import gold_of


class Entry(NamedTuple):
    text: str
    place: str  # in the input
    guess: Json
    edits: tuple[Json, ...] = ()

    @property
    def key(self) -> str:
        return _digest(self.text)

    @property
    def revision(self) -> str:
        """It differs whenever the page would show something else."""
        return _digest([self.guess, self.edits])

    @property
    def is_accepted(self) -> bool:
        return {"do": "accept"} in self.edits

    @property
    def is_left(self) -> bool:
        """Whether the person has moved on from it."""
        return bool(self.edits) and self.edits[-1]["do"] in ("accept", "skip")

    def draft(self) -> Draft:
        return Draft(self.text, self.guess, self.edits)


class Corrections:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: dict[str, tuple[Entry, str]] = {}
        self._stamp: tuple[int, int] | None = None
        self._read()

    @property
    def entries(self) -> dict[str, Entry]:
        """By key, as the file has them now."""
        self._read()
        return {key: entry for key, (entry, _) in self._lines.items()}

    def save(self, entry: Entry) -> None:
        """When this returns, the entry is on disk. One without edits leaves the file."""
        self._read()
        lines = {key: each for key, each in self._lines.items() if key != entry.key}
        if entry.edits:
            header = {"format": CORRECTIONS, "version": CORRECTIONS_VERSION}
            gold = gold_of(entry.draft()).to_json()
            lines[entry.key] = entry, format_line({**header, **gold, "review": entry._asdict()})
        with atomic_output(self._path) as file:
            file.writelines(line for _, line in lines.values())
            file.flush()
            os.fsync(file.fileno())
        _sync_folder(self._path.parent)
        self._lines, self._stamp = lines, self._current_stamp()

    def _current_stamp(self) -> tuple[int, int] | None:
        with suppress(FileNotFoundError):
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _read(self) -> None:
        """Again if another program has changed the file. If it has gone, we still have it all."""
        stamp = self._current_stamp()
        if stamp in (None, self._stamp):
            return
        lines: dict[str, tuple[Entry, str]] = {}
        with open_source(self._path) as source:
            for number, line in enumerate(source.lines(LONGEST_LINE), 1):
                if line.strip():
                    entry = _entry(line, source.name, number)
                    if lines.get(entry.key, (entry,))[0] != entry:
                        cause = "an earlier line corrects this sentence too; delete one of them"
                        raise source.error(number, cause)
                    lines[entry.key] = entry, line.rstrip("\r\n") + "\n"
        self._lines, self._stamp = lines, stamp


@contextmanager
def open_corrections(path: PathLike) -> Iterator[Corrections]:
    """For this process alone. The file itself appears with the first change."""
    name = os.fspath(path)
    file = Path(name).resolve()
    if name == "-" or (file.exists() and not file.is_file()) or file.suffix.lower() == ".gz":
        raise InputError(f"{name}: name a plain file for the corrections, such as mine.jsonl")
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(file.with_name(f".{file.name}.lock")).acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{name}: another `sshm review` has it open; use that one's page"
        ) from None
    with held:
        yield Corrections(file)


def _entry(line: str, name: str, number: int) -> Entry:
    try:
        value = json.loads(line)
        if value["format"] == CORRECTIONS and not version_fault(value):
            entry = Entry(**{**value["review"], "edits": tuple(value["review"]["edits"])})
            gold_of(entry.draft())
            return entry
        fault = version_fault(value)
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        fault = None
    cause = "this is not a line that `sshm review` wrote; mend it, or name another file"
    raise CorpusError(name, number, fault or cause)


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:20]


def _sync_folder(folder: Path) -> None:
    """So that the new name outlives a power cut. Windows cannot open a folder, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
