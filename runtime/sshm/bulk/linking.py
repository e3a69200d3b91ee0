"""A text file is one document, so a pronoun may point to a name some lines above it.

Chunks are analysed apart, perhaps by different workers. Each therefore starts by reading again
the end of the text before it, and drops those results.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sshm.analysis.analyser import Analyser
from sshm.analysis.passes import Paragraph
from sshm.bulk.reading import Item
from sshm.parties import Memory
from sshm.results import Result

_LEAD_IN = 600  # characters: more sentences than a pronoun reaches back
_FIRST_SENTENCE = re.compile(r".*?(?:[。！？\n]|[.!?] |$)")


def with_lead_ins(chunks: Iterable[list[Item] | None]) -> Iterator[list[Item] | None]:
    file, tail = None, ""
    for chunk in chunks:
        if chunk and tail and chunk[0].file == file:
            chunk[0] = chunk[0]._replace(lead_in=tail)
        for item in chunk or ():
            if _is_text(item.record, item):
                tail = _end_of(f"{tail if item.file == file else ''}\n{item.record['text']}")
                file = item.file
        yield chunk


def linked_results(
    analyser: Analyser, items: Sequence[Item], records: Iterable[Any]
) -> Iterator[Result]:
    """One for each item, from its record."""
    memories = {file: Memory() for file in {item.file for item in items}}
    first = items[0]
    lead_in = [Paragraph({"text": first.lead_in}, memories[first.file])] if first.lead_in else []
    linked = [
        Paragraph(record, memories[item.file]) if _is_text(record, item) else record
        for item, record in zip(items, records)
    ]
    return islice(analyser.stream([*lead_in, *linked]), len(lead_in), None)


def _is_text(record: Any, item: Item) -> bool:
    return item.line is not None and "text" in record


def _end_of(text: str) -> str:
    """Its last whole sentences, since half a name would be another name."""
    return text if len(text) <= _LEAD_IN else _FIRST_SENTENCE.sub("", text[-_LEAD_IN:], count=1)
