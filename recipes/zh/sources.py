"""Fetch the public files that sources.tsv pins, or check a folder that already has them.

python -m recipes.zh.sources DATA [--check]
"""

import sys
from pathlib import Path

from sshm.datasets.repositories import RAW_FILES
from sshm.io.download import download, has_checksum


def main(data: Path, only_check: bool) -> None:
    for row in Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()[1:]:
        folder, repository, name, size, sha256 = row.split("\t")
        path, url = data / folder / name, f"{RAW_FILES}/{repository}/{name}"
        if not only_check:
            download(url, path, sha256, int(size))
        elif not has_checksum(path, sha256):
            sys.exit(f"{path}: it is missing or its checksum is wrong; get {url}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--check" in sys.argv[2:])
