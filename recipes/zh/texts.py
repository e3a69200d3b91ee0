"""The sentences of the public sources, each under a hash that stand-off labels can name."""

import hashlib
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

# Labels point into these sentences, so the rule must not follow the product's sentence splitter.
_SENTENCE = re.compile(r"[^。！？\n]+[。！？]*[”」』）]*")


def key_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def sentences(data: Path, source: str) -> dict[str, str]:
    """The distinct sentences of one source, by hash, in their published order."""
    if source in _TREEBANKS:
        lines = (data / _TREEBANKS[source]).read_text("utf-8").splitlines()
        texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    else:
        passages = _PASSAGES[source](data / "text")
        texts = [text.strip() for passage in passages for text in _SENTENCE.findall(passage)]
    return {key_of(text): text for text in texts if text}


def _drcd(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("DRCD/*.json")):
        for article in json.loads(path.read_bytes())["data"]:
            for paragraph in article["paragraphs"]:
                yield paragraph["context"]
                yield from (question["question"] for question in paragraph["qas"])


def _cmrc(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("cmrc2018/data/*.json")):
        for paragraph in json.loads(path.read_bytes()):
            yield paragraph["context_text"]
            yield from (question["query_text"] for question in paragraph["qas"])


def _kdconv(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("KdConv/data/*/*.json")):
        for dialogue in json.loads(path.read_bytes()):
            for turn in dialogue["messages"]:
                yield turn["message"]


def _crosswoz(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("CrossWOZ/data/crosswoz/*.json.zip")):
        for dialogue in json.loads(zipfile.Path(path, path.stem).read_bytes()).values():
            yield from (turn["content"] for turn in dialogue["messages"])


def _ntrex(folder: Path) -> Iterator[str]:
    yield (folder / "NTREX/NTREX-128/newstest2019-ref.zho-CN.txt").read_text("utf-8")


_TREEBANKS = {
    "gsd": "entities/zh_gsdsimp-ud-train.iob2",
    "gsd-dev": "ud/zh_gsdsimp-ud-dev.conllu",
    "gsd-test": "ud/zh_gsdsimp-ud-test.conllu",
    "cfl": "ud/zh_cfl-ud-test.conllu",
}
_PASSAGES = {
    "drcd": _drcd,
    "cmrc": _cmrc,
    "kdconv": _kdconv,
    "crosswoz": _crosswoz,
    "ntrex": _ntrex,
}
