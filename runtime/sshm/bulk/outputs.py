"""Write results as JSON lines, CoNLL, HTML or a table."""

from dataclasses import replace
from typing import Iterable, Iterator, List, Optional, Tuple

from sshm import sentence as corpus
from sshm.analysis import records
from sshm.bulk.inputs import Item
from sshm.formats import write_corpus
from sshm.io import atomic_output
from sshm.io.files import PathLike
from sshm.results import Analysis, Document, Failure, Result
from sshm.text.characters import printable
from sshm.views import html, table

FORMATS = ("jsonl", "conll09", "conllu", "html", "table")

Answered = Iterable[Tuple[Item, Result]]


def write(answered: Answered, path: PathLike, format: str) -> None:
    """Stream results to a file that appears whole or not at all."""
    if format in ("conll09", "conllu"):
        write_corpus(_corpus_sentences(answered, format), path, format)
        return
    pieces = {"jsonl": _json_lines, "html": _page, "table": _tables}[format](answered)
    with atomic_output(path) as file:
        file.writelines(pieces)


def sentences_of(result: Result) -> List[Analysis]:
    if isinstance(result, Failure):
        return []
    return result.sentences if isinstance(result, Document) else [result]


def to_sentence(analysis: Analysis, original: Optional[corpus.Sentence] = None) -> corpus.Sentence:
    """An analysis as a corpus sentence, with the comments, lemmas and extra rows of `original`.

    A layer that the model lacks is left blank, so that no gold label passes for a prediction.
    """
    original = original or corpus.Sentence(tuple(analysis.words))
    # CoNLL-2009 has a second set of columns, for predictions.
    predicted = {"ppos": analysis.pos, "phead": analysis.heads, "pdeprel": analysis.deprels}
    other = {name: cells for name, cells in original.other_columns.items() if name not in predicted}
    other.update((name, tuple(map(str, cells))) for name, cells in predicted.items() if cells)
    frames = [
        corpus.Frame(
            frame.predicate,
            frame.sense,
            tuple(corpus.Argument(each.head, each.role) for each in frame.arguments or ()),
        )
        for frame in analysis.frames or ()
    ]
    return replace(
        original,
        tags={name: tuple(tags) for name, tags in analysis.tags.items()},
        heads=None if analysis.heads is None else tuple(analysis.heads),
        relations=None if analysis.deprels is None else tuple(analysis.deprels),
        frames=None if analysis.frames is None else tuple(frames),
        other_columns=other,
    )


def _json_lines(answered: Answered) -> Iterator[str]:
    for item, result in answered:
        if item.line is None:
            yield records.format_line(records.answer(item.record, result))
        else:  # plain text has no records to mirror, so each sentence gets a line
            for each in result if isinstance(result, Document) else [result]:
                yield records.format_line({"line": item.line, **each.to_json()})


def _corpus_sentences(answered: Answered, format: str) -> Iterator[corpus.Sentence]:
    for item, result in answered:
        if item.sentence is not None:
            # A sentence that failed keeps its rows, so the output still lines up with the input.
            blank = Analysis(list(item.sentence.words))
            yield to_sentence(result if isinstance(result, Analysis) else blank, item.sentence)
            continue
        analyses = sentences_of(result)
        for number, analysis in enumerate(analyses, start=1):
            sentence = replace(to_sentence(analysis), lemmas=item.record.get("lemmas"))
            if format == "conllu":
                name = item.record.get("id", item.line)
                if name is not None and len(analyses) > 1:
                    name = f"{name}-{number}"
                sentence = _with_text(sentence, analysis, name)
            yield sentence


def _with_text(sentence: corpus.Sentence, analysis: Analysis, name: object) -> corpus.Sentence:
    """Add what CoNLL-U records about the text."""
    comments = [] if name is None else [f"# sent_id = {printable(str(name))}"]
    comments.append(f"# text = {printable(analysis.text)}")
    if analysis.split:
        comments.append(f"# split = {table.SPLIT_NOTE}")
    misc = ["_" if space else "SpaceAfter=No" for space in analysis.spaces[:-1]]
    other = {**sentence.other_columns, "misc": (*misc, "_")}
    return replace(sentence, comments=tuple(comments), other_columns=other)


def _page(answered: Answered) -> Iterator[str]:
    yield html.PAGE_START
    for item, result in answered:
        if isinstance(result, Failure):
            yield html.render_failure(f"{item.place}: {result.error}")
        yield from (html.render(analysis) for analysis in sentences_of(result) if analysis.words)
    yield html.PAGE_END


def _tables(answered: Answered) -> Iterator[str]:
    for _, result in answered:
        yield from (table.render(each) + "\n" for each in sentences_of(result) if each.words)
