"""Write sentences as CoNLL-2009 or CoNLL-U."""

import tempfile
from collections.abc import Iterable, Iterator

from sshm.document import Sentence
from sshm.errors import InputError
from sshm.formats import conll09, conllu
from sshm.io.files import PathLike
from sshm.io.output import atomic_output

OUTPUT_FORMATS = ("conll09", "conllu")


def format_sentence(sentence: Sentence, format: str) -> str:
    """A sentence's rows and the blank line after them. A sentence of no words gives ""."""
    _check_format(format)
    if not sentence.words:
        return ""
    _check_references(sentence)
    return conll09.render(sentence) if format == "conll09" else conllu.render(sentence)


def write_corpus(sentences: Iterable[Sentence], path: PathLike, format: str) -> int:
    """Stream sentences to a file that appears whole or not at all, and return their number."""
    _check_format(format)
    count = 0

    def checked() -> Iterator[Sentence]:
        nonlocal count
        for sentence in sentences:
            if sentence.words:
                _check_references(sentence)
                count += 1
                yield sentence

    texts = _conll09_texts(checked()) if format == "conll09" else map(conllu.render, checked())
    with atomic_output(path) as file:
        file.writelines(texts)
    return count


def _conll09_texts(sentences: Iterator[Sentence]) -> Iterator[str]:
    """Mark the sentences that lack role annotation, but only in a file where others have it.

    That is unknown until the first annotated sentence, so those before it wait on disk.
    """
    with tempfile.SpooledTemporaryFile(1 << 20, "w+", encoding="utf-8", newline="\n") as waiting:
        for sentence in sentences:
            text = conll09.render(sentence, mark_unannotated=True)
            if sentence.frames is not None:
                waiting.seek(0)
                yield from waiting
                yield text
                break
            waiting.write(text)
        else:
            waiting.seek(0)
            marked, unmarked = f"\t{conll09.UNANNOTATED}\t_\n", "\t_\t_\n"
            yield from (line.replace(marked, unmarked) for line in waiting)
    yield from (conll09.render(sentence, mark_unannotated=True) for sentence in sentences)


def _check_format(format: str) -> None:
    if format not in OUTPUT_FORMATS:
        raise InputError(f"cannot write {format!r}; use {' or '.join(OUTPUT_FORMATS)}")


def _check_references(sentence: Sentence) -> None:
    """Refuse what would be written without complaint and read back as something else."""
    if "" in sentence.words:
        raise InputError(f"cannot write word {sentence.words.index('') + 1}: it is empty")
    frames = sentence.frames or ()
    predicates = [frame.predicate for frame in frames]
    arguments = [head for frame in frames for head, _ in frame.roles]
    arguments += [
        at for frame in frames for each in frame.arguments or () for at in each.span or ()
    ]
    if not all(1 <= word <= len(sentence.words) for word in predicates + arguments):
        raise InputError(
            f"cannot write a frame that points outside its {len(sentence.words)} words"
        )
    if len(set(predicates)) < len(predicates):
        raise InputError("cannot write two frames for one predicate")
