"""Fetch a file whose content is known in advance."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from sshm.io.errors import CorpusError

_TIMEOUT_SECONDS = 60


def has_checksum(path: Path, sha256: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def download(url: str, path: Path, sha256: str, size: int) -> None:
    """Save `url` as `path`, with a progress bar. A good copy already there is kept."""
    from tqdm import tqdm

    if has_checksum(path, sha256):
        return
    content = bytearray()
    try:
        with (
            urlopen(url, timeout=_TIMEOUT_SECONDS) as response,
            tqdm(desc=path.name, total=size, unit="B", unit_scale=True) as progress,
        ):
            while len(content) <= size and (chunk := response.read(1 << 16)):
                content += chunk
                progress.update(len(chunk))
    except (OSError, HTTPException, ValueError) as error:
        cause = f"cannot download ({error}); if you have the files, use --from FOLDER"
        raise CorpusError(url, None, cause) from None
    if hashlib.sha256(content).hexdigest() != sha256:
        raise CorpusError(url, None, "the download is cut short or altered: its checksum is wrong")
    # Should this write be interrupted, the next run sees the wrong checksum and starts again.
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
