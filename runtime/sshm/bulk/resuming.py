"""An output that is written in parts, and keeps them if the run is cut short.

Until it is whole it lies in a folder beside it, `OUT.partial`. There `results.part` is the text so
far, and `progress.log` has a line for each part: fingerprints of its input and its text, and notes.
A part counts only while both still match, so no order of writes and no `fsync` has to be relied on.
"""

import json
import logging
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from gzip import GzipFile
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from sshm.bulk.fingerprints import fingerprint
from sshm.errors import InputError, naming_a_full_disk
from sshm.io import atomic_output
from sshm.io.files import PathLike

logger = logging.getLogger(__name__)

_RESULTS, _PACKED, _LOG, _LOCK = "results.part", "packed.part", "progress.log", "lock"
_SCRATCH = "scratch.part"
_LONGEST_STEM = 230  # bytes; a file's name may have 255

Pack = Callable[[BinaryIO, BinaryIO, Path], None]  # the whole text, the file to fill, a free folder


class Output:
    """Takes text in parts. `source` is a fingerprint of all that a part was made from."""

    def recall(self, source: str) -> Any:
        """The notes on the next part if an earlier run made it from the same source, else None."""
        raise NotImplementedError

    def add(self, source: str, text: str, notes: Any) -> None:
        raise NotImplementedError


@contextmanager
def open_output(
    target: PathLike, start: str, end: str, recipe: str | None, pack: Pack | None = None
) -> Iterator[Output]:
    """The file will be `start`, the parts and `end`. Only a run with this `recipe` recalls them."""
    name = os.fspath(target)
    if name in ("-", "/dev/stdout") or (os.path.exists(name) and not os.path.isfile(name)):
        with atomic_output(name) as file:
            file.write(start)
            yield _Stream(file)
            file.write(end)
        return
    path = Path(name).resolve()  # write through a symbolic link
    with naming_a_full_disk(name), _folder_for(name, path) as folder:
        with _reopened(folder / _RESULTS) as results, _reopened(folder / _LOG) as log:
            if path.exists():  # whoever may not read that file may not read its successor
                for own in (_RESULTS, _LOG):
                    (folder / own).chmod(path.stat().st_mode & 0o777 | 0o600)
            output = _Resumable(results, log, start, recipe or os.urandom(32).hex())
            try:
                yield output
                output.finish(end)
            except BaseException:
                if recipe and output.holds_work:
                    logger.warning(
                        "the results so far are kept in %s; the same command goes on from there",
                        folder,
                    )
                raise
        _deliver(folder, name, path, _gzip if name.lower().endswith(".gz") else pack)


class _Stream(Output):
    def __init__(self, file: TextIO) -> None:
        self._file = file

    def recall(self, source: str) -> None:
        return None

    def add(self, source: str, text: str, notes: Any) -> None:
        self._file.write(text)
        self._file.flush()  # someone may be waiting at the other end of a pipe


class _Resumable(Output):
    def __init__(self, results: BinaryIO, log: BinaryIO, start: str, recipe: str) -> None:
        self._results, self._log, self._recipe = results, log, recipe
        self._start = start.encode()  # it goes with the first part
        self._is_recalling = True

    @property
    def holds_work(self) -> bool:
        return os.fstat(self._log.fileno()).st_size > 0

    def recall(self, source: str) -> Any:
        if not self._is_recalling:
            return None
        places = self._results.tell(), self._log.tell()
        line = self._log.readline()
        with suppress(ValueError):  # no more lines, or one that was cut short
            made_from, size, checksum, notes = json.loads(line)
            if made_from != self._made_from(source):
                logger.warning("the input, model or settings have changed since the last run")
            elif line.endswith(b"\n") and zlib.crc32(self._results.read(size)) == checksum:
                self._start = b""
                return notes
        self._results.seek(places[0])
        self._log.seek(places[1])
        self._forget_the_rest()
        return None

    def add(self, source: str, text: str, notes: Any) -> None:
        content = self._start + text.encode()
        line = json.dumps([self._made_from(source), len(content), zlib.crc32(content), notes])
        self._start = b""
        for file, data in ((self._results, content), (self._log, f"{line}\n".encode())):
            file.write(data)
            file.flush()

    def finish(self, end: str) -> None:
        self._forget_the_rest()  # the input may have become shorter
        self._results.write(self._start + end.encode())
        self._results.flush()

    def _made_from(self, source: str) -> str:
        return fingerprint((self._recipe, source))

    def _forget_the_rest(self) -> None:
        self._is_recalling = False
        self._results.truncate()
        self._log.truncate()


@contextmanager
def _folder_for(name: str, target: Path) -> Iterator[Path]:
    """Ours alone while the block runs, and afterwards removed unless it holds some work."""
    from filelock import FileLock, Timeout  # slow to import

    folder = target.with_name(f"{_shortened(target.name)}.partial")
    lock = FileLock(folder / _LOCK)
    if folder.is_symlink() or folder.is_file():
        raise InputError(f"{name}: {folder} is in the way; move it, or name another output")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(f"{name}: another run is writing this file") from None
    except OSError as error:
        raise InputError(f"{name}: cannot write here: {error.strerror}") from None
    try:
        yield folder
    finally:
        holds_work = (folder / _LOG).exists() and (folder / _LOG).stat().st_size
        shutil.rmtree(folder / _SCRATCH, ignore_errors=True)
        _remove(folder, [_PACKED] if holds_work else [_PACKED, _RESULTS, _LOG])
        lock.release()
        _remove(folder, [_LOCK])


def _remove(folder: Path, names: list[str]) -> None:
    """These files, and then the folder unless something else is in it."""
    with suppress(OSError):
        for name in names:
            (folder / name).unlink(missing_ok=True)
        folder.rmdir()


def _reopened(path: Path) -> BinaryIO:
    path.touch()
    return open(path, "r+b")


def _gzip(plain: BinaryIO, file: BinaryIO, _: Path) -> None:
    with GzipFile("", "wb", fileobj=file, mtime=0) as packed:
        shutil.copyfileobj(plain, packed)


def _deliver(folder: Path, name: str, target: Path, pack: Pack | None) -> None:
    whole = folder / _RESULTS
    if pack:
        whole = folder / _PACKED
        (folder / _SCRATCH).mkdir(exist_ok=True)
        with open(folder / _RESULTS, "rb") as plain, open(whole, "wb") as raw:
            shutil.copymode(plain.name, whole)
            pack(plain, raw, folder / _SCRATCH)
    if target.exists():
        shutil.copymode(target, whole)
    try:
        os.replace(whole, target)
    except OSError as error:  # Windows replaces no file that a program has open
        os.replace(whole, other := _free_name(target))
        (folder / _LOG).unlink()
        raise InputError(
            f"{name}: cannot replace this file ({error.strerror}); is it open in Excel? "
            f"The finished results are in {other}"
        ) from None
    (folder / _LOG).unlink()


def _free_name(target: Path) -> Path:
    """events.csv.gz gives events-2.csv.gz, or the first such name that is not taken."""
    suffix = "".join(target.suffixes[-2 if target.suffix.lower() == ".gz" else -1 :])
    stem = _shortened(target.name.removesuffix(suffix))
    names = (target.with_name(f"{stem}-{number}{suffix}") for number in count(2))
    return next(path for path in names if not os.path.lexists(path))


def _shortened(name: str) -> str:
    """With room for a suffix."""
    encoded = os.fsencode(name)
    return name if len(encoded) <= _LONGEST_STEM else f"{name[:50]}-{zlib.crc32(encoded):08x}"
