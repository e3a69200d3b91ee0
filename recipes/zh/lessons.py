"""Write the student's corpus: the teacher labels plain text, and completes the labelled sentences.

python -m recipes.zh.lessons WORK TEACHER [--workers N]
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random

import sshm
from recipes.common import files
from recipes.common.names import NameSwapper, names_in
from recipes.zh import labelled, unlabelled
from recipes.zh.variation import some_careless
from sshm.document import Sentence
from sshm_allennlp.data.distil import Teacher

_COPIES = 3  # at most, of one text: judgments repeat their formulas
_COMPANIES = 400  # of the list, in each part
_NEWS = "{}昨天宣布了这个消息。"
_AGAIN = 0.4  # the share of sentences with names that come again, with other names


def complete_labelled(model: sshm.Analyser, target: Path) -> None:
    gold = files.read_sentences(target.parents[1] / "labelled" / target.name)
    files.write_sentences(Teacher(model).complete(gold), target)


def label_text(model: sshm.Analyser, target: Path) -> None:
    by_count, teacher = defaultdict(list), Teacher(model)
    for text, count in files.read_lines(target.parents[1] / "text" / target.name):
        by_count[count].append(text)
    taught = (list(teacher.label(texts)) * min(n, _COPIES) for n, texts in by_count.items())
    files.write_sentences(chain.from_iterable(taught), target)


def company_names(teacher: Teacher, work: Path, part: str) -> Iterator[Sentence]:
    """The list is noisy, so a name counts only if the teacher takes all of it for a company."""
    names = files.read_lines(work / "companies" / part)[:_COMPANIES]
    for sentence in teacher.label(map(_NEWS.format, names)):
        found = [(shape[0], "".join(sentence.words[at])) for shape, at in names_in(sentence)]
        if any(kind == "ORG" and _NEWS.format(name) == sentence.text for kind, name in found):
            yield sentence


def varied(
    sentences: list[Sentence], companies: Iterable[Sentence], random: Random
) -> Iterator[Sentence]:
    """The sentences, and some of them again with other names. Some lose punctuation."""
    # Half of the swaps bring in the list's companies, which would otherwise crowd out all others.
    swappers = [NameSwapper(sentences, random), NameSwapper([*sentences, *companies], random)]
    again = (each for each in sentences if any(names_in(each)) and random.random() < _AGAIN)
    return some_careless([*sentences, *(random.choice(swappers)(s) for s in again)], random)


def write_part(model: sshm.Analyser, target: Path) -> None:
    """Each part has a share of the labelled sentences, so that each of those is in several."""
    work = target.parents[1]
    gold = files.read_sentences(work / f"completed/{int(target.stem) % labelled.PARTS}.jsonl")
    sentences = [*gold, *files.read_sentences(work / "taught" / target.name)]
    companies = company_names(Teacher(model), work, target.name)
    files.write_sentences(varied(sentences, companies, Random(target.stem)), target)


def main() -> None:
    options = files.labelling_options(__doc__)
    for job, folder, parts in (
        (complete_labelled, "completed", labelled.PARTS),
        (label_text, "taught", unlabelled.PARTS),
        (write_part, "lessons", unlabelled.PARTS),
    ):
        targets = [options.work / f"{folder}/{part}.jsonl" for part in range(parts)]
        files.write_missing(job, targets, options)


if __name__ == "__main__":
    main()
