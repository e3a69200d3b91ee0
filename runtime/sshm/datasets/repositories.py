"""Some files of a GitHub repository at one commit: from a download, an archive or a clone."""

import hashlib
import re
import tarfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO, NamedTuple

from sshm.errors import CorpusError, naming_a_full_disk
from sshm.io.download import downloaded

RAW_FILES = "https://raw.githubusercontent.com"
ARCHIVES = "https://codeload.github.com"

Files = dict[str, bytes]  # by their path in the repository


class Pinned(NamedTuple):
    """GitHub does not promise the bytes of an archive, so the checksum is of the files in it."""

    repository: str
    commit: str
    sha256: str
    paths: tuple[str, ...] = ()  # a few files, to download one by one
    pattern: str = ""  # or a regular expression for many, to take from the commit's archive

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    def wanted(self, path: str) -> str | None:
        """The file's path in the repository, whatever folder an archive has put above it."""
        pattern = self.pattern or "|".join(map(re.escape, self.paths))
        found = re.fullmatch(rf"(?:[^/]+/)?({pattern})", path)
        return found[1] if found else None


def checksum(files: Files) -> str:
    lines = (f"{hashlib.sha256(files[path]).hexdigest()}  {path}\n" for path in sorted(files))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def read_pinned(source: Pinned, folder: Path) -> Files:
    """The files in `folder/NAME.tar.gz`, or else in `folder/NAME/`."""
    place, archive = folder / source.name, folder / f"{source.name}.tar.gz"
    if archive.is_file():
        with open(archive, "rb") as file:
            place, files = archive, _unpacked(source, file, str(archive))
    else:
        files = _in_folder(source, place)
    if checksum(files) != source.sha256:
        cause = "its checksum is wrong" if files else "the corpus's files are not there"
        advice = f"get github.com/{source.repository} at commit {source.commit}"
        raise CorpusError(str(place), None, f"{cause}; {advice}")
    return files


def download_pinned(source: Pinned, folder: Path, mirror: str | None = None) -> Files:
    """The files, of which a copy stays in `folder/NAME/`. A good copy there is used instead."""
    files = _in_folder(source, folder / source.name)
    if checksum(files) == source.sha256:
        return files
    server = (mirror or (ARCHIVES if source.pattern else RAW_FILES)).rstrip("/")
    if source.pattern:
        url = f"{server}/{source.repository}/tar.gz/{source.commit}"
        with downloaded(url, source.name) as file:
            files = _unpacked(source, file, url)
    else:
        url, files = f"{server}/{source.repository}/{source.commit}", {}
        for path in source.paths:
            with downloaded(f"{url}/{path}", Path(path).name) as file:
                files[path] = file.read()
    if checksum(files) != source.sha256:
        raise CorpusError(url, None, "the download is cut short or altered: its checksum is wrong")
    for path, content in files.items():
        copy = folder / source.name / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        with naming_a_full_disk(copy):
            copy.write_bytes(content)
    return files


def _in_folder(source: Pinned, folder: Path) -> Files:
    paths: Iterable[str] = source.paths or (
        path.relative_to(folder).as_posix() for path in folder.rglob("*")
    )
    return {
        path: (folder / path).read_bytes()
        for path in paths
        if source.wanted(path) == path and (folder / path).is_file()
    }


def _unpacked(source: Pinned, file: IO[bytes], place: str) -> Files:
    files = {}
    try:
        with tarfile.open(fileobj=file, mode="r|gz") as archive:
            for member in archive:
                path = member.isfile() and source.wanted(member.name)
                if path and (content := archive.extractfile(member)):
                    files[path] = content.read()
    except tarfile.TarError as error:
        raise CorpusError(place, None, f"cannot unpack: {error}") from None
    return files
