"""Write the student's corpus: the teacher labels plain text, and completes the treebank.

python -m recipes.en.lessons WORK TEACHER [--workers N]
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from lemminflect import getAllLemmas

import sshm
from recipes.common import files
from recipes.common.names import NameSwapper, names_in
from recipes.en import labelled, unlabelled
from recipes.en.known_names import write_known_names
from sshm.datasets.en_ewt import FACTUAL
from sshm.decoding.tidying import for_propbank
from sshm.document import STATUS, Argument, Frame, Sentence
from sshm.events.allegations import doubted_status
from sshm.folded import Folded
from sshm.languages import ENGLISH
from sshm.views.glossary import HAPPENED

_INFLECTED = ("NOUN", "VERB", "ADJ")
# How people write capitals, and in what share of sentences.
_CASES: dict[Callable[[str], str], float] = {
    str: 0.935,
    str.lower: 0.05,
    str.capitalize: 0.01,
    str.upper: 0.005,
}


def as_lesson(found: Sentence) -> Sentence:
    """A result's labels, with spans as the treebank has them, and no misspelt lemmas."""
    guesses = found.lemmas or found.words
    lemmas = list(map(_lemma, found.words, found.tags["upos"], guesses))
    frames = [
        Frame(
            frame.predicate,
            frame.sense if lemmas[frame.predicate - 1] == guesses[frame.predicate - 1] else None,
            [
                Argument(each.head, each.role, for_propbank(each, found, ENGLISH))
                for each in frame.arguments or ()
            ],
            _status(frame.status, frame.tags[FACTUAL]),
        )
        for frame in found.frames or ()
    ]
    return Sentence(found.words, found.word_tags, found.heads, found.relations, frames, lemmas)


def _lemma(word: str, upos: str, guess: str) -> str:
    """The teacher does not see spelling, and makes "companie" of "companies"."""
    known = getAllLemmas(word.lower(), upos).get(upos) if upos in _INFLECTED else None
    return known[0] if known and guess.lower() not in known else guess


def completed(gold: Sentence, taught: Sentence) -> Sentence:
    """`taught` has gold's predicates, where gold has any."""
    frames = [
        replace(own, tags={**_status(other.status, own.tags.get(FACTUAL)), **_status(own.status)})
        for own, other in zip(gold.frames or (), taught.frames or ())
    ]
    tags = {**taught.tags, **gold.tags}
    return replace(gold, tags=tags, frames=taught.frames if gold.frames is None else frames)


def _status(taught: str | None, factual: str | None = None) -> dict[str, str]:
    """The teacher's status, checked against whether people would say that it happened.

    Their yes settles a doubt and no more: they often gave it to a negated verb.
    """
    if (taught, factual) == ("uncertain", "yes"):
        return {STATUS: HAPPENED}
    return {} if taught is None or (taught, factual) == (HAPPENED, "no") else {STATUS: taught}


def with_allegations(sentence: Sentence) -> Sentence:
    """The treebank has too few for the teacher to learn that an alleged crime is in doubt."""
    words = Folded(sentence)
    for frame in sentence.frames or ():
        if frame.status == HAPPENED:
            frame.tags[STATUS] = doubted_status(words, frame.predicate) or HAPPENED
    return sentence


def with_other_names(sentence: Sentence, swapper: NameSwapper) -> Sentence:
    words = swapper(sentence).words
    if any(
        words[f.predicate - 1] != sentence.words[f.predicate - 1] for f in sentence.frames or ()
    ):
        return sentence  # its roleset would no longer fit
    spelt = zip(words, sentence.words, sentence.lemmas or words)
    lemmas = [lemma if new == old else new for new, old, lemma in spelt]
    return replace(sentence, words=words, lemmas=lemmas)


def in_some_case(sentence: Sentence, random: Random) -> Sentence:
    (spell,) = random.choices(list(_CASES), list(_CASES.values()))
    return replace(sentence, words=list(map(spell, sentence.words)))


def complete_treebank(teacher: sshm.Analyser, target: Path) -> None:
    gold = files.read_sentences(target.parents[1] / "labelled" / target.name)
    labelled.write_sentences(map(completed, gold, map(as_lesson, teacher(gold))), target)


def write_part(teacher: sshm.Analyser, target: Path) -> None:
    """Each part has a share of the treebank, so that each of its sentences is in several."""
    work, random = target.parents[1], Random(target.stem)
    gold = files.read_sentences(work / f"completed/{int(target.stem) % labelled.PARTS}.jsonl")
    text = map(Sentence, files.read_lines(work / "text" / target.name))
    sentences = list(map(with_allegations, [*gold, *map(as_lesson, teacher(text))]))
    swapper = NameSwapper([*sentences, *files.read_sentences(work / "known.jsonl")], random)
    sentences += [with_other_names(each, swapper) for each in sentences if any(names_in(each))]
    labelled.write_sentences((in_some_case(each, random) for each in sentences), target)


def main() -> None:
    options = files.labelling_options(__doc__)
    files.write_missing(write_known_names, [options.work / "known.jsonl"], options)
    shares = [options.work / f"completed/{part}.jsonl" for part in range(labelled.PARTS)]
    files.write_missing(complete_treebank, shares, options)
    parts = *unlabelled.EDITED_PARTS, *unlabelled.EVERYDAY_PARTS
    targets = [options.work / f"lessons/{part}.jsonl" for part in parts]
    files.write_missing(write_part, targets, options)


if __name__ == "__main__":
    main()
