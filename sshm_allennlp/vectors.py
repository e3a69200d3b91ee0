"""Word vectors as the paper makes them: skip-gram with negative sampling, through gensim."""

import tempfile
from collections import Counter
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple, Optional, Sequence

from sshm.analysis.records import input_key
from sshm.bulk.reading import detect_kind, read_text
from sshm.errors import InputError
from sshm.features.folding import fold
from sshm.formats import read_corpus
from sshm.io import atomic_output, reusable
from sshm.io.files import PathLike
from sshm.words.segmenter import Segmenter


@dataclass(frozen=True)
class SkipGram:
    """The paper names no settings, so these are word2vec's defaults."""

    dim: int = 100
    window: int = 5
    negative: int = 5
    min_count: int = 5
    epochs: int = 5
    workers: int = 1  # with more, the result depends on the threads' timing
    seed: int = 1

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if value < (least := 0 if name == "seed" else 1):
                raise InputError(f"{name} must be at least {least}, not {value}")


class Summary(NamedTuple):
    words_read: int
    vectors: int


def read_words(
    sources: Sequence[PathLike],
    kind: Optional[str] = None,
    language: str = "zh",
    segment_like: Optional[PathLike] = None,
) -> Iterator[Sequence[str]]:
    """Yield each sentence's words. `kind` is as in `sshm annotate`, and by default is detected.

    Raw Chinese is cut to agree with the corpus `segment_like`, so that more of its words recur.
    """

    @cache
    def segmenter() -> Segmenter:  # slow to build, and segmented input never needs it
        sentences = read_corpus(segment_like) if segment_like else ()
        counts = Counter(word for sentence in sentences for word in sentence.words)
        return Segmenter([word for word, _ in counts.most_common()], language)

    for source in sources:
        with reusable(source) as path:
            own_kind = kind or detect_kind(path)
            if own_kind == "corpus":
                yield from (sentence.words for sentence in read_corpus(path))
                continue
            for item in read_text(path, own_kind):
                try:
                    yield from _sentences_in(item.record, segmenter)
                except InputError as error:
                    raise InputError(f"{source}: {item.place}: {error}") from None


def train_vectors(
    sentences: Iterator[Sequence[str]],
    target: PathLike,
    settings: SkipGram = SkipGram(),
    folded: bool = False,
) -> Summary:
    """Write vectors in word2vec's text format, the most frequent word first."""
    with atomic_output(target) as output, tempfile.TemporaryDirectory() as folder:
        # Each epoch reads the words again. On disk they are segmented once and take no memory.
        text = Path(folder, "words.txt")
        with open(text, "w", encoding="utf-8", errors="replace") as file:
            for sentence in sentences:
                words = map(fold, sentence) if folded else sentence
                # The format has no way to write a word with a blank in it.
                print(*(word for word in words if word.split() == [word]), file=file)
        model = _train(text, settings)
        print(len(model.wv), settings.dim, file=output)
        for word, vector in zip(model.wv.index_to_key, model.wv.vectors):
            print(word, " ".join(f"{number:.5g}" for number in vector.tolist()), file=output)
    return Summary(model.corpus_total_words, len(model.wv))


def _sentences_in(record: Any, segmenter: Callable[[], Segmenter]) -> Iterator[Sequence[str]]:
    key = input_key(record)
    content = record[key]
    if key == "tokens":
        if not (isinstance(content, list) and all(isinstance(word, str) for word in content)):
            raise InputError('"tokens" must be a list of strings')
        yield content
    else:
        whole = key == "sentence"
        for words in [segmenter().words(content)] if whole else segmenter().sentences(content):
            yield [content[start:end] for start, end in words]


def _train(text: Path, settings: SkipGram) -> Any:
    from gensim.models.word2vec import LineSentence, Word2Vec

    options = asdict(settings)
    model = Word2Vec(vector_size=options.pop("dim"), sg=1, hs=0, **options)
    sentences = LineSentence(str(text))
    model.build_vocab(sentences)
    if len(model.wv) < 2:
        raise InputError(
            f"of the {model.corpus_total_words:,} words read, {len(model.wv)} occur "
            f"{settings.min_count} times or more; give more text, or lower min_count"
        )
    model.train(sentences, total_examples=model.corpus_count, epochs=settings.epochs)
    return model
