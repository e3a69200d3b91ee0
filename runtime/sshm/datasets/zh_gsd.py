"""The open Chinese corpus: UD Chinese-GSD joined to the roles of Universal Propositions 2.0."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sshm.datasets.repositories import RAW_FILES
from sshm.document import Sentence
from sshm.errors import CorpusError
from sshm.formats.reading import read_corpus
from sshm.formats.writing import write_corpus
from sshm.io.download import download, has_checksum

FORMAT = "conll09"
LEFT_OUT = {"left_out": "left out: the two sources tokenise them differently"}

LICENCES = """\
Words, tags and trees: UD Chinese-GSD, release 1.4, annotated by Google (Shen, McDonald, Zeman, Qi).
  CC BY-NC-SA 4.0, which allows no commercial use. Releases from 2.5 on are CC BY-SA 4.0.
Predicates and roles: Universal Propositions 2.0 (IBM), projected automatically from English.
  CC BY-SA 4.0.
"""


class Published(NamedTuple):
    folder: str  # repository and commit
    name: str
    size: int
    sha256: str


_UD = "UniversalDependencies/UD_Chinese-GSD/1daf680fe41f39e71cfe83311121cbd13f954d2e"
_UP = "UniversalPropositions/UP_Chinese-GSD/9aca56bccdfd65079fa5fcca71bacb90eaf5a8fe"

# For each part, the treebank and its roles.
FILES: dict[str, tuple[Published, Published]] = {
    "train": (
        Published(
            _UD,
            "zh-ud-train.conllu",
            3_281_947,
            "94c1ad7f8f7d545169bafbef367852b965ec5eada13d614d8e8b6b9297ee6d0d",
        ),
        Published(
            _UP,
            "zh_gsd-up-train.conllup",
            1_685_191,
            "2a89491ddc612e9be2fbeecbd363e8068b893852809dc9db8c9c5ad28c718c7d",
        ),
    ),
    "dev": (
        Published(
            _UD,
            "zh-ud-dev.conllu",
            422_074,
            "574a2c826fc4207530be65b9cd9d8d9611a9749716ab1e3349ec681b93c7a42f",
        ),
        Published(
            _UP,
            "zh_gsd-up-dev.conllup",
            208_955,
            "3e45684814bd1c7c2ffad4ca90968776936de655deb533ff3dda753caade8d9c",
        ),
    ),
    "test": (
        Published(
            _UD,
            "zh-ud-test.conllu",
            400_666,
            "c5fe2733ca4a118725fc06d6a7dbce9952254a4a174f3bd75e13ab4d504e9970",
        ),
        Published(
            _UP,
            "zh_gsd-up-test.conllup",
            204_788,
            "9490d3fce39f243b3acda3a6d063c8f2971a8608b387e8632ca286daeb4c4f11",
        ),
    ),
}


def prepare(
    destination: Path, *, folder: Path | None = None, mirror: str | None = None
) -> dict[str, "Counter[str]"]:
    """Write `{train,dev,test}.conll09` into `destination`, and return the counts of each.

    The published files come from `folder`, or are downloaded into `destination/upstream`.
    """
    upstream = folder or destination / "upstream"
    for file in (file for pair in FILES.values() for file in pair):
        path = upstream / file.name
        if folder is None:
            server = (mirror or RAW_FILES).rstrip("/")
            download(f"{server}/{file.folder}/{file.name}", path, file.sha256, file.size)
        elif not has_checksum(path, file.sha256):
            cause = "its checksum is wrong" if path.exists() else "no such file"
            url = f"{RAW_FILES}/{file.folder}/{file.name}"
            raise CorpusError(str(path), None, f"{cause}; get {url}")

    counts: dict[str, Counter[str]] = {part: Counter() for part in FILES}
    for part, (treebank, roles) in FILES.items():
        sentences = _joined(upstream / roles.name, upstream / treebank.name, counts[part])
        write_corpus(sentences, destination / f"{part}.{FORMAT}", FORMAT)
    (destination / "LICENSE.txt").write_text(LICENCES, encoding="utf-8")
    return counts


def _joined(roles: Path, treebank: Path, counts: "Counter[str]") -> Iterator[Sentence]:
    # The roles were made for release 2.9, which tokenised five training sentences anew.
    for sentence in read_corpus(
        roles, treebank=treebank, skip_bad=True, on_skip=lambda _: counts.update(left_out=1)
    ):
        frames = sentence.frames or ()
        counts.update(
            sentences=1,
            words=len(sentence.words),
            predicates=len(frames),
            arguments=sum(len(frame.arguments or ()) for frame in frames),
        )
        # As in the Chinese CoNLL-2009 data, both lemma columns repeat the word.
        words = tuple(sentence.words)
        yield replace(sentence, lemmas=words, other_columns={"plemma": words})
