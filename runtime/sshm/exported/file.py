"""The exported file: a zip of graphs and JSON, with a manifest of its version and checksums."""

import hashlib
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from typing import IO, Any

from sshm.errors import InputError

VERSION = 2  # it adds phrases and frames' labels to version 1, which reads as it is
_FORMAT = "sshm-exported-model"
_MANIFEST = "manifest.json"
_DESCRIPTION = "model.json"
_LARGEST = 4 * 2**30  # bytes, unpacked
_BULKY = 2**25  # bytes; unpacking a smaller model would delay the start, and save little


def write_model(file: IO[bytes], description: Any, graphs: Mapping[str, bytes]) -> None:
    members = {_DESCRIPTION: json.dumps(description, ensure_ascii=False).encode()}
    members.update((f"{name}.onnx", graph) for name, graph in graphs.items())
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in members.items()}
    manifest = json.dumps({"format": _FORMAT, "version": VERSION, "sha256": digests}, indent=1)
    is_bulky = sum(map(len, graphs.values())) > _BULKY
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in {_MANIFEST: manifest.encode(), **members}.items():
            is_packed = is_bulky or name.endswith(".json")
            packing = zipfile.ZIP_DEFLATED if is_packed else zipfile.ZIP_STORED
            # Without a date, the same model gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, packing)


def read_model(path: str | os.PathLike[str]) -> tuple[Any, dict[str, bytes]]:
    """The description and the graphs, each checked against the manifest."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST:
                raise InputError(f"{path}: it unpacks to over {_LARGEST // 2**30} GB")
            digests = _checked_manifest(json.loads(archive.read(_MANIFEST)), path)["sha256"]
            members = {name: archive.read(name) for name in digests}
        for name, content in members.items():
            if hashlib.sha256(content).hexdigest() != digests[name]:
                raise InputError(f"{path}: the file is damaged: {name} fails its checksum")
        description = json.loads(members.pop(_DESCRIPTION))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as error:
        raise InputError(f"{path}: it is damaged, or no exported model: {error}") from None
    return description, {name.removesuffix(".onnx"): graph for name, graph in members.items()}


def _checked_manifest(manifest: Any, path: str | os.PathLike[str]) -> Any:
    if not isinstance(manifest, dict) or manifest.get("format") != _FORMAT:
        raise InputError(f"{path}: it is no exported model")
    if manifest["version"] not in range(1, VERSION + 1):
        raise InputError(
            f"{path}: its format is version {manifest['version']}, and this release of sshm reads "
            f"up to version {VERSION}. Install a newer release."
        )
    return manifest
