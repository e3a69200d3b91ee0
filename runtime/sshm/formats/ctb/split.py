"""The files of a Chinese Treebank folder, and the CTB-7 split of Wang et al. (2011)."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sshm.errors import CorpusError

SPLITS = ("train", "dev", "test", "all")

# The genre (.nw, .mz, .bn, .bc, .wb), or .fid in older releases. The other layers add .seg etc.
_FILE_NAME = re.compile(r"chtb_([0-9]+)(\.(?!raw|seg|pos|tab)[a-z]{2,3})?(\.gz)?\Z", re.IGNORECASE)
_OTHER_LAYERS = {"raw", "segmented", "postagged"}


def _numbers(ranges: str) -> frozenset[int]:
    bounds = [[int(bound) for bound in item.split("-")] for item in ranges.split()]
    return frozenset(number for pair in bounds for number in range(pair[0], pair[-1] + 1))


_DEV = _numbers(
    """41-80 203-233 301-325 400-409 591 613-617 643-673 1022-1035 1120-1129 2110-2159 2270-2294
    2510-2569 2760-2799 3040-3109 4040-4059 4084-4085 4090 4096 4106-4108 4113-4115 4121 4128 4132
    4135 4158-4162 4169 4189 4196 4236-4261 4322 4335-4336 4407-4411"""
)
_TEST = _numbers(
    """1-40 144-174 271-300 410-428 592 900-931 1009-1020 1036 1044 1060-1061 1072 1118-1119 1132
    1141-1142 1148 2000-2010 2160-2220 2295-2330 2570-2640 2800-2845 3110-3145 4030-4039 4060-4070
    4086-4087 4091 4097 4109-4112 4118-4120 4127 4133-4134 4136-4139 4163-4168 4188 4197-4235 4321
    4334 4337 4400-4406"""
)
# Later releases add files above 4411, which belong to no part.
FILE_NUMBERS = {"train": _numbers("1-4411") - _DEV - _TEST, "dev": _DEV, "test": _TEST}


def bracketed_files(folder: Path, files: Iterable[Path]) -> dict[int, Path]:
    """Pick the bracketed files out of a distribution, one for each number, in order."""
    copies: dict[int, list[Path]] = defaultdict(list)
    for file in files:
        match = _FILE_NAME.match(file.name)
        if match and not _OTHER_LAYERS.intersection(file.relative_to(folder).parts):
            copies[int(match[1])].append(file)
    return {number: _one_copy(folder, copies[number]) for number in sorted(copies)}


def select(files: dict[int, Path], split: str | None) -> list[Path]:
    if split is None or split == "all":
        return list(files.values())
    return [file for number, file in files.items() if number in FILE_NUMBERS[split]]


def _one_copy(folder: Path, copies: list[Path]) -> Path:
    """Some releases ship each file in two encodings. Reading both would count it twice."""
    for preferred in ({"bracketed"}, {"utf-8", "utf8"}):
        inside = [file for file in copies if preferred.intersection(file.relative_to(folder).parts)]
        copies = inside or copies
    if len(copies) > 1:
        raise CorpusError(str(copies[0]), None, f"has the same file number as {copies[1]}")
    return copies[0]
