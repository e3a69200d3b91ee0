"""Write the sentences that the teacher labels, as lists of words.

python -m recipes.en.unlabelled EWT WORK [--from FOLDER] [--sentences N]
"""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import nltk

from recipes.common.files import write_lines
from recipes.en.labelled import read_split, text_of
from sshm.datasets.repositories import Pinned, download_pinned, read_pinned
from sshm.io import atomic_output
from sshm.words.segmenter import Segmenter

EDITED_PARTS = range(12)  # as en.jsonnet has them
EVERYDAY_PARTS = range(12, 16)  # as en_everyday.jsonnet has them

SOURCES = (
    Pinned(
        "nishkalavallabhi/OneStopEnglishCorpus",
        "37f8db3945cd2f3cc0caafe45674147b224349be",
        "1e1cafdc5effe400cc82c04dbe80d0683e34160d7436f149a4b9a8127e9eec97",
        pattern=r"Texts-SeparatedByReadingLevel/(?:Adv|Ele)-Txt/\w[^/]*\.txt",
    ),
    Pinned(
        "dbamman/litbank",
        "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
        "29b2d16e505478df4cb4fa22e33076e2a0dadd2c0a3e27dc32485011b58044f4",
        pattern=r"entities/brat/\w[^/]*\.txt",
    ),
    Pinned(
        "google-research-datasets/gap-coreference",
        "83135f26025cdd705c04f77e940d0c9201116b80",
        "80b88757b0c34cad8429d8f47442c3764a9b5ae0e2c1b2fb05f981a8633c5ce9",
        ("gap-development.tsv", "gap-test.tsv"),
    ),
    Pinned(
        "MicrosoftTranslator/NTREX",
        "8561f6a622db9edad1217683e5c83daefd8bb2bf",
        "22d3ea5d9a8df221989352f03e72fcc220d428e1c842dd80cc23363b9b233388",
        ("NTREX-128/newstest2019-src.eng.txt",),
    ),
)
_LONGEST = 100  # words
_SAMPLE = 600  # sentences, for export
_ADDED_SPACE = re.compile(r" (?=(?:[.,;:?!%)]+|n't|'(?:s|re|ve|ll|d|m))(?: |$))")


def edited_text(work: Path, folder: Path | None) -> Iterator[str]:
    """News, Wikipedia and fiction."""
    for source in SOURCES:
        files = (
            read_pinned(source, folder) if folder else download_pinned(source, work / "upstream")
        )
        for name in sorted(files):
            lines = files[name].decode("utf-8-sig").splitlines()
            yield from [row.split("\t")[1] for row in lines[1:]] if name.endswith(".tsv") else lines


def everyday_text(work: Path, folder: Path | None) -> Iterator[str]:
    """The written part of MASC, with mail, blogs and tweets, where a capital need not be a name."""
    if not folder:
        nltk.download("masc_tagged", work / "upstream", raise_on_error=True)
    nltk.data.path.insert(0, str(folder or work / "upstream"))
    masc = nltk.corpus.masc_tagged
    for words in masc.sents([name for name in masc.fileids() if name.startswith("written/")]):
        yield _ADDED_SPACE.sub("", " ".join(words))  # it cuts words by other rules than ours


def new_sentences(texts: Iterable[str], seen: set[str]) -> list[list[str]]:
    """In random order. Each is added to `seen`, and so comes once."""
    segmenter, sentences = Segmenter(language="en"), []
    for text in texts:
        for offsets in segmenter.sentences(text):
            words = [text[start:end] for start, end in offsets]
            if len(words) <= _LONGEST and (key := _key("".join(words))) not in seen:
                seen.add(key)
                sentences.append(words)
    print(f"{len(sentences):,} sentences, {sum(map(len, sentences)):,} words")
    Random(0).shuffle(sentences)
    return sentences


def _key(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ewt", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--from", dest="folder", type=Path)
    parser.add_argument("--sentences", type=int, help="for a trial")
    args = parser.parse_args()

    # No sentence of dev or test may come.
    seen = {_key(text_of(each)) for s in ("dev", "test") for each in read_split(args.ewt, s)}
    edited = new_sentences(edited_text(args.work, args.folder), seen)[: args.sentences]
    everyday = new_sentences(everyday_text(args.work, args.folder), seen)[: args.sentences]
    for sentences, parts in (edited, EDITED_PARTS), (everyday, EVERYDAY_PARTS):
        for first, part in enumerate(parts):
            write_lines(sentences[first :: len(parts)], args.work / f"text/{part}.jsonl")
    with atomic_output(args.work / "sample.txt") as file:
        file.writelines(" ".join(words) + "\n" for words in edited[:_SAMPLE])


if __name__ == "__main__":
    main()
