"""The English Web Treebank, with the roles, names and factuality that people gave its words."""

import io
import json
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sshm.datasets import propbank
from sshm.datasets.repositories import Files, Pinned, download_pinned, read_pinned
from sshm.document import NAMES, Sentence
from sshm.formats.reading import read_corpus
from sshm.formats.writing import write_corpus
from sshm.labels import entity_spans, entity_tags

FORMAT = "conllu"
PARTS = ("train", "dev", "test")
FACTUAL = "factual"  # the frame tag: "yes" if people judged that the event happened, or "no"

LICENCES = """\
All four sources are CC BY-SA 4.0, and so is the joined corpus.
Words, lemmas, tags and trees: UD English-EWT (Silveira et al., 2014).
Rolesets and roles: PropBank (Palmer, Gildea and Kingsbury; Bonial et al.).
Names: Universal NER (Mayhew et al., 2024).
Factuality: It Happened, of the Decompositional Semantics Initiative (Rudinger et al., 2018).
"""

# What a count of something left out means.
LEFT_OUT = {
    "without_roles": "sentences have no roles: PropBank lacks them, or has other words",
    "without_names": "sentences have no names: Universal NER lacks them, or has other words",
    "referring": "relative pronouns are left to their antecedents, which have the role",
    "unplaced": "judgments of factuality are left out: their word has no frame",
}

_LISTS, _DOCUMENTS = "not-to-release/file-lists", "not-to-release/sources"
_SKELETONS = "data/google/ewt"
_IDS = "decomp/data/ud_ids.json"
_JUDGMENTS = "decomp/data/2.0/normalized/sentence/annotations/factuality.zip"
_NAME_TYPES = ("PER", "ORG", "LOC")

SOURCES = (
    Pinned(
        "UniversalDependencies/UD_English-EWT",
        "15d613d8447b3478787d4c278730a1e48a945efb",
        "e4488a6497f98338febadb13a49c823e63cf3d684d0944312f261b8e144ff56f",
        pattern=rf"{_LISTS}/files\.(?:train|dev|test)|{_DOCUMENTS}/\w+/\w[^/]*\.conllu",
    ),
    Pinned(
        "propbank/propbank-release",
        "4abade0b53ce4a181e1d98b3518101c1a44d395a",
        "9c424c6a83ad22a5f0213f430b00e1f93fa2eb56ed810d9869f0c5195b2b3282",
        pattern=rf"{_SKELETONS}/\w+/00/\w[^/]*\.gold_skel",
    ),
    Pinned(
        "UniversalNER/UNER_English-EWT",
        "0c7ce0debb13a7d304da656f16309397e8ff36ef",
        "0c0f676afd3bfcda63a7f72c5af005b99e70f69134c067c1965eafc6582eb454",
        ("en_ewt-ud-train.iob2",),
    ),
    Pinned(
        "UniversalNER/UNER_English-EWT",
        "8ed072de2fd24022cc62458997fe96a8fe191ea4",
        "03663bb7999a4b7aafe93c5c6f3402643734c7dc0c7e6a8b77194002bbeb7f9a",
        ("en_ewt-ud-dev.iob2", "en_ewt-ud-test.iob2"),
    ),
    Pinned(
        "decompositional-semantics-initiative/decomp",
        "973705b0c8f0c82701126ac4d8e1e2186bdcab21",
        "18b2acba215c6f3040aab5e67541ce7f254d4311ae759798997e72ae9494c0b2",
        (_IDS, _JUDGMENTS),
    ),
)


def prepare(
    destination: Path, *, folder: Path | None = None, mirror: str | None = None
) -> dict[str, Counter[str]]:
    """Write `{train,dev,test}.conllu` into `destination`, and return the counts of each.

    The published files come from `folder`, or are downloaded into `destination/upstream`.
    """
    files: Files = {}
    for source in SOURCES:
        if folder is None:
            files |= download_pinned(source, destination / "upstream", mirror)
        else:
            files |= read_pinned(source, folder)
    judgments = _judgments(files)
    counts: dict[str, Counter[str]] = {part: Counter() for part in PARTS}
    for part in PARTS:
        sentences = _joined(files, part, judgments, counts[part])
        write_corpus(sentences, destination / f"{part}.{FORMAT}", FORMAT)
    (destination / "LICENSE.txt").write_text(LICENCES, encoding="utf-8")
    return counts


def _joined(
    files: Files, part: str, judgments: dict[str, dict[int, bool]], counts: Counter[str]
) -> Iterator[Sentence]:
    names = _names(files[f"en_ewt-ud-{part}.iob2"].decode())
    for document in files[f"{_LISTS}/files.{part}"].decode().split():
        genre, _, name = document.removesuffix(".conllu").partition("/")
        skeletons = propbank.skeletons(
            files.get(f"{_SKELETONS}/{genre}/00/{name}.gold_skel", b"").decode()
        )
        for at, sentence in enumerate(_trees(files[f"{_DOCUMENTS}/{document}"])):
            if at < len(skeletons) and propbank.fits(skeletons[at], sentence):
                sentence.frames = propbank.frames(skeletons[at], sentence, counts)
            key = _sentence_id(sentence.comments)
            if len(tags := names.get(key, [])) == len(sentence.words):
                sentence.tags[NAMES] = tags
            _add_factuality(sentence, judgments.get(key, {}), counts)
            _count(sentence, counts)
            yield sentence


def _trees(document: bytes) -> list[Sentence]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "document.conllu")
        path.write_bytes(document)
        return list(read_corpus(path, format="conllu", encoding="utf-8"))


def _sentence_id(lines: tuple[str, ...]) -> str:
    return next(line.split()[-1] for line in lines if line.startswith("# sent_id"))


def _names(text: str) -> dict[str, list[str]]:
    """Each sentence's BIO tags. The early training file has other types too, which we drop."""
    names = {}
    for block in text.strip().split("\n\n"):
        lines = tuple(block.splitlines())
        rows = [line.split("\t") for line in lines]
        tags = [row[2] for row in rows if row[0].isdigit()]
        spans = [(kind, span) for kind, span in entity_spans(tags) if kind in _NAME_TYPES]
        names[_sentence_id(lines)] = entity_tags(spans, len(tags))
    return names


def _judgments(files: Files) -> dict[str, dict[int, bool]]:
    """By sentence and word, whether the event happened."""
    ids = json.loads(files[_IDS])
    with zipfile.ZipFile(io.BytesIO(files[_JUDGMENTS])) as archive:
        graphs = json.loads(archive.read("factuality.json"))["data"]
    return {
        ids[graph]["sentence_id"]: {
            int(node.rpartition("-")[2]): judged["factuality"]["factual"]["value"] > 0
            for node, judged in nodes.items()
        }
        for graph, nodes in graphs.items()
    }


def _add_factuality(sentence: Sentence, judged: dict[int, bool], counts: Counter[str]) -> None:
    """In "she is a doctor", people judged "doctor" and PropBank's predicate is "is"."""
    frames = {frame.predicate: frame for frame in sentence.frames or ()}
    arcs = enumerate(zip(sentence.heads or (), sentence.relations or ()), 1)
    copulas = {head: word for word, (head, relation) in arcs if relation == "cop"}
    for word, happened in judged.items():
        found = [frames[at] for at in (word, copulas.get(word)) if at in frames]
        counts["unplaced"] += not found
        for frame in found:
            frame.tags[FACTUAL] = "yes" if happened else "no"


def _count(sentence: Sentence, counts: Counter[str]) -> None:
    frames = sentence.frames or ()
    counts.update(
        sentences=1,
        words=len(sentence.words),
        predicates=len(frames),
        arguments=sum(len(frame.arguments or ()) for frame in frames),
        names=len(entity_spans(sentence.tags.get(NAMES, ()))),
        judged=sum(FACTUAL in frame.tags for frame in frames),
        without_roles=int(sentence.frames is None),
        without_names=int(NAMES not in sentence.tags),
    )
