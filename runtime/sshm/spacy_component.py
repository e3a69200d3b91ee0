"""`nlp.add_pipe("sshm", config={"archive": ...})`: the model as a spaCy pipeline component."""

import itertools
from typing import Any, Dict, Iterable, Iterator, List, NamedTuple, Optional

import numpy
from spacy.attrs import DEP, HEAD
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

from sshm.analysis.analyser import Analyser
from sshm.errors import InputError
from sshm.loading import load
from sshm.results import Analysis
from sshm.text.characters import cut_into_words
from sshm.text.chinese import OffsetTokenizer
from sshm.text.sentences import divide, find_sentences

# Frames are kept as plain numbers and strings, so that `Doc.to_bytes` and `n_process` work.
_FRAMES_KEY = "sshm_frames"


class SpanArgument(NamedTuple):
    role: str
    head: Token
    span: Span
    prob: float


class SpanFrame(NamedTuple):
    """One item of `doc._.frames`."""

    predicate: Token
    sense: Optional[str]
    prob: float
    arguments: List[SpanArgument]


@Language.factory(
    "sshm",
    default_config={"cuda_device": -1, "segment": None, "settings": {}},
    assigns=["token.tag", "token.head", "token.dep", "token.is_sent_start", "doc._.frames"],
)
def make_component(
    nlp: Language,
    name: str,
    archive: str,
    cuda_device: int,
    segment: Optional[bool],
    settings: Dict[str, Any],
) -> "SshmComponent":
    """Load `archive`. With `segment`, the model's segmenter replaces the pipeline's tokenizer.

    By default that happens only to spaCy's blank Chinese tokenizer, which makes a word of every
    character. `settings` go to `load`.
    """
    analyser = load(archive, cuda_device, **settings)
    if segment is None:
        segment = getattr(nlp.tokenizer, "segmenter", None) == "char"
    if segment:
        nlp.tokenizer = OffsetTokenizer(nlp.vocab, analyser.segmenter.words)
    return SshmComponent(analyser)


class SshmComponent:
    """Sets tags, heads, labels and `doc._.frames`, and leaves the tokens as they are."""

    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        Doc.set_extension("frames", getter=_frames_of, force=True)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            sentences = [self._sentences(doc) for doc in batch]
            results = self.analyser.stream(
                {"tokens": [token.text for token in sentence]}
                for sentence in itertools.chain.from_iterable(sentences)
            )
            for doc, of_doc in zip(batch, sentences):
                analyses = []
                for result in itertools.islice(results, len(of_doc)):
                    if not isinstance(result, Analysis):
                        raise InputError(result.to_json()["error"])
                    analyses.append(result)
                _annotate(doc, of_doc, analyses)
                yield doc

    def _sentences(self, doc: Doc) -> List[List[Token]]:
        tokens = [token for token in doc if cut_into_words(token.text, ())]
        offsets = [(token.idx, token.idx + len(token)) for token in tokens]
        sentences = []
        for found in find_sentences(doc, offsets, self.analyser.wrapped):
            sentence = tokens[found.start : found.stop]
            pieces = divide([token.text for token in sentence], self.analyser.max_words)
            sentences += [sentence[piece.start : piece.stop] for piece in pieces]
        return sentences


def _annotate(doc: Doc, sentences: List[List[Token]], analyses: List[Analysis]) -> None:
    for tokens, analysis in zip(sentences, analyses):
        for token, tag in zip(tokens, analysis.pos or ()):
            token.tag_ = tag
    if analyses and analyses[0].heads is not None:
        _set_trees(doc, sentences, analyses)
    doc.user_data[_FRAMES_KEY] = [
        (
            tokens[frame.predicate - 1].i,
            frame.sense,
            frame.prob,
            [
                (each.role, *(tokens[word - 1].i for word in (each.head, *each.span)), each.prob)
                for each in frame.arguments or ()
            ],
        )
        for tokens, analysis in zip(sentences, analyses)
        for frame in analysis.frames or ()
    ]


def _set_trees(doc: Doc, sentences: List[List[Token]], analyses: List[Analysis]) -> None:
    # A blank token hangs from the token before it, or from the first word, as in spaCy's parser.
    first_word = sentences[0][0].i
    heads = [first_word if index < first_word else index - 1 for index in range(len(doc))]
    labels = ["dep"] * len(doc)
    for tokens, analysis in zip(sentences, analyses):
        for token, head, label in zip(tokens, analysis.heads or (), analysis.deprels or ()):
            heads[token.i] = tokens[head - 1].i if head else token.i
            labels[token.i] = label
    # All at once: setting `token.head` one by one revisits the document each time.
    distances = numpy.array(heads, dtype="int64") - numpy.arange(len(doc))
    hashes = numpy.array([doc.vocab.strings.add(label) for label in labels], dtype="uint64")
    columns: Any = numpy.stack([distances.astype("uint64"), hashes], axis=1)
    doc.from_array([HEAD, DEP], columns)


def _frames_of(doc: Doc) -> List[SpanFrame]:
    return [
        SpanFrame(
            doc[predicate],
            sense,
            prob,
            [
                SpanArgument(role, doc[head], Span(doc, first, last + 1, label=role), role_prob)
                for role, head, first, last, role_prob in arguments
            ],
        )
        for predicate, sense, prob, arguments in doc.user_data.get(_FRAMES_KEY, ())
    ]
