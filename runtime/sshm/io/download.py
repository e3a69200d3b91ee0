"""Fetch files over the network."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from sshm.errors import CorpusError, naming_a_full_disk
from sshm.io.archives import DAMAGE, is_archive, unpack

if TYPE_CHECKING:
    from requests import Response

_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 16
_WORTH_ANOTHER_TRY = (429, 500, 502, 503, 504)


def has_checksum(path: Path, sha256: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def download(url: str, path: Path, sha256: str, size: int) -> None:
    """Save `url` as `path`, with a progress bar. A good copy already there is kept."""
    from tqdm import tqdm

    if has_checksum(path, sha256):
        return
    content = bytearray()
    with (
        _get(url, advice="; if you have the files, use --from FOLDER") as response,
        tqdm(desc=path.name, total=size, unit="B", unit_scale=True) as progress,
    ):
        for chunk in response.iter_content(_CHUNK_BYTES):
            content += chunk
            progress.update(len(chunk))
            if len(content) > size:
                break
    if hashlib.sha256(content).hexdigest() != sha256:
        raise CorpusError(url, None, "the download is cut short or altered: its checksum is wrong")
    # Should this write be interrupted, the next run sees the wrong checksum and starts again.
    path.parent.mkdir(parents=True, exist_ok=True)
    with naming_a_full_disk(path):
        path.write_bytes(content)


@contextmanager
def downloaded(url: str, label: str) -> Iterator[IO[bytes]]:
    """A temporary copy of `url`, fetched with a progress bar. The caller checks what it holds."""
    from tqdm import tqdm

    with tempfile.TemporaryFile() as file:
        with (
            _get(url, advice="; if you have the files, use --from FOLDER") as response,
            tqdm(desc=label, unit="B", unit_scale=True) as progress,
            naming_a_full_disk(tempfile.gettempdir()),
        ):
            for chunk in response.iter_content(_CHUNK_BYTES):
                progress.update(file.write(chunk))
        file.seek(0)
        yield file


def fetch(url: str) -> Path:
    """A local copy of a URL, which is kept until the server has another version.

    An archive is unpacked into a folder, and `ARCHIVE!PATH` names one of its files.
    """
    if not url.lower().startswith("http"):
        return _fetch_from_storage(url)
    address, _, member = url.partition("!")
    if not address.endswith((".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz")):
        address, member = url, ""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sshm")
    with _get(address) as response:
        version = response.headers.get("ETag") or response.headers.get("Last-Modified")
        identity = f"{address} {version} {response.headers.get('Content-Length')}"
        copy = cache / hashlib.sha256(identity.encode()).hexdigest()
        if not (version and copy.exists()):  # otherwise the body is never read
            _save(response, copy)
    if member and not (copy / member).exists():
        raise CorpusError(url, None, "the archive has no such file")
    return copy / member


@contextmanager
def _get(url: str, advice: str = "") -> Iterator["Response"]:
    import requests  # slow to import, and most runs never need it
    from urllib3.util import Retry

    retry = Retry(4, connect=1, backoff_factor=0.3, status_forcelist=_WORTH_ANOTHER_TRY)
    try:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
            with session.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                response.raise_for_status()
                response.raw.enforce_content_length = True  # urllib3 1 takes a cut body as whole
                yield response
    except requests.RequestException as error:
        raise CorpusError(url, None, f"cannot download ({error}){advice}") from None


def _save(response: "Response", copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    with naming_a_full_disk(copy), tempfile.TemporaryDirectory(dir=copy.parent) as scratch:
        saved, folder = Path(scratch, "file"), Path(scratch, "folder")
        with open(saved, "wb") as file:
            file.writelines(response.iter_content(_CHUNK_BYTES))
        try:
            if is_archive(saved):
                unpack(saved, folder)
        except (ValueError, NotImplementedError, *DAMAGE) as error:
            raise CorpusError(response.url, None, f"cannot unpack: {error}") from None
        if copy.is_dir():
            copy.rename(Path(scratch, "outdated"))
        os.replace(folder if folder.exists() else saved, copy)


def _fetch_from_storage(url: str) -> Path:
    try:
        from cached_path import cached_path
    except ImportError:
        raise CorpusError(url, None, "this kind of URL needs: pip install cached-path") from None
    try:
        return Path(cached_path(url, extract_archive=True, quiet=True))
    except Exception as error:  # each scheme's client has its own family of errors
        raise CorpusError(url, None, f"cannot download: {error}") from None
