"""Write the student's corpus: the teacher labels plain text, and completes the treebank.

python -m recipes.en.lessons WORK TEACHER [--cuda-device N] [--workers N]
"""

from dataclasses import replace
from pathlib import Path
from random import Random

import sshm
from recipes.common import files
from recipes.common.names import NameSwapper, names_in
from recipes.en import labelled, unlabelled
from sshm.datasets.en_ewt import FACTUAL
from sshm.decoding.tidying import for_propbank
from sshm.document import STATUS, Argument, Frame, Sentence
from sshm.languages import ENGLISH
from sshm.views.glossary import HAPPENED

_SMALL_LETTERS = 0.05  # the share of sentences that lose their capitals


def as_lesson(found: Sentence) -> Sentence:
    """A result's labels, with spans as the treebank has them."""
    frames = [
        Frame(
            frame.predicate,
            frame.sense,
            [
                Argument(each.head, each.role, for_propbank(each, found, ENGLISH))
                for each in frame.arguments or ()
            ],
            {STATUS: frame.tags[STATUS]},
        )
        for frame in found.frames or ()
    ]
    return Sentence(
        found.words, found.word_tags, found.heads, found.relations, frames, found.lemmas
    )


def completed(gold: Sentence, taught: Sentence) -> Sentence:
    """`taught` has gold's predicates, where gold has any."""
    frames = [
        replace(own, tags=_status(own, other))
        for own, other in zip(gold.frames or (), taught.frames or ())
    ]
    tags = {**taught.tags, **gold.tags}
    return replace(gold, tags=tags, frames=taught.frames if gold.frames is None else frames)


def _status(gold: Frame, taught: Frame) -> dict[str, str]:
    """The labelled status, else the teacher's, but not `happened` where people said no.

    Their yes proves less: they often gave it to a negated verb.
    """
    is_denied = taught.status == HAPPENED and gold.tags.get(FACTUAL) == "no"
    status = gold.status or (None if is_denied else taught.status)
    return {STATUS: status} if status else {}


def with_other_names(sentence: Sentence, swapper: NameSwapper) -> Sentence:
    words = swapper(sentence).words
    if any(
        words[f.predicate - 1] != sentence.words[f.predicate - 1] for f in sentence.frames or ()
    ):
        return sentence  # its roleset would no longer fit
    spelt = zip(words, sentence.words, sentence.lemmas or words)
    lemmas = [lemma if new == old else new for new, old, lemma in spelt]
    return replace(sentence, words=words, lemmas=lemmas)


def in_small_letters(sentence: Sentence) -> Sentence:
    return replace(sentence, words=[word.lower() for word in sentence.words])


def write_part(teacher: sshm.Analyser, target: Path) -> None:
    """Each part has a share of the treebank, so that each of its sentences is in several."""
    work, random = target.parents[1], Random(target.stem)
    gold = files.read_sentences(work / f"labelled/{int(target.stem) % labelled.PARTS}.jsonl")
    folders = ("text", "reworded")
    text = [words for name in folders for words in files.read_lines(work / name / target.name)]
    sentences = [
        *map(completed, gold, map(as_lesson, teacher(gold))),
        *map(as_lesson, teacher(map(Sentence, text))),
    ]
    swapper = NameSwapper(sentences, random)
    sentences += [with_other_names(each, swapper) for each in sentences if any(names_in(each))]
    labelled.write_sentences(
        (in_small_letters(s) if random.random() < _SMALL_LETTERS else s for s in sentences), target
    )


def main() -> None:
    options = files.labelling_options(__doc__)
    targets = [options.work / f"lessons/{part}.jsonl" for part in range(unlabelled.PARTS)]
    files.write_missing(write_part, targets, options)


if __name__ == "__main__":
    main()
