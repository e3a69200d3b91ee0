"""Write the student's corpus: the teacher labels plain text, and completes the labelled sentences.

python -m recipes.zh.lessons WORK TEACHER [--cuda-device N] [--workers N]
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import sshm
from recipes.common import files
from recipes.common.names import NameSwapper, names_in
from recipes.zh import labelled, unlabelled
from recipes.zh.variation import some_careless
from sshm.document import Sentence
from sshm_allennlp.data.distil import Teacher

_COMPANIES = 1200  # of the list, in each part
_NEWS = "{}昨天宣布了这个消息。"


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
    """The sentences, and those with names again with other names. Some lose punctuation."""
    # Half of the swaps bring in the list's companies, which would otherwise crowd out all others.
    swappers = [NameSwapper(sentences, random), NameSwapper([*sentences, *companies], random)]
    swapped = [random.choice(swappers)(each) for each in sentences if any(names_in(each))]
    return some_careless([*sentences, *swapped], random)


def write_part(model: sshm.Analyser, target: Path) -> None:
    """Each part has a share of the labelled sentences, so that each of those is in several."""
    work, teacher, random = target.parents[1], Teacher(model), Random(target.stem)
    gold = files.read_sentences(work / f"labelled/{int(target.stem) % labelled.PARTS}.jsonl")
    text = files.read_lines(work / "text" / target.name)
    sentences = [*teacher.complete(gold), *teacher.label(text)]
    companies = company_names(teacher, work, target.name)
    files.write_sentences(varied(sentences, companies, random), target)


def main() -> None:
    options = files.labelling_options(__doc__)
    targets = [options.work / f"lessons/{part}.jsonl" for part in range(unlabelled.PARTS)]
    files.write_missing(write_part, targets, options)


if __name__ == "__main__":
    main()
